#include "harmonic/decoding.h"

#include "activation_tensors.h"

namespace pitchlens::harmonic {

DecoderOptions decoderOptions() {
    return {
        .thresholds = {.onset = 0.7, .sounding = 0.4, .shortestNote = 0.04}, .longestGap = 1, .isFine = true};
}

void storeActivations(const Outputs& outputs, std::int64_t first, std::span<ActivationFrame> frames) {
    const auto kept = [&](const torch::Tensor& map) { return map[0].narrow(0, first, std::ssize(frames)); };
    ActivationTensors{kept(outputs.onset).sigmoid(), kept(outputs.sounding).sigmoid(), kept(outputs.bend),
                      kept(outputs.velocity)}
        .quantise(frames);
}

} // namespace pitchlens::harmonic
