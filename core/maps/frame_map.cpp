#include "maps/frame_map.h"

#include "embedding/frame_embedding.h"
#include "maps/linear_algebra.h"

#include <fmt/format.h>

namespace pitchlens {
namespace {

constexpr int keptComponents = 50;
constexpr std::size_t purityNeighbours = 10;
constexpr std::size_t mostPurityFrames = 20'000;
constexpr double puritySeconds = 2;

} // namespace

std::optional<double> pitchPurity(const Matrix& points, const FrameSample& sample, const Job& job) {
    const auto isSolo = [](const Moment& moment) { return moment.voices == 1; };
    const std::size_t stride = 1 + std::ranges::count_if(sample.moments, isSolo) / (mostPurityFrames + 1);
    Matrix rows{points.width};
    std::vector<Moment> moments;
    for (std::size_t index = 0, seen = 0; index < sample.moments.size(); ++index) {
        if (isSolo(sample.moments[index]) && seen++ % stride == 0) {
            moments.push_back(sample.moments[index]);
            std::ranges::copy(points.row(index), std::back_inserter(rows.values));
        }
    }
    if (moments.empty())
        return {};
    const auto neighbours =
        nearestNeighbours(rows, purityNeighbours, job, [&](std::size_t one, std::size_t other) {
            return moments[one].track != moments[other].track ||
                   std::abs(moments[one].time - moments[other].time) > puritySeconds;
        });
    double same = 0, all = 0;
    for (std::size_t point = 0; point < moments.size(); ++point) {
        all += neighbours[point].size();
        for (const Neighbour& neighbour : neighbours[point])
            same += moments[neighbour.index].key == moments[point].key;
    }
    return all > 0 ? std::optional(same / all) : std::nullopt;
}

FrameMap mapFrames(const FrameSample& sample, const Embedder& embedder, const MapOptions& options,
                   const Job& job, const PlaceWatcher& watch) {
    const std::size_t parts = options.usesTsne ? 2 : 1;
    const Job preparing = job.step(0, parts);
    const Job quiet{job.stop};
    auto [scores, shares] =
        principalComponents(embedSample(sample, embedder, preparing), keptComponents, quiet);
    FrameMap map{.purity = pitchPurity(scores, sample, quiet)};
    if (options.usesTsne) {
        map.places = tsne(scores, options.perplexity, options.seed, job.step(1, parts), watch);
        return map;
    }
    shares.resize(2);
    map.shares = {shares[0], shares[1]};
    for (std::int64_t point = 0; point < scores.rows(); ++point)
        map.places.push_back({scores.row(point)[0], scores.width > 1 ? scores.row(point)[1] : 0});
    return map;
}

} // namespace pitchlens
