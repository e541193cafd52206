#include "padac/probe.h"

#include "activation_tensors.h"

namespace pitchlens::padac {

std::vector<Setting> probeSettings() {
    std::vector<Setting> settings = encoderSettings();
    settings.insert(settings.end(),
                    {Setting::integer("probe_width", 512, 1, 8192, "Of its hidden layer").shaping(),
                     Setting::number("dropout", 0.2, 0, 0.9, "Share of that layer that training drops")});
    return settings;
}

torch::nn::Sequential makeProbe(const Settings& settings) {
    const auto linear = [](std::int64_t inputs, std::int64_t outputs) {
        torch::nn::Linear layer(inputs, outputs);
        torch::nn::init::xavier_uniform_(layer->weight, std::numbers::sqrt2);
        torch::nn::init::zeros_(layer->bias);
        return layer;
    };
    const std::int64_t width = settings.integer("probe_width");
    return torch::nn::Sequential{linear(settings.integer("latent"), width), torch::nn::ReLU(),
                                 torch::nn::Dropout(settings.number("dropout")), linear(width, pitchCount)};
}

torch::Tensor peaksOf(const torch::Tensor& probabilities) {
    const torch::Tensor padded = torch::pad(probabilities, {1, 1});
    return probabilities * (probabilities > torch::maximum(padded.slice(-1, 0, -2), padded.slice(-1, 2)));
}

DecoderOptions probeDecoding() {
    return {.thresholds = {.onset = 0.3, .sounding = 0.3, .shortestNote = 0.116},
            .longestGap = 10,
            .riseAsOnset = 1,
            .notesWithoutOnsets = true};
}

void storeActivations(const torch::Tensor& probabilities, std::span<ActivationFrame> frames) {
    const torch::Tensor sounding = peaksOf(probabilities).narrow(1, lowestKey, keyCount);
    const torch::Tensor nothing = torch::zeros_like(sounding);
    ActivationTensors{nothing, sounding, nothing, sounding}.quantise(frames);
}

void CellCounts::add(const torch::Tensor& probabilities, const torch::Tensor& roll) {
    const torch::Tensor found = peaksOf(probabilities) >= probeDecoding().thresholds.sounding;
    hits += (found * roll).sum().item<double>();
    claimed += found.sum().item<double>();
    wanted += roll.sum().item<double>();
}

} // namespace pitchlens::padac
