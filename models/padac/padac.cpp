#include "activation_tensors.h"
#include "padac/codec_recipe.h"
#include "padac/frozen_encoder.h"
#include "padac/probe.h"
#include "padac/probe_recipe.h"
#include "padac/published_weights.h"
#include "registry.h"
#include "training/inference_scope.h"
#include "training/precision.h"

namespace pitchlens::padac {
namespace {

struct Transcriber {
    Transcriber(const ModelFile& file, Device device)
        : encoder(file, device),
          probe(makeProbe(storedSettings(probeSettings(), file.settings))),
          fingerprint(fingerprintOf(file)) {
        torch::nn::Module holder;
        holder.register_module("probe", probe);
        copyTensors(file.tensors, tensorsOf(holder));
        probe->to(torchDevice(device));
        probe->eval();
    }

    FrozenEncoder encoder;
    torch::nn::Sequential probe;
    std::uint64_t fingerprint;
};

class Model final : public NoteModel {
public:
    explicit Model(std::shared_ptr<Transcriber> parts, double gain = 1)
        : m_parts(std::move(parts)), m_gain(gain) {}

    FrameGrid grid() const override { return m_parts->encoder.grid(); }
    Chunking chunking() const override { return m_parts->encoder.chunking(); }
    DecoderOptions decoderOptions() const override { return probeDecoding(); }
    std::uint64_t fingerprint() const override { return m_parts->fingerprint; }

    std::unique_ptr<NoteModel> suitedTo(MonoReader& audio, const Job& job) const override {
        return std::make_unique<Model>(m_parts, m_parts->encoder.gainFor(audio, job));
    }

    void activate(std::span<const float> chunk, std::span<ActivationFrame> frames) const override {
        const InferenceScope inference;
        storeActivations(
            m_parts->probe->forward(m_parts->encoder(chunk, std::ssize(frames), m_gain)).sigmoid(), frames);
    }

private:
    std::shared_ptr<Transcriber> m_parts;
    double m_gain;
};

Embedder latentEmbedder(const ModelFile& file, const std::string& layer, Device device) {
    const auto encoder = std::make_shared<const FrozenEncoder>(file, device);
    const auto suitedTo = [encoder, quantised = layer == "quantised"](MonoReader& audio) {
        return [encoder, quantised, gain = encoder->gainFor(audio)](std::span<const float> chunk,
                                                                    std::int64_t frames) {
            const InferenceScope inference;
            return valuesOf((*encoder)(chunk, frames, gain, quantised));
        };
    };
    return {encoder->grid(), encoder->chunking(), suitedTo};
}

} // namespace

/// The codec, which gives only embeddings.
Architecture codecArchitecture() {
    return {.name = "padac",
            .layers = {"latent", "quantised"},
            .makeEmbedder = latentEmbedder,
            .converters = {{".pth", convertOfficial}, {".safetensors", convertHuggingFace}},
            .recipe = codecRecipe()};
}

/// Its encoder and quantiser with a probe: a note model.
Architecture probeArchitecture() {
    return {.name = "probe",
            .makeNoteModel =
                [](const ModelFile& file, Device device) {
                    return std::make_unique<Model>(std::make_shared<Transcriber>(file, device));
                },
            .layers = {"latent", "quantised"},
            .makeEmbedder = latentEmbedder,
            .recipe = probeRecipe()};
}

} // namespace pitchlens::padac
