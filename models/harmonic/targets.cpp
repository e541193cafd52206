#include "harmonic/targets.h"

#include "harmonic/features.h"
#include "music/pitch.h"

namespace pitchlens::harmonic {
namespace {

constexpr double twinReach = 0.7; // semitones from a key at which a note stops being marked on it
constexpr double widestBend = 1.27;

/// Frames × keys.
class Roll {
public:
    explicit Roll(std::int64_t frames)
        : tensor(torch::zeros({frames, keyCount})), m_values(tensor.data_ptr<float>()) {}

    float& operator()(std::int64_t frame, int key) const {
        return m_values[frame * keyCount + key - lowestKey];
    }

    torch::Tensor tensor;

private:
    float* m_values;
};

struct Rolls {
    std::int64_t firstFrame;
    std::int64_t frames;
    Roll onset{frames}, sounding{frames}, bend{frames}, velocity{frames};

    /// `strength` is under 1 on the further of two keys, where the note gives way to any that belongs there.
    void mark(const Note& note, double transposition, int key, double strength) const {
        const double start = frameGrid.frames(note.onset) - firstFrame;
        const double end = std::max(frameGrid.frames(note.offset) - firstFrame, start + 1.5);
        const auto first = static_cast<std::int64_t>(std::clamp<double>(std::floor(start) - 1, 0, frames));
        const auto last = static_cast<std::int64_t>(std::clamp<double>(std::ceil(end) + 1, 0, frames));
        for (std::int64_t frame = first; frame < last; ++frame) {
            if (strength < 1 && sounding(frame, key) == 1)
                continue;
            // A parabola through this peak gives the onset more finely than the hop.
            const float peak = strength * std::clamp(1.35 - 0.7 * std::abs(frame - start), 0.0, 1.0);
            onset(frame, key) = std::max(onset(frame, key), peak);

            const float covered = strength * std::clamp(std::min(frame - start, end - frame) + 0.5, 0.0, 1.0);
            if (covered > sounding(frame, key)) {
                const double pitch = note.pitchAt(frameGrid.seconds(firstFrame + frame)) + transposition;
                bend(frame, key) = std::clamp(pitch - key, -widestBend, widestBend);
                velocity(frame, key) = note.velocity / 127.0;
            }
            sounding(frame, key) = std::min(1.0F, sounding(frame, key) + covered);
        }
    }
};

/// The mean of a cross-entropy in which a positive counts `weight` times.
torch::Tensor crossEntropy(const torch::Tensor& logits, const torch::Tensor& target, double weight) {
    return (torch::softplus(logits) * (1 + (weight - 1) * target) - weight * target * logits).mean();
}

torch::Tensor huber(const torch::Tensor& errors, double knee) {
    return torch::smooth_l1_loss(errors, torch::zeros_like(errors), torch::Reduction::None, knee);
}

} // namespace

Example targetsFor(const Notes& notes, std::int64_t firstFrame, std::int64_t frames, double transposition) {
    const Rolls rolls{firstFrame, frames};
    for (const bool further : {false, true}) {
        for (const Note& note : notes) {
            const double pitch = note.pitch + transposition;
            const int nearest = nearestKey(pitch);
            const int key = further ? nearest + (pitch < nearest ? -1 : 1) : nearest;
            const double strength =
                further ? std::min(0.99, (twinReach - std::abs(pitch - key)) / (twinReach - 0.5)) : 1;
            if (strength > 0 && key >= lowestKey && key < lowestKey + keyCount)
                rolls.mark(note, transposition, key, strength);
        }
    }
    return {{"onset", rolls.onset.tensor},
            {"sounding", rolls.sounding.tensor},
            {"bend", rolls.bend.tensor},
            {"velocity", rolls.velocity.tensor}};
}

Losses lossesOf(const Outputs& outputs, const Batch& targets) {
    const torch::Tensor& onset = targets.at("onset");
    const torch::Tensor& sounding = targets.at("sounding");
    const torch::Tensor& velocity = targets.at("velocity");
    const torch::Tensor bendError = outputs.bend - targets.at("bend");
    // A wrong width of vibrato is small beside the errors of a note's pitch, but large in the curve's slope.
    const torch::Tensor held = sounding.slice(1, 1) * sounding.slice(1, 0, -1);
    const torch::Tensor velocityWeight = (onset + 0.05 * sounding) * velocity.sign();

    // Scaled so that each part reads as a sum over the keys of one frame.
    Losses losses{
        .parts = {{"onset_loss", 2 * keyCount * crossEntropy(outputs.onset, onset, 2)},
                  {"sounding_loss", 0.7 * keyCount * crossEntropy(outputs.sounding, sounding, 1.3)},
                  {"bend_loss", keyCount * (huber(bendError, 0.1) * sounding).mean()},
                  {"slope_loss", 3 * keyCount * (huber(bendError.diff(1, 1), 0.05) * held).mean()},
                  {"velocity_loss",
                   2 * keyCount * ((outputs.velocity - velocity).square() * velocityWeight).mean()}}};
    for (const auto& [name, part] : losses.parts)
        losses.total = losses.total.defined() ? losses.total + part : part;
    return losses;
}

} // namespace pitchlens::harmonic
