#include "harmonic/frozen_network.h"
#include "melody/outputs.h"
#include "melody/recipe.h"
#include "registry.h"
#include "training/inference_scope.h"

namespace pitchlens::melody {
namespace {

class Model final : public F0Model {
public:
    Model(const ModelFile& file, Device device)
        : m_network(file, heads, device), m_fingerprint(fingerprintOf(file)) {}

    F0Pass passFor(int /*recordingRate*/) const override {
        Chunking chunking = m_network.chunking();
        chunking.frames *= pointsPerFrame;
        chunking.grain *= pointsPerFrame;
        return {pointGrid, chunking, [this](std::span<const float> chunk, std::span<F0Frame> points) {
                    const InferenceScope inference;
                    storeF0Frames(m_network(m_spectra, chunk,
                                            (std::ssize(points) + pointsPerFrame - 1) / pointsPerFrame),
                                  points);
                }};
    }

    F0Options options() const override { return defaultOptions; }
    std::uint64_t fingerprint() const override { return m_fingerprint; }

private:
    harmonic::Spectra m_spectra;
    harmonic::FrozenNetwork m_network;
    std::uint64_t m_fingerprint;
};

} // namespace

/// Our f0 model: a narrower harmonic network that follows one voice or instrument, also over accompaniment.
Architecture architecture() {
    return {.name = "melody",
            .makeF0Model = [](const ModelFile& file,
                              Device device) { return std::make_unique<Model>(file, device); },
            .layers = {"hidden"},
            .makeEmbedder =
                [](const ModelFile& file, const std::string&, Device device) {
                    return harmonic::hiddenEmbedder(file, heads, device, /*followsTuning=*/false);
                },
            .recipe = recipe()};
}

} // namespace pitchlens::melody
