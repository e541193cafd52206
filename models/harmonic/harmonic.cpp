#include "dsp/spectral_tuning.h"
#include "harmonic/decoding.h"
#include "harmonic/frozen_network.h"
#include "harmonic/recipe.h"
#include "registry.h"
#include "training/inference_scope.h"

namespace pitchlens::harmonic {
namespace {

class Model final : public NoteModel {
public:
    Model(std::shared_ptr<const FrozenNetwork> network, std::uint64_t fingerprint, double tuning = 0)
        : m_network(std::move(network)), m_fingerprint(fingerprint), m_tuning(tuning), m_spectra(tuning) {}

    FrameGrid grid() const override { return frameGrid; }
    Chunking chunking() const override { return m_network->chunking(); }
    DecoderOptions decoderOptions() const override { return harmonic::decoderOptions(); }
    std::uint64_t fingerprint() const override { return m_fingerprint; }

    /// The network is surest of notes that lie on its keys, so the keys move to the recording's tuning.
    std::unique_ptr<NoteModel> suitedTo(MonoReader& audio, const Job& /*job*/) const override {
        return std::make_unique<Model>(m_network, m_fingerprint, spectralTuning(audio, frameGrid.rate));
    }

    void activate(std::span<const float> chunk, std::span<ActivationFrame> frames) const override {
        const InferenceScope inference;
        const torch::Tensor maps = (*m_network)(m_spectra, chunk, std::ssize(frames));
        outputsOf(maps).bend += m_tuning;
        storeActivations(maps, frames);
    }

private:
    std::shared_ptr<const FrozenNetwork> m_network;
    std::uint64_t m_fingerprint;
    double m_tuning;
    Spectra m_spectra;
};

} // namespace

/// Our own note model.
Architecture architecture() {
    return {.name = "harmonic",
            .makeNoteModel =
                [](const ModelFile& file, Device device) {
                    return std::make_unique<Model>(std::make_shared<FrozenNetwork>(file, noteHeads, device),
                                                   fingerprintOf(file));
                },
            .layers = {"hidden"},
            .makeEmbedder =
                [](const ModelFile& file, const std::string&, Device device) {
                    return hiddenEmbedder(file, noteHeads, device, /*followsTuning=*/true);
                },
            .recipe = recipe()};
}

} // namespace pitchlens::harmonic
