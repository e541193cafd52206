#include "fixtures.h"

#include "audio/audio_writer.h"
#include "embedding/frame_embedding.h"
#include "maps/frame_map.h"
#include "maps/linear_algebra.h"
#include "maps/repulsion.h"
#include "support/parallel.h"
#include "support/random.h"

#include <QTest>

using namespace pitchlens;
using namespace pitchlens::test;

namespace {

constexpr int clusters = 8;

/// Point n lies in cluster n % clusters.
Matrix clusteredPoints(int count, int width) {
    Random random(1);
    Matrix points{width};
    for (int point = 0; point < count; ++point)
        for (int axis = 0; axis < width; ++axis)
            points.values.push_back(random.normal(axis == point % clusters ? 12 : 0, 1));
    return points;
}

double squaredDistance(std::span<const float> one, std::span<const float> other) {
    return std::transform_reduce(one.begin(), one.end(), other.begin(), 0.0, std::plus(),
                                 [](double a, double b) { return (a - b) * (a - b); });
}

} // namespace

class EmbeddingTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    /// Two takes of the same scale, with a chord and a rest.
    Dataset scales() const {
        Notes notes = {{6, 7, 48}, {6, 7, 67}};
        for (int step = 0; step < 12; ++step)
            notes.push_back({step * 0.5, step * 0.5 + 0.5, 60.0 + step % 5});
        Dataset dataset;
        for (const std::string name : {"Violin-1", "=take"}) {
            writeAudio(m_scratch / (name + ".wav"), renderTones(notes, 22050, 8), 22050);
            dataset.tracks.push_back(
                {.name = name, .audio = m_scratch / (name + ".wav"), .loadNotes = [notes] { return notes; }});
        }
        return dataset;
    }

private Q_SLOTS:
    void componentsHaveTheirKnownVariances() {
        Random random(2);
        Matrix points{100};
        for (int point = 0; point < 5000; ++point) {
            const double wide = random.normal(0, 3), narrow = random.normal(0, 2);
            for (int axis = 0; axis < 100; ++axis)
                points.values.push_back(-80 + wide + (axis % 2 == 0 ? narrow : -narrow) +
                                        random.normal(0, std::sqrt(7)));
        }
        const auto [scores, shares] = principalComponents(points, 3);
        QCOMPARE(scores.rows(), 5000);
        QCOMPARE_LT(std::abs(shares[0] - 907.0 / 2000), 0.015);
        QCOMPARE_LT(std::abs(shares[1] - 407.0 / 2000), 0.015);
        QCOMPARE_LT(shares[2], 0.006);
    }

    void neighboursAreExact() {
        const Matrix points = clusteredPoints(1300, 9);
        const auto found =
            nearestNeighbours(points, 5, {}, [](std::size_t, std::size_t other) { return other % 3 != 0; });
        for (const int point : {0, 511, 700, 1299}) {
            std::vector<double> distances;
            for (int other = 0; other < points.rows(); ++other)
                if (other != point && other % 3 != 0)
                    distances.push_back(squaredDistance(points.row(point), points.row(other)));
            std::ranges::sort(distances);
            QCOMPARE(found[point].size(), 5U);
            QCOMPARE_LT(std::abs(std::ranges::max(found[point]).squaredDistance - distances[4]), 1e-3);
        }
    }

    void repulsionEqualsTheSumOverAllPairs() {
        Repulsion repel;
        for (const double spread : {0.01, 2.0, 8.0}) {
            Random random(3);
            std::vector<Place> places(1500), forces(places.size());
            for (Place& place : places)
                place = {static_cast<float>(random.normal(5, spread)),
                         static_cast<float>(random.normal(0, spread))};
            repel(places, forces);

            double pairSum = -1.0 * places.size();
            std::vector<std::complex<double>> exact(places.size());
            for (std::size_t point = 0; point < places.size(); ++point) {
                for (const Place other : places) {
                    const std::complex<double> way(places[point].x - other.x, places[point].y - other.y);
                    pairSum += 1 / (1 + norm(way));
                    exact[point] += way / std::pow(1 + norm(way), 2);
                }
            }
            double error = 0, size = 0;
            for (std::size_t point = 0; point < places.size(); ++point) {
                error +=
                    norm(exact[point] / pairSum - std::complex<double>(forces[point].x, forces[point].y));
                size += norm(exact[point] / pairSum);
            }
            QCOMPARE_LT(std::sqrt(error / size), 0.03);
        }
    }

    void tsneKeepsClustersApartOnAnyThreads() {
        const Matrix points = principalComponents(clusteredPoints(1200, 20), 20).scores;
        const std::vector<Place> places = tsne(points, 30, 7);
        Matrix map{2};
        for (const Place place : places)
            map.values.insert(map.values.end(), {place.x, place.y});
        const auto neighbours = nearestNeighbours(map, 20);
        for (std::size_t point = 0; point < places.size(); ++point)
            for (const Neighbour neighbour : neighbours[point])
                QCOMPARE(neighbour.index % clusters, point % clusters);
        setThreadCount(1);
        QVERIFY(tsne(points, 30, 7) == places);
        setThreadCount(0);
    }

    void tsneTakesEqualPointsAndCanBeCancelled() {
        const Matrix same{3, std::vector<float>(30, 0)};
        for (const Place place : tsne(same, 30, 0))
            QVERIFY(std::isfinite(place.x + place.y));
        std::stop_source stop;
        QVERIFY_THROWS_EXCEPTION(
            Cancelled, tsne(same, 30, 0, {stop.get_token()}, [&](const auto&) { stop.request_stop(); }));
    }

    void samplesFollowTheirFilters() {
        const FrameSample all = sampleFrames(scales(), {});
        QCOMPARE(all.moments.size(), 2U * 320);
        const Moment chord = all.moments[260];
        QVERIFY(chord.time == 6.5 && chord.voices == 2 && chord.key == 67 && all.moments[300].voices == 0);
        QCOMPARE(std::ranges::count(all.instruments, "violin"), 1);
        QVERIFY(formatPoints(all, {}).find("\n'=take,6.500,,67,2\n") != std::string::npos);

        const FrameSample few = sampleFrames(scales(), {.frames = 100, .monophonic = true, .pitches = 2});
        QCOMPARE(few.moments.size(), 100U);
        for (const Moment& moment : few.moments)
            QVERIFY(moment.key == 60 || moment.key == 61);
    }

    void badTracksAreNamedAndLeftOut() {
        Dataset dataset = scales();
        dataset.tracks[0].audio = m_scratch / "gone.wav";
        std::string warning;
        QCOMPARE(sampleFrames(dataset, {}, {.onWarning = [&](const std::string& line) { warning = line; }})
                     .tracks.size(),
                 1U);
        QVERIFY(warning.find("gone.wav") != std::string::npos);
        dataset.tracks[1].loadNotes = {};
        QVERIFY(errorOf([&] { sampleFrames(dataset, {.monophonic = true}); }).contains("exactly one note"));
    }

    void rowsBelongToTheirMoments() {
        FrameSample sample = sampleFrames(scales(), {.frames = 300, .monophonic = true});
        std::erase_if(sample.moments, [](const Moment& moment) {
            return std::abs(std::fmod(moment.time, 0.5) - 0.25) > 0.15;
        });
        const Matrix rows = embedSample(sample, cqtEmbedder());
        for (std::int64_t row = 0; row < rows.rows(); ++row)
            QCOMPARE(std::ranges::max_element(rows.row(row)) - rows.row(row).begin(),
                     3 * (*sample.moments[row].key - lowestKey));
        QCOMPARE_GT(*pitchPurity(rows, sample), 0.97);
        QCOMPARE_LT(*pitchPurity(clusteredPoints(rows.rows(), 10), sample), 0.3);
    }
};

QTEST_GUILESS_MAIN(EmbeddingTest)
#include "embedding_test.moc"
