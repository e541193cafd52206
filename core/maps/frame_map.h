#pragma once

#include "embedding/frame_sample.h"
#include "inference/embedder.h"
#include "maps/tsne.h"

#include <array>

namespace pitchlens {

struct MapOptions {
    static constexpr int lowestPerplexity = 2;
    static constexpr int highestPerplexity = 100;

    bool usesTsne = true; ///< or else the first two principal components
    double perplexity = 30;
    std::uint64_t seed = 0;
};

/// One model's embeddings of a sample, in the plane.
struct FrameMap {
    std::vector<Place> places;                   ///< for each moment
    std::optional<std::array<double, 2>> shares; ///< of the variance along the axes, for principal components
    std::optional<double> purity;
};

/// Among monophonic frames, the share of each one's ten nearest neighbours that have its key. Frames within
/// two seconds of it do not count, as any embedding makes those alike. None without such frames.
std::optional<double> pitchPurity(const Matrix& points, const FrameSample& sample, const Job& job = {});

/// Purity and t-SNE both work on the first 50 principal components.
FrameMap mapFrames(const FrameSample& sample, const Embedder& embedder, const MapOptions& options,
                   const Job& job = {}, const PlaceWatcher& watch = {});

} // namespace pitchlens
