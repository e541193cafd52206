#pragma once

#include "audio/mono_reader.h"
#include "dsp/vqt.h"
#include "support/job.h"

#include <mutex>

namespace pitchlens {

/// Neighbouring columns of a picture, each of which sums up the same number of frames.
struct ColumnRun {
    std::int64_t firstFrame = 0;
    std::int64_t framesEach = 1;
    int count = 0;
};

/// Any part of a recording's spectrogram at any scale, computed when it is asked for. A level is a byte:
/// see decibels(). Calls from several threads take turns; they throw Error or Cancelled.
class Spectrogram {
public:
    /// A0 to C9 in thirds of a semitone. Bass windows are shortened so that bass notes have visible onsets.
    static constexpr VqtSettings settings{.grid = {22050, 256}, .binCount = 298, .gamma = 1.5};

    /// The narrowest column, in frames, for which sketch() is much quicker than levels().
    static constexpr std::int64_t narrowestSketch = 128;

    /// Relative to a full-scale sinusoid.
    static double decibels(std::uint8_t level) { return quietest + level * decibelsPerLevel; }

    /// Quick: the file is opened when it is first needed.
    Spectrogram(std::filesystem::path file, Channel channel);

    /// settings.binCount levels for each column: the mean power of its frames.
    std::vector<std::uint8_t> levels(ColumnRun columns, const Job& job = {});

    /// As levels(), from a short excerpt of each column, so that the cost does not depend on the scale.
    /// The excerpts are spaced irregularly: regular ones would beat against the music's pulse.
    std::vector<std::uint8_t> sketch(ColumnRun columns, const Job& job = {});

private:
    static constexpr double quietest = -147;
    static constexpr double decibelsPerLevel = 0.6;

    void appendLevels(ColumnRun columns, std::vector<std::uint8_t>& levels, const Job& job);
    std::vector<float> magnitudes(std::int64_t firstFrame, std::int64_t frameCount);

    std::filesystem::path m_file;
    Channel m_channel;
    std::mutex m_turn;
    std::optional<MonoReader> m_reader;
    std::vector<float> m_samples; ///< the last read: its end is the overlap with the next
    std::int64_t m_firstSample = 0;
};

} // namespace pitchlens
