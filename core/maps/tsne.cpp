#include "maps/tsne.h"

#include "maps/linear_algebra.h"
#include "maps/repulsion.h"
#include "support/parallel.h"
#include "support/random.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace pitchlens {
namespace {

// The schedule is openTSNE's default one.
constexpr int earlyIterations = 250;
constexpr int iterations = 750;
constexpr float earlyExaggeration = 12;
constexpr float momentum = 0.8F;
constexpr float longestStep = 5;
constexpr double firstSpread = 1e-4;

constexpr std::size_t pointsPerTask = 1024;
constexpr std::size_t edgesAtOnce = 4;

/// The symmetric affinities of each point's neighbours, which sum to 1. Each point has a multiple of
/// edgesAtOnce, filled up with edges of no weight.
struct Graph {
    std::vector<std::size_t> starts{0};
    std::vector<std::int32_t> others;
    std::vector<float> weights;
};

/// Gaussian weights that sum to 1, as wide as gives them that perplexity.
std::vector<float> weightsOf(const std::vector<Neighbour>& neighbours, double perplexity) {
    const float nearest = std::ranges::min(neighbours).squaredDistance;
    const float spread = std::max(std::ranges::max(neighbours).squaredDistance - nearest, 1e-30F);
    std::vector<float> weights(neighbours.size());
    float sum = 0;
    float low = -8, high = 24; // the log of the precision
    for (int step = 0; step < 18; ++step) {
        const float middle = (low + high) / 2, precision = std::exp(middle);
        float energy = sum = 0;
        for (std::size_t index = 0; index < weights.size(); ++index) {
            const float exponent =
                std::min(precision * ((neighbours[index].squaredDistance - nearest) / spread), 40.0F);
            sum += weights[index] = std::exp(-exponent);
            energy += weights[index] * exponent;
        }
        (std::log(sum) + energy / sum > std::log(perplexity) ? low : high) = middle;
    }
    for (float& weight : weights)
        weight /= sum;
    return weights;
}

Graph graphOf(const Matrix& points, double perplexity, const Job& job) {
    const std::size_t count = points.rows();
    perplexity = std::max(1.0, std::min(perplexity, (count - 1) / 3.0));
    const auto neighbours = nearestNeighbours(points, static_cast<std::size_t>(3 * perplexity), job);
    std::vector<std::vector<float>> weights(count);
    parallelFor(count, [&](std::size_t point) {
        job.throwIfStopped();
        weights[point] = weightsOf(neighbours[point], perplexity);
    });

    std::vector<std::vector<std::pair<std::int32_t, float>>> edges(count);
    for (std::size_t point = 0; point < count; ++point) {
        for (std::size_t index = 0; index < weights[point].size(); ++index) {
            const std::int32_t other = neighbours[point][index].index;
            edges[point].emplace_back(other, weights[point][index] / (2 * count));
            edges[other].emplace_back(point, edges[point].back().second);
        }
    }
    parallelFor(count, [&](std::size_t point) { std::ranges::sort(edges[point]); });
    Graph graph;
    for (const auto& own : edges) {
        for (const auto& [other, weight] : own) {
            if (graph.others.size() == graph.starts.back() || graph.others.back() != other) {
                graph.others.push_back(other);
                graph.weights.push_back(0);
            }
            graph.weights.back() += weight;
        }
        graph.starts.push_back((graph.others.size() + edgesAtOnce - 1) / edgesAtOnce * edgesAtOnce);
        graph.others.resize(graph.starts.back());
        graph.weights.resize(graph.starts.back());
    }
    return graph;
}

Place attractionOf(const Graph& graph, const std::vector<Place>& places, std::size_t point) {
    using Four = float __attribute__((vector_size(edgesAtOnce * sizeof(float)), aligned(alignof(float))));
    Four sumX{}, sumY{};
    for (std::size_t edge = graph.starts[point]; edge < graph.starts[point + 1]; edge += edgesAtOnce) {
        const std::int32_t* others = &graph.others[edge];
        const Place a = places[others[0]], b = places[others[1]], c = places[others[2]],
                    d = places[others[3]];
        const Four x = places[point].x - Four{a.x, b.x, c.x, d.x};
        const Four y = places[point].y - Four{a.y, b.y, c.y, d.y};
        const Four pull = *reinterpret_cast<const Four*>(&graph.weights[edge]) / (1 + x * x + y * y);
        sumX += pull * x;
        sumY += pull * y;
    }
    return {sumX[0] + sumX[1] + sumX[2] + sumX[3], sumY[0] + sumY[1] + sumY[2] + sumY[3]};
}

std::vector<Place> firstPlaces(const Matrix& points, std::uint64_t seed) {
    double squares = 0;
    for (std::int64_t point = 0; point < points.rows(); ++point)
        squares += std::pow(points.row(point)[0], 2);
    const double scale = squares > 0 ? firstSpread / std::sqrt(squares / points.rows()) : 0;
    Random random(seed);
    std::vector<Place> places(points.rows());
    for (std::size_t point = 0; point < places.size(); ++point) {
        const auto along = [&](int axis) {
            return static_cast<float>(
                random.normal(axis < points.width ? scale * points.row(point)[axis] : 0, firstSpread / 100));
        };
        places[point] = {along(0), along(1)};
    }
    return places;
}

/// Momentum along one axis, with a gain that grows while the gradient keeps its sign.
struct Motion {
    float velocity = 0;
    float gain = 1;

    void push(float gradient, float rate) {
        gain = (velocity < 0) != (gradient < 0) ? gain + 0.2F : 0.8F * gain + 0.01F;
        velocity = momentum * velocity - rate * gain * gradient;
    }
};

} // namespace

std::vector<Place> tsne(const Matrix& points, double perplexity, std::uint64_t seed, const Job& job,
                        const PlaceWatcher& watch) {
    const Graph graph = graphOf(points, perplexity, job.step(0, 4));
    std::vector<Place> places = firstPlaces(points, seed);
    const std::size_t count = places.size();
    std::vector<Place> attractions(count), repulsions(count);
    std::vector<std::array<Motion, 2>> motions;
    Repulsion repel;
    for (int iteration = 0; iteration < iterations; ++iteration) {
        job.progress(0.25 + 0.75 * iteration / iterations);
        parallelFor(1 + (count + pointsPerTask - 1) / pointsPerTask, [&](std::size_t task) {
            if (task == 0)
                return repel(places, repulsions);
            for (std::size_t point = (task - 1) * pointsPerTask;
                 point < std::min(task * pointsPerTask, count); ++point)
                attractions[point] = attractionOf(graph, places, point);
        });

        if (iteration == 0 || iteration == earlyIterations)
            motions.assign(count, {});
        const float exaggeration = iteration < earlyIterations ? earlyExaggeration : 1;
        for (std::size_t point = 0; point < count; ++point) {
            auto& [x, y] = motions[point];
            x.push(exaggeration * attractions[point].x - repulsions[point].x, count / exaggeration);
            y.push(exaggeration * attractions[point].y - repulsions[point].y, count / exaggeration);
            const float brake =
                longestStep /
                std::max(longestStep, std::sqrt(x.velocity * x.velocity + y.velocity * y.velocity));
            places[point].x += x.velocity *= brake;
            places[point].y += y.velocity *= brake;
        }
        if (watch)
            watch(places);
    }
    return places;
}

} // namespace pitchlens
