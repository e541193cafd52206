#include "activation_tensors.h"
#include "pesto/decoding.h"
#include "pesto/published_weights.h"
#include "pesto/recipe.h"
#include "registry.h"
#include "support/error.h"
#include "support/files.h"
#include "training/inference_scope.h"
#include "training/precision.h"

namespace pitchlens::pesto {
namespace {

constexpr double frameStep = 0.01; // seconds
constexpr int framesPerChunk = 512;
constexpr int highestRate = 96000;

class Model final : public F0Model {
public:
    Model(const ModelFile& file, const Settings& settings, Device device)
        : m_transform(transformOf(settings)),
          m_network(settings),
          m_isPublished(file.tensors.contains("shift")),
          m_fingerprint(fingerprintOf(file)) {
        NamedTensors wanted = tensorsOf(m_network);
        if (m_isPublished)
            wanted["shift"] = torch::zeros({1});
        if (file.tensors.contains("confidence.conv.weight"))
            for (const auto& [name, tensor] : tensorsOf(m_confidence.emplace(m_transform.bins)))
                wanted["confidence." + name] = tensor;
        copyTensors(file.tensors, wanted);
        m_network.to(torchDevice(device));
        m_network.freeze();

        const InferenceScope inference;
        // The authors' inference turns the classes by whole bins.
        m_shift = m_isPublished
                      ? std::round(wanted["shift"].item<double>() * binsPerSemitone) / binsPerSemitone
                      : calibrate(m_network, calibrationTones(m_transform)).shift;
        if (!(std::abs(m_shift) <= 128))
            throw Error("its calibration of pitch is damaged");
    }

    /// The published weights hear a recording at its own rate and unfiltered, as in the authors' program.
    F0Pass passFor(int recordingRate) const override {
        const int rate = m_isPublished ? std::clamp(recordingRate, ownRate, highestRate) : ownRate;
        const FrameGrid grid{rate, static_cast<int>(std::lround(frameStep * rate))};
        const FrontEnd frontEnd(m_transform, grid);
        return {grid, frontEnd.chunking(framesPerChunk),
                [this, frontEnd](std::span<const float> chunk, std::span<F0Frame> frames) {
                    const InferenceScope inference;
                    estimate(decibelsOf(frontEnd(chunk, std::ssize(frames))), frames);
                },
                m_isPublished ? DcOffset::Kept : DcOffset::Removed};
    }

    F0Options options() const override { return {}; }
    std::uint64_t fingerprint() const override { return m_fingerprint; }

    static Embedder embedder(const std::shared_ptr<const Model>& model) {
        const FrameGrid grid{ownRate, static_cast<int>(frameStep * ownRate)};
        const FrontEnd frontEnd(model->m_transform, grid);
        const auto embed = [model, frontEnd](std::span<const float> chunk, std::int64_t frames) {
            const InferenceScope inference;
            const torch::Tensor decibels = decibelsOf(frontEnd(chunk, frames)).slice(1, margin, -margin);
            return valuesOf(model->m_network.hidden(decibels.to(model->m_network.lastWeights().device())));
        };
        return {grid, frontEnd.chunking(framesPerChunk),
                [embed](MonoReader&) { return Embedder::Embed(embed); }};
    }

private:
    void estimate(const torch::Tensor& decibels, std::span<F0Frame> frames) const {
        storeF0Frames(probabilitiesOf(m_network, decibels), decibels, m_shift, frames);
        if (!m_confidence)
            return;
        const torch::Tensor confidences = m_confidence->forward(decibels);
        for (std::size_t index = 0; index < frames.size(); ++index)
            frames[index].confidence = confidences.data_ptr<float>()[index];
    }

    Transform m_transform;
    Network m_network;
    std::optional<ConfidenceHead> m_confidence;
    bool m_isPublished;
    double m_shift = 0;
    std::uint64_t m_fingerprint;
};

std::unique_ptr<Model> makeModel(const ModelFile& file, Device device) {
    return std::make_unique<Model>(file, storedSettings(networkSettings(), file.settings), device);
}

} // namespace

/// Riou et al.'s self-supervised f0 model in both its versions, with Zhang's attention blocks.
Architecture architecture() {
    return {.name = "pesto",
            .makeF0Model = makeModel,
            .layers = {"hidden"},
            .makeEmbedder = [](const ModelFile& file, const std::string&,
                               Device device) { return Model::embedder(makeModel(file, device)); },
            .converters = {{".ckpt",
                            [](const std::filesystem::path& file) {
                                return convertPublished(readFile(file, maxPublishedBytes));
                            }}},
            .recipe = recipe()};
}

} // namespace pitchlens::pesto
