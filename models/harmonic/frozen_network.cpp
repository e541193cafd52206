#include "harmonic/frozen_network.h"

#include "activation_tensors.h"
#include "dsp/spectral_tuning.h"
#include "training/inference_scope.h"
#include "training/precision.h"

namespace pitchlens::harmonic {
namespace {

/// Longer chunks repeat less work at their edges, shorter ones stay in the processor's cache.
constexpr int framesPerChunk = 960;

} // namespace

FrozenNetwork::FrozenNetwork(const ModelFile& file, Heads heads, Device device)
    : m_network(storedSettings(networkSettings(), file.settings), heads),
      m_placement(inferencePlacement(device)) {
    copyTensors(file.tensors, tensorsOf(m_network));
    m_network.to(m_placement.device(), m_placement.dtype().toScalarType());
    m_network.freeze();
}

Chunking FrozenNetwork::chunking() const {
    const int margin = (m_network.reach() + loudnessReach + 1) * frameGrid.hop;
    return {.frames = framesPerChunk, .lead = margin, .tail = margin, .grain = 2};
}

torch::Tensor FrozenNetwork::inputFor(const Spectra& spectra, std::span<const float> chunk,
                                      std::int64_t frames) const {
    const int reach = m_network.reach();
    return networkInput(spectra, chunk, chunking().lead - reach * frameGrid.hop,
                        evenFrames(frames) + 2 * reach)
        .unsqueeze(0)
        .to(m_placement);
}

torch::Tensor FrozenNetwork::operator()(const Spectra& spectra, std::span<const float> chunk,
                                        std::int64_t frames) const {
    return m_network.forward(inputFor(spectra, chunk, frames)).narrow(2, m_network.reach(), frames);
}

torch::Tensor FrozenNetwork::hidden(const Spectra& spectra, std::span<const float> chunk,
                                    std::int64_t frames) const {
    const torch::Tensor maps = m_network.hidden(inputFor(spectra, chunk, frames))[0];
    return maps.narrow(1, m_network.reach(), frames).narrow(2, 0, keyCount).permute({1, 2, 0}).flatten(1);
}

Embedder hiddenEmbedder(const ModelFile& file, Heads heads, Device device, bool followsTuning) {
    const auto network = std::make_shared<const FrozenNetwork>(file, heads, device);
    const auto suitedTo = [network, followsTuning](MonoReader& audio) {
        const auto spectra =
            std::make_shared<const Spectra>(followsTuning ? spectralTuning(audio, frameGrid.rate) : 0);
        return [network, spectra](std::span<const float> chunk, std::int64_t frames) {
            const InferenceScope inference;
            return valuesOf(network->hidden(*spectra, chunk, frames));
        };
    };
    return {frameGrid, network->chunking(), suitedTo};
}

} // namespace pitchlens::harmonic
