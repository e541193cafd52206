#pragma once

#include "playback/looped_recording.h"
#include "playback/voices.h"
#include "support/job.h"

#include <atomic>
#include <mutex>

namespace pitchlens {

/// A passage with its notes and its pitch curve, as endless stereo for a sound device. One thread reads it
/// and reports what was heard; any thread may set the mix and ask for the position.
class PlaybackStream {
public:
    static constexpr int channels = 2;

    /// Quick: files are opened when read() first needs them.
    PlaybackStream(Passage passage, int rate, Mix mix = {}, Pace pace = {});

    int rate() const { return m_rate; }

    void setMix(Mix mix);

    /// Fills all of `samples`, interleaved. Throws Error.
    void read(std::span<float> samples);

    /// How many samples per channel have left the loudspeakers.
    void setHeard(std::int64_t count) { m_heard = count; }

    /// The moment of the recording that is being heard, in seconds.
    double position() const { return momentAfter(m_heard); }

private:
    void makeBlock(const Mix& mix);
    double momentAfter(std::int64_t count) const;

    int m_rate;
    double m_stretchedSpeed; ///< 1 on a tape, which is slowed by reading it at a higher rate
    double m_transposition;  ///< semitones
    LoopedRecording m_recording;
    BlockSource m_readRecording;
    std::optional<NoteVoice> m_notes;
    CurveVoice m_curve;
    std::mutex m_mixTurn;
    Mix m_mix;
    StereoBlock m_block{};
    std::int64_t m_given = 0;
    std::atomic<std::int64_t> m_heard = 0;
};

/// Saves what playback would give over `time`, as writeAudio() does. Throws Error or Cancelled.
void renderMix(const std::filesystem::path& output, const std::filesystem::path& recording, Channel channel,
               Range time, const Mix& mix, Pace pace, const Job& job = {});

} // namespace pitchlens
