// tsne_benchmark DATASET FRAMES...: t-SNE of 50 principal components of CQT frames, beside openTSNE.

#include "fixtures.h"
#include "timing.h"

#include "embedding/frame_embedding.h"
#include "embedding/linear_algebra.h"
#include "embedding/tsne.h"
#include "formats/npy.h"

#include <fmt/format.h>

using namespace pitchlens;
using namespace pitchlens::test;

int main(int argc, char** argv) {
    if (argc < 3) {
        fmt::print(stderr, "usage: tsne_benchmark DATASET FRAMES...\n");
        return 2;
    }
    for (const char* frames : std::span(argv + 2, argc - 2)) {
        const FrameSample sample = sampleFrames(openDataset(argv[1]), {.frames = std::stoi(frames)});
        const Matrix points = principalComponents(embedSample(sample, cqtEmbedder()), 50).scores;
        std::vector<Place> places;
        const double ours = bestOf(1, [&] { places = tsne(points, 30, 0); }).wall;
        fmt::print("{} frames: {:.2f} s\n", points.rows(), ours);
        if (!hasPeers("openTSNE"))
            continue;

        const Scratch folder;
        writeNpyRows(folder / "points.npy", [&](const RowSink& write) {
            for (std::int64_t row = 0; row < points.rows(); ++row)
                write(points.row(row));
        });
        writeNpyRows(folder / "map.npy", [&](const RowSink& write) {
            for (const Place place : places)
                write(std::array{place.x, place.y});
        });
        const QStringList lines =
            runPeer("time_opentsne.py", {folder / "points.npy", folder / "map.npy"}).output.split('\n');
        const double theirs = lines.value(0).toDouble();
        fmt::print(
            "  openTSNE {:.2f} s: {:.1f} times as fast; neighbours kept {:.1f} % against its {:.1f} %\n",
            theirs, theirs / ours, 100 * lines.value(2).toDouble(), 100 * lines.value(1).toDouble());
    }
}
