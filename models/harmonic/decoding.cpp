#include "harmonic/decoding.h"

#include "activation_tensors.h"

namespace pitchlens::harmonic {

DecoderOptions decoderOptions() {
    return {
        .thresholds = {.onset = 0.7, .sounding = 0.4, .shortestNote = 0.04}, .longestGap = 1, .isFine = true};
}

void storeActivations(const torch::Tensor& maps, std::span<ActivationFrame> frames) {
    const Outputs outputs = outputsOf(maps);
    const auto kept = [&](const torch::Tensor& map) { return map[0].narrow(0, 0, std::ssize(frames)); };
    ActivationTensors{kept(outputs.onset).sigmoid(), kept(outputs.sounding).sigmoid(), kept(outputs.bend),
                      kept(outputs.velocity)}
        .quantise(frames);
}

} // namespace pitchlens::harmonic
