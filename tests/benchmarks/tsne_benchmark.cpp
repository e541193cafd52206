// t-SNE of 50 principal components of CQT frames.

#include "report.h"

#include "embedding/frame_embedding.h"
#include "formats/npy.h"
#include "maps/linear_algebra.h"
#include "maps/tsne.h"

using namespace pitchlens;
using namespace pitchlens::test;

int main(int argc, char** argv) {
    return runBenchmark(argc, argv, "DATASET FRAMES", [](const Command& arguments) {
        const FrameSample sample =
            sampleFrames(openDataset(arguments[0]), {.frames = std::stoi(arguments[1])});
        const Matrix points = principalComponents(embedSample(sample, cqtEmbedder()), 50).scores;
        std::vector<Place> places;
        const Cost ours = costOf([&] { places = tsne(points, 30, 0); });

        const Scratch folder;
        writeNpyRows(folder / "points.npy", [&](const RowSink& write) {
            for (std::int64_t row = 0; row < points.rows(); ++row)
                write(points.row(row));
        });
        writeNpyRows(folder / "map.npy", [&](const RowSink& write) {
            for (const Place place : places)
                write(std::array{place.x, place.y});
        });
        const Peer peer("time_opentsne.py", {folder / "points.npy", folder / "map.npy"});
        report(fmt::format("t-SNE, {} frames", points.rows()), ours, "openTSNE", peer.cost("map"));
        fmt::print("  neighbours kept: {:.1f} % against {:.1f} %\n", 100 * peer.figure("we keep"),
                   100 * peer.figure("it keeps"));
    });
}
