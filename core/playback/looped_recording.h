#pragma once

#include "audio/mono_reader.h"
#include "playback/stretcher.h"
#include "support/range.h"

namespace pitchlens {

/// What to play.
struct Passage {
    std::filesystem::path file; ///< empty for no recording
    Channel channel;            ///< one channel in both ears, or the recording as it is
    double start = 0;           ///< seconds
    std::optional<Range> loop;  ///< repeats once its end is reached; ignored if `start` is past it
};

/// A passage as endless stereo: silence follows the recording's end.
class LoopedRecording {
public:
    /// Quick: the file is opened by the first read().
    LoopedRecording(Passage passage, int rate);

    /// Throws Error.
    void read(StereoBlock& block);

    /// The moment of the recording, in seconds, once that many samples have been read. Any thread may ask.
    double momentAfter(std::int64_t count) const {
        return static_cast<double>(positionAfter(count)) / m_rate;
    }

private:
    void open();
    std::int64_t positionAfter(std::int64_t count) const;
    float gainAt(std::int64_t position) const;

    Passage m_passage;
    int m_rate;
    std::int64_t m_start;
    std::int64_t m_loopStart = 0;
    std::int64_t m_loopEnd = INT64_MAX;
    std::int64_t m_given = 0;
    std::int64_t m_readerPosition = 0;
    std::vector<std::unique_ptr<MonoReader>> m_readers; ///< one for both ears, or one each
};

} // namespace pitchlens
