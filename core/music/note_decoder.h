#pragma once

#include "music/activations.h"
#include "music/note.h"

#include <optional>
#include <span>
#include <vector>

namespace pitchlens {

/// The settings that users move.
struct Thresholds {
    double onset = 0.5;        ///< least probability of a note's start
    double sounding = 0.3;     ///< least probability while it lasts
    double shortestNote = 0.1; ///< seconds

    static constexpr double lowestProbability = 0.05;
    static constexpr double highestProbability = 0.95;

    bool operator==(const Thresholds&) const = default;
};

/// How one model's activations are best read.
struct DecoderOptions {
    Thresholds thresholds;
    /// Frames under the sounding threshold that do not yet end a note.
    int longestGap = 0;
    /// A rise in the sounding probability, times this, also counts as an onset probability.
    double riseAsOnset = 0;
    /// Whether a stretch that sounds without an onset becomes a note.
    bool notesWithoutOnsets = false;
    /// For a model that resolves cents and times between frames. Otherwise notes stay on the keys and frames,
    /// and each silences the two keys beside it.
    bool isFine = false;

    /// These options with the user's thresholds, if there are any.
    DecoderOptions with(const std::optional<Thresholds>& chosen) const {
        DecoderOptions options = *this;
        options.thresholds = chosen.value_or(thresholds);
        return options;
    }
};

/// Turns activations into notes, in time linear in their number. It keeps only what passes the thresholds.
class NoteDecoder {
public:
    NoteDecoder(FrameGrid grid, const DecoderOptions& options);

    /// Takes the frames that follow those given so far.
    void append(std::span<const ActivationFrame> frames);

    /// The notes of all frames so far, sorted.
    Notes notes() const;

    struct Cell {
        std::int32_t frame;
        Activation activation;
    };

    struct Onset {
        std::int32_t frame;
        float shift; ///< frames from there to the true peak
        std::uint8_t strength;
        std::uint8_t key; ///< from 0
    };

private:
    /// Finds the peaks of one key's onset curve, in which rounding makes flat tops.
    struct PeakTracker {
        std::uint8_t before = 0;
        std::uint8_t level = 0;
        std::int32_t since = 0;
    };

    void trackOnset(int key, std::uint8_t level);

    FrameGrid m_grid;
    DecoderOptions m_options;
    int m_onsetLevel;
    int m_soundingLevel;
    std::int32_t m_frameCount = 0;
    std::array<ActivationFrame, 2> m_recent{};
    std::array<PeakTracker, keyCount> m_trackers;
    std::array<std::vector<Cell>, keyCount> m_sounding;
    std::vector<Onset> m_onsets;
};

} // namespace pitchlens
