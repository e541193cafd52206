#include "activation_tensors.h"
#include "filterbank/notes.h"
#include "filterbank/recipe.h"
#include "inference/chunked_runner.h"
#include "registry.h"
#include "support/error.h"
#include "training/inference_scope.h"
#include "training/model_file.h"
#include "training/precision.h"

namespace pitchlens::filterbank {
namespace {

constexpr int framesPerChunk = 1024;
constexpr int settlingFrames = 96; // on each side of a chunk, for the LSTMs: three seconds

std::shared_ptr<const Network> loadNetwork(const ModelFile& file, Device device) {
    const auto network = std::make_shared<Network>(storedSettings(networkSettings(), file.settings));
    copyTensors(file.tensors, tensorsOf(*network));
    network->to(torchDevice(device));
    network->eval();
    if (network->frontEnd->bank)
        network->frontEnd->bank->freeze();
    return network;
}

torch::Tensor inputOf(const Network& network, std::span<const float> chunk, std::int64_t frames) {
    return network.frontEnd->prepare(chunk, frames).unsqueeze(0).to(network.parameters().back().device());
}

/// The front end's powers, through `reduce`.
Embedder powerEmbedder(const std::shared_ptr<const Network>& network,
                       torch::Tensor (*reduce)(const torch::Tensor&)) {
    const auto embed = [network, reduce](std::span<const float> chunk, std::int64_t frames) {
        const InferenceScope inference;
        return valuesOf(reduce(network->frontEnd->powers(inputOf(*network, chunk, frames))[0]));
    };
    const int margin = network->frontEnd->margin();
    return {frameGrid,
            {.frames = framesPerChunk, .lead = margin, .tail = margin, .grain = 1},
            [embed](MonoReader&) { return Embedder::Embed(embed); }};
}

class Model final : public NoteModel {
public:
    Model(std::shared_ptr<const Network> network, Device device, std::uint64_t fingerprint,
          std::optional<double> peak = {})
        : m_network(std::move(network)), m_device(device), m_fingerprint(fingerprint), m_peak(peak) {}

    FrameGrid grid() const override { return frameGrid; }
    DecoderOptions decoderOptions() const override { return filterbank::decoderOptions(); }
    std::uint64_t fingerprint() const override { return m_fingerprint; }

    Chunking chunking() const override {
        const int margin = m_network->frontEnd->margin() + settlingFrames * frameGrid.hop;
        return {.frames = framesPerChunk, .lead = margin, .tail = margin, .grain = 1};
    }

    /// Levels count from the highest in the whole recording.
    std::unique_ptr<NoteModel> suitedTo(MonoReader& audio, const Job& job) const override {
        float peak = 0;
        const auto take = [&](std::span<const std::vector<float>> rows) {
            for (const std::vector<float>& row : rows)
                peak = std::max(peak, row[0]);
        };
        runChunked(audio,
                   powerEmbedder(m_network, [](const torch::Tensor& powers) { return powers.amax(1); }), take,
                   {job.stop});
        return std::make_unique<Model>(m_network, m_device, m_fingerprint, peak);
    }

    void activate(std::span<const float> chunk, std::span<ActivationFrame> frames) const override {
        const InferenceScope inference;
        const torch::Tensor input = inputOf(*m_network, chunk, std::ssize(frames) + 2 * settlingFrames);
        const MixedPrecision precision(m_device, inferencePlacement(m_device).dtype() == torch::kBFloat16);
        storeActivations(m_network->forward(input, m_peak), settlingFrames, frames);
    }

private:
    std::shared_ptr<const Network> m_network;
    Device m_device;
    std::uint64_t m_fingerprint;
    std::optional<double> m_peak;
};

FilterBank filtersOf(const ModelFile& file) {
    const auto network = loadNetwork(file, {});
    if (!network->frontEnd->bank)
        throw Error("its front end is a fixed transform, with no taps to show");
    const torch::Tensor taps = network->frontEnd->bank->taps();
    const auto parts = taps.accessor<float, 2>();
    FilterBank bank{frameGrid.rate, std::vector<Taps>(filterCount)};
    for (int filter = 0; filter < filterCount; ++filter)
        for (int tap = 0; tap < tapCount; ++tap)
            bank.filters[filter].emplace_back(parts[filter][tap], parts[filterCount + filter][tap]);
    return bank;
}

} // namespace

/// Cwitkowitz, Heydari and Duan's learned filterbanks, in front of Onsets and Frames.
Architecture architecture() {
    return {.name = "filterbank",
            .makeNoteModel =
                [](const ModelFile& file, Device device) {
                    return std::make_unique<Model>(loadNetwork(file, device), device, fingerprintOf(file));
                },
            .layers = {"filters"},
            .makeEmbedder =
                [](const ModelFile& file, const std::string&, Device device) {
                    return powerEmbedder(loadNetwork(file, device), [](const torch::Tensor& powers) {
                        return 10 * powers.clamp_min(1e-10).log10();
                    });
                },
            .filtersOf = filtersOf,
            .recipe = recipe()};
}

} // namespace pitchlens::filterbank
