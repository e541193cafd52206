#pragma once

#include "harmonic/features.h"
#include "harmonic/network.h"
#include "inference/embedder.h"
#include "training/device.h"
#include "training/model_file.h"

namespace pitchlens::harmonic {

/// A trained network, for any thread.
class FrozenNetwork {
public:
    /// Throws Error if the file's settings or weights do not fit.
    FrozenNetwork(const ModelFile& file, Heads heads, Device device);

    Chunking chunking() const;

    /// 1 × heads × `frames` × keys, for one chunk.
    torch::Tensor operator()(const Spectra& spectra, std::span<const float> chunk, std::int64_t frames) const;

    /// `frames` × (keys · channels): what the heads read.
    torch::Tensor hidden(const Spectra& spectra, std::span<const float> chunk, std::int64_t frames) const;

private:
    torch::Tensor inputFor(const Spectra& spectra, std::span<const float> chunk, std::int64_t frames) const;

    Network m_network;
    torch::TensorOptions m_placement;
};

Embedder hiddenEmbedder(const ModelFile& file, Heads heads, Device device, bool followsTuning);

} // namespace pitchlens::harmonic
