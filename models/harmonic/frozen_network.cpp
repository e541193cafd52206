#include "harmonic/frozen_network.h"

#include "training/precision.h"

namespace pitchlens::harmonic {
namespace {

/// Longer chunks repeat less work at their edges, shorter ones stay in the processor's cache.
constexpr int framesPerChunk = 640;

} // namespace

FrozenNetwork::FrozenNetwork(const ModelFile& file, Heads heads, Device device)
    : m_network(storedSettings(networkSettings(), file.settings), heads),
      m_placement(
          torch::device(torchDevice(device))
              .dtype(!device.isCuda() && hasFastBfloat16(device) ? torch::kBFloat16 : torch::kFloat)) {
    copyTensors(file.tensors, tensorsOf(m_network));
    m_network.to(m_placement.device(), m_placement.dtype().toScalarType());
    m_network.freeze();
}

Chunking FrozenNetwork::chunking() const {
    const int margin = (m_network.reach() + loudnessReach + 1) * frameGrid.hop;
    return {framesPerChunk, margin, margin};
}

torch::Tensor FrozenNetwork::operator()(const Spectra& spectra, std::span<const float> chunk,
                                        std::int64_t frames) const {
    const int reach = m_network.reach();
    const torch::Tensor input =
        networkInput(spectra, chunk, chunking().lead - reach * frameGrid.hop, evenFrames(frames) + 2 * reach);
    return m_network.forward(input.unsqueeze(0).to(m_placement)).narrow(2, reach, frames);
}

} // namespace pitchlens::harmonic
