#include "padac/codec.h"

namespace pitchlens::padac {

std::vector<Setting> codecSettings() {
    std::vector<Setting> settings = encoderSettings();
    settings.insert(
        settings.end(),
        {Setting::integer("decoder_width", 1536, 2, 4096,
                          "Channels before its first stage; each stage halves them")
             .shaping(),
         Setting::integer("conditioner_layers", 4, 1, 8, "The authors' code has 4, their paper 2").shaping(),
         Setting::integer("conditioner_width", 512, 1, 4096, "Of its hidden layers").shaping()});
    return settings;
}

Analyser::Analyser(const Settings& settings)
    : shape(settings),
      encoder(register_module("encoder", std::make_shared<Encoder>(shape))),
      quantiser(register_module("quantizer", std::make_shared<Quantiser>(shape))) {}

Codec::Codec(const Settings& settings)
    : Analyser(settings),
      decoder(
          register_module("decoder", std::make_shared<Decoder>(shape, settings.integer("decoder_width")))) {
    const std::int64_t layers = settings.integer("conditioner_layers");
    std::int64_t inputs = shape.latent;
    for (int layer = 1; layer < layers; ++layer) {
        // The third layer of the authors' code is already as narrow as the last.
        const std::int64_t outputs = layer < 3 ? settings.integer("conditioner_width") : pitchCount;
        conditioner->push_back(torch::nn::Linear(std::exchange(inputs, outputs), outputs));
        conditioner->push_back(torch::nn::ReLU());
    }
    torch::nn::Linear last(inputs, pitchCount);
    last->bias.detach().fill_(-4); // few keys sound; otherwise the encoder first swells to say so
    conditioner->push_back(last);
    register_module("conditioner", conditioner);
}

torch::Tensor Codec::pitchLogits(const torch::Tensor& latent) {
    return conditioner->forward(framesOf(latent)).to(torch::kFloat);
}

} // namespace pitchlens::padac
