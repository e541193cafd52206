#include "filterbank/notes.h"

#include "activation_tensors.h"
#include "music/pitch.h"

namespace pitchlens::filterbank {

Example targetsFor(const Notes& notes, std::int64_t firstFrame, std::int64_t frames) {
    const torch::Tensor rolls = torch::zeros({3, frames, keyCount});
    auto cells = rolls.accessor<float, 3>();
    for (const Note& note : notes) {
        const int key = nearestKey(note.pitch) - lowestKey;
        const auto mark = [&](int roll, double from, double to) {
            const auto end = static_cast<std::int64_t>(std::clamp<double>(to - firstFrame + 1, 0, frames));
            for (auto frame = static_cast<std::int64_t>(std::clamp<double>(from - firstFrame, 0, frames));
                 frame < end; ++frame)
                cells[roll][frame][key] = 1;
        };
        if (key < 0 || key >= keyCount)
            continue;
        const double onset = frameGrid.frames(note.onset), offset = frameGrid.frames(note.offset);
        mark(0, onset, offset);
        mark(1, onset, std::min(offset, onset + 1));
        mark(2, offset, offset + 1);
    }
    return {{"frame", rolls[0]}, {"onset", rolls[1]}, {"offset", rolls[2]}};
}

DecoderOptions decoderOptions() {
    return {.thresholds = {.onset = 0.5, .sounding = 0.5, .shortestNote = 0}, .isFine = true};
}

void storeActivations(const Logits& logits, std::int64_t firstFrame, std::span<ActivationFrame> frames) {
    const torch::Tensor onset = logits.onset[0].slice(0, firstFrame).sigmoid();
    const torch::Tensor sounding = torch::maximum(onset, logits.frame[0].slice(0, firstFrame).sigmoid());
    ActivationTensors{onset, sounding, torch::zeros_like(onset), torch::full_like(onset, 0.5)}.quantise(
        frames);
}

} // namespace pitchlens::filterbank
