#include "padac/frozen_encoder.h"

#include "audio/loudness.h"
#include "padac/excerpts.h"
#include "training/precision.h"

namespace pitchlens::padac {
namespace {

/// Longer chunks repeat less work at their edges, shorter ones take less memory.
constexpr int samplesPerChunk = 1 << 17;

} // namespace

FrozenEncoder::FrozenEncoder(const ModelFile& file, Device device)
    : m_analyser(storedSettings(encoderSettings(), file.settings)), m_placement(inferencePlacement(device)) {
    copyTensors(file.tensors, tensorsOf(m_analyser));
    m_analyser.to(m_placement.device());
    forEachConvolution(*m_analyser.encoder, [this](NormalisedConvolution& layer) {
        layer.freeze(m_placement.dtype().toScalarType());
    });
}

Chunking FrozenEncoder::chunking() const {
    const int margin = static_cast<int>(marginFrames()) * grid().hop;
    return {
        .frames = samplesPerChunk / grid().hop, .lead = margin + grid().hop / 2, .tail = margin, .grain = 1};
}

double FrozenEncoder::gainFor(MonoReader& audio, const Job& job) const {
    constexpr float boost = 20; // the meter spans -70 to 30 LUFS, and a quiet recording must pass its gate
    LoudnessMeter meter(grid().rate);
    std::vector<float> block(samplesPerChunk);
    while (const std::size_t count = audio.read(block)) {
        job.throwIfStopped();
        for (float& sample : block)
            sample *= boost;
        meter.add(std::span(block).first(count));
    }
    const double loudness = meter.loudness();
    return loudness > LoudnessMeter::silence ? boost * levellingGain(loudness) : 1;
}

torch::Tensor FrozenEncoder::operator()(std::span<const float> chunk, std::int64_t frames, double gain,
                                        bool quantised) const {
    const std::int64_t margin = marginFrames();
    const torch::Tensor audio =
        torch::from_blob(const_cast<float*>(chunk.data()), {1, (frames + 2 * margin) * grid().hop});
    const torch::Tensor latent =
        m_analyser.encoder->forward((audio * gain).to(m_placement)).narrow(3, margin, frames);
    return framesOf(quantised ? m_analyser.quantiser->forward(latent).latent : latent)[0].to(torch::kFloat);
}

} // namespace pitchlens::padac
