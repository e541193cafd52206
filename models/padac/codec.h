#pragma once

#include "padac/autoencoder.h"
#include "padac/quantiser.h"

namespace pitchlens::padac {

/// The conditioner and the probe have an output for each MIDI key.
constexpr int pitchCount = 128;

/// Those of encoderSettings(), the decoder and the conditioner.
std::vector<Setting> codecSettings();

/// The part of a codec that gives embeddings.
struct Analyser : torch::nn::Module {
    explicit Analyser(const Settings& settings);

    CodecShape shape;
    std::shared_ptr<Encoder> encoder;
    std::shared_ptr<Quantiser> quantiser;
};

/// DAC, with PA-DAC's pitch conditioner on its latent.
struct Codec : Analyser {
    explicit Codec(const Settings& settings);

    /// Batch × frames × pitchCount, in float32.
    torch::Tensor pitchLogits(const torch::Tensor& latent);

    std::shared_ptr<Decoder> decoder;
    torch::nn::Sequential conditioner;
};

/// Batch × frames × latent.
inline torch::Tensor framesOf(const torch::Tensor& latent) {
    return latent.squeeze(2).transpose(1, 2);
}

} // namespace pitchlens::padac
