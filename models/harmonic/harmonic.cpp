#include "harmonic/harmonic.h"

#include "harmonic/decoding.h"
#include "harmonic/features.h"
#include "harmonic/recipe.h"
#include "training/model_file.h"
#include "training/precision.h"

namespace pitchlens::harmonic {
namespace {

/// Longer chunks repeat less work at their edges, shorter ones stay in the processor's cache.
constexpr int framesPerChunk = 640;

Settings networkSettingsOf(const ModelFile& file) {
    Settings settings(networkSettings());
    for (const Setting& setting : networkSettings())
        settings.apply({{setting.name, file.settings.value(setting.name, setting.fallback)}});
    return settings;
}

class Model final : public NoteModel {
public:
    Model(const ModelFile& file, Device device)
        : m_network(networkSettingsOf(file)),
          m_fingerprint(fingerprintOf(file)),
          m_placement(
              torch::device(torchDevice(device))
                  .dtype(!device.isCuda() && hasFastBfloat16(device) ? torch::kBFloat16 : torch::kFloat)) {
        copyTensors(file.tensors, tensorsOf(m_network));
        m_network.to(m_placement.device(), m_placement.dtype().toScalarType());
        m_network.freeze();
    }

    FrameGrid grid() const override { return frameGrid; }
    DecoderOptions decoderOptions() const override { return harmonic::decoderOptions(); }
    std::uint64_t fingerprint() const override { return m_fingerprint; }

    Chunking chunking() const override {
        const int margin = (m_network.reach() + loudnessReach + 1) * frameGrid.hop;
        return {framesPerChunk, margin, margin};
    }

    void activate(std::span<const float> chunk, std::span<ActivationFrame> frames) const override {
        const torch::InferenceMode inference;
        const int reach = m_network.reach();
        const std::int64_t count = (std::ssize(frames) + 1) / 2 * 2 + 2 * reach;
        const std::int64_t firstCentre = chunking().lead - reach * frameGrid.hop;
        const torch::Tensor input = networkInput(
            m_spectra(chunk, firstCentre, count),
            frameLoudness(chunk, firstCentre - loudnessReach * frameGrid.hop, count + 2 * loudnessReach));
        storeActivations(m_network.forward(input.unsqueeze(0).to(m_placement)), reach, frames);
    }

private:
    Spectra m_spectra;
    Network m_network;
    std::uint64_t m_fingerprint;
    torch::TensorOptions m_placement;
};

} // namespace

Architecture architecture() {
    return {.name = "harmonic",
            .makeNoteModel = [](const ModelFile& file,
                                Device device) { return std::make_unique<Model>(file, device); },
            .recipe = recipe()};
}

} // namespace pitchlens::harmonic
