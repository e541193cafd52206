#pragma once

#include "music/note_decoder.h"
#include "padac/codec.h"

namespace pitchlens::padac {

/// Those of encoderSettings() and the probe.
std::vector<Setting> probeSettings();

/// The shallow transcriber: from … × latent to the logits of … × pitchCount.
torch::nn::Sequential makeProbe(const Settings& settings);

/// The paper's peak picking: 0 wherever a neighbouring key is as likely.
torch::Tensor peaksOf(const torch::Tensor& probabilities);

/// Basic Pitch's decoding with onsets from rises, as in the paper. Its rise of 0.1 would split held notes.
DecoderOptions probeDecoding();

/// `probabilities` is frames × pitchCount.
void storeActivations(const torch::Tensor& probabilities, std::span<ActivationFrame> frames);

/// The paper's frame score: peaks over the sounding threshold against a pitch roll.
struct CellCounts {
    double hits = 0;
    double claimed = 0;
    double wanted = 0;

    void add(const torch::Tensor& probabilities, const torch::Tensor& roll);
    double f1() const { return 2 * hits / std::max(claimed + wanted, 1.0); }
};

} // namespace pitchlens::padac
