#include "activation_tensors.h"
#include "basic_pitch/folded_convolution.h"
#include "basic_pitch/front_end.h"
#include "basic_pitch/published_weights.h"
#include "registry.h"
#include "support/files.h"
#include "training/inference_scope.h"
#include "training/precision.h"

namespace pitchlens::basic_pitch {
namespace {

constexpr const char* name = "basic-pitch";
constexpr int marginFrames = 15; ///< dropped at each end of a window
constexpr int keptFrames = windowFrames - 2 * marginFrames;

struct LayerShape {
    std::vector<std::int64_t> weight; ///< outputs, inputs, frames, bins
    int binStride;
    int binPadding;
    int binsPerGroup;
};

FoldedConvolution loadLayer(const ModelFile& file, const std::string& layer, const LayerShape& shape,
                            c10::Device device) {
    const torch::Tensor weight = torch::empty(shape.weight, device);
    const torch::Tensor bias = torch::empty({shape.weight[0]}, device);
    copyTensors(file.tensors, {{layer + ".weight", weight}, {layer + ".bias", bias}});
    return {weight, bias, shape.binStride, shape.binPadding, shape.binsPerGroup};
}

/// Gives each sounding key the cents of the strongest contour bin near it. An in-tune note peaks at the
/// middle one of its key's three bins.
void addBends(const torch::Tensor& contour, std::span<ActivationFrame> frames) {
    constexpr std::array preference = {0.835F, 0.923F, 0.980F, 1.0F,
                                       0.980F, 0.923F, 0.835F}; // exp(−bins²/50)
    constexpr float clearContour = 0.4F; // under this, as in a note's tail, the last clear pitch holds
    constexpr int reach = preference.size() / 2;
    const torch::Tensor padded = torch::pad(contour.cpu(), {reach, reach});
    const auto strengths = padded.accessor<float, 2>();
    for (int frame = 0; frame < std::ssize(frames); ++frame) {
        for (int key = 0; key < keyCount; ++key) {
            const auto score = [&](int tap) { return strengths[frame][3 * key + 1 + tap] * preference[tap]; };
            int best = reach;
            for (int tap = 0; tap < std::ssize(preference); ++tap)
                best = score(tap) > score(best) ? tap : best;
            if (score(best) >= clearContour)
                frames[frame][key].cents = static_cast<std::int8_t>((best - reach) * 100 / 3);
            else if (frame > 0 && frames[frame - 1][key].sounding >= clearContour * 255)
                frames[frame][key].cents = frames[frame - 1][key].cents;
        }
    }
}

torch::Tensor kept(const torch::Tensor& map) {
    return map.squeeze(2).narrow(0, marginFrames, keptFrames);
}

class Model final : public NoteModel {
public:
    Model(const ModelFile& file, Device device)
        : m_device(torchDevice(device)),
          m_fingerprint(fingerprintOf(file)),
          m_contour1(loadLayer(file, "contour1", {{8, 8, 3, 39}, 1, 19, 4}, m_device)),
          m_contour2(loadLayer(file, "contour2", {{1, 8, 5, 5}, 1, 2, 12}, m_device)),
          m_note1(loadLayer(file, "note1", {{32, 1, 7, 7}, 3, 2, 1}, m_device)),
          m_note2(loadLayer(file, "note2", {{1, 32, 7, 3}, 1, 1, 8}, m_device)),
          m_onset1(loadLayer(file, "onset1", {{32, 8, 5, 5}, 3, 1, 1}, m_device)),
          m_onset2(loadLayer(file, "onset2", {{1, 33, 3, 3}, 1, 1, 8}, m_device)) {
        NamedTensors buffers;
        for (const auto& [buffer, tensor] : tensorsOf(m_frontEnd))
            buffers["front_end." + buffer] = tensor;
        copyTensors(file.tensors, buffers);
        m_frontEnd.to(m_device);
    }

    FrameGrid grid() const override { return {sampleRate, hop}; }
    std::uint64_t fingerprint() const override { return m_fingerprint; }

    /// The published program steps by a fraction of a frame and corrects times afterwards. Whole frames are
    /// exact.
    Chunking chunking() const override {
        return {keptFrames, marginFrames * hop, windowSamples - (marginFrames + keptFrames) * hop};
    }

    /// The published settings. Its scale for rises follows the largest in the whole recording; ours is that
    /// scale's usual value, so that a passage gives the same notes wherever it stands.
    DecoderOptions decoderOptions() const override {
        return {.thresholds = {.onset = 0.5, .sounding = 0.3, .shortestNote = 0.13},
                .longestGap = 10,
                .riseAsOnset = 5,
                .notesWithoutOnsets = true};
    }

    void activate(std::span<const float> chunk, std::span<ActivationFrame> frames) const override {
        const InferenceScope inference;
        const auto [harmonics, contour] = analyse(chunk);
        const torch::Tensor note = m_note2(m_note1(contour).relu_()).sigmoid_();
        const torch::Tensor onset = m_onset2(torch::cat({note, m_onset1(harmonics).relu_()}, 2)).sigmoid_();

        ActivationTensors{kept(onset), kept(note), torch::zeros_like(kept(note)), kept(note)}.quantise(
            frames);
        addBends(kept(contour), frames);
    }

    /// The stacked transform, and the pitch contour that is found in it.
    std::pair<torch::Tensor, torch::Tensor> analyse(std::span<const float> chunk) const {
        const torch::Tensor harmonics =
            m_frontEnd.forward(torch::tensor(torch::ArrayRef(chunk.data(), chunk.size())).to(m_device));
        return {harmonics, m_contour2(m_contour1(harmonics).relu_()).sigmoid_()};
    }

private:
    c10::Device m_device;
    std::uint64_t m_fingerprint;
    FrontEnd m_frontEnd;
    FoldedConvolution m_contour1;
    FoldedConvolution m_contour2;
    FoldedConvolution m_note1;
    FoldedConvolution m_note2;
    FoldedConvolution m_onset1;
    FoldedConvolution m_onset2;
};

Embedder contourEmbedder(const ModelFile& file, const std::string& /*layer*/, Device device) {
    const auto model = std::make_shared<const Model>(file, device);
    const auto embed = [model](std::span<const float> chunk, std::int64_t frames) {
        const InferenceScope inference;
        return valuesOf(kept(model->analyse(chunk).second).narrow(0, 0, frames));
    };
    return {model->grid(), model->chunking(), [embed](MonoReader&) { return Embedder::Embed(embed); }};
}

} // namespace

/// Basic Pitch (Bittner et al., 2022), for its authors' published weights.
Architecture architecture() {
    return {.name = name,
            .makeNoteModel = [](const ModelFile& file,
                                Device device) { return std::make_unique<Model>(file, device); },
            .layers = {"contour"},
            .makeEmbedder = contourEmbedder,
            .converters = {{".onnx", [](const std::filesystem::path& file) {
                                return ModelFile{.architecture = name,
                                                 .tensors =
                                                     publishedWeights(readFile(file, maxPublishedBytes))};
                            }}}};
}

} // namespace pitchlens::basic_pitch
