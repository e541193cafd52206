#include "harmonic/harmonic.h"

#include "harmonic/decoding.h"
#include "harmonic/frozen_network.h"
#include "harmonic/recipe.h"

namespace pitchlens::harmonic {
namespace {

class Model final : public NoteModel {
public:
    Model(const ModelFile& file, Device device)
        : m_network(file, noteHeads, device), m_fingerprint(fingerprintOf(file)) {}

    FrameGrid grid() const override { return frameGrid; }
    Chunking chunking() const override { return m_network.chunking(); }
    DecoderOptions decoderOptions() const override { return harmonic::decoderOptions(); }
    std::uint64_t fingerprint() const override { return m_fingerprint; }

    void activate(std::span<const float> chunk, std::span<ActivationFrame> frames) const override {
        const torch::InferenceMode inference;
        storeActivations(m_network(chunk, std::ssize(frames)), frames);
    }

private:
    FrozenNetwork m_network;
    std::uint64_t m_fingerprint;
};

} // namespace

Architecture architecture() {
    return {.name = "harmonic",
            .makeNoteModel = [](const ModelFile& file,
                                Device device) { return std::make_unique<Model>(file, device); },
            .recipe = recipe()};
}

} // namespace pitchlens::harmonic
