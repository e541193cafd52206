#pragma once

#include "audio/mono_reader.h"
#include "support/range.h"

#include <atomic>

namespace pitchlens {

/// What to play.
struct Passage {
    std::filesystem::path file;
    Channel channel;           ///< one channel in both ears, or the recording as it is
    double start = 0;          ///< seconds
    std::optional<Range> loop; ///< repeats once its end is reached; ignored if `start` is past it
};

/// A passage as endless stereo for a sound device: silence follows the recording's end.
/// One thread reads it and reports what was heard; any thread may ask for the position.
class PlaybackStream {
public:
    static constexpr int channels = 2;

    /// Quick: the file is opened by the first read().
    PlaybackStream(Passage passage, int rate);

    int rate() const { return m_rate; }

    /// Fills all of `samples`, interleaved. Throws Error.
    void read(std::span<float> samples);

    /// How many samples per channel have left the loudspeakers.
    void setHeard(std::int64_t count) { m_heard = count; }

    /// The moment of the recording that is being heard, in seconds.
    double position() const { return static_cast<double>(positionAfter(m_heard)) / m_rate; }

private:
    void open();
    void readPiece(std::span<float> samples, std::int64_t position);
    std::int64_t positionAfter(std::int64_t count) const;
    float gainAt(std::int64_t position) const;

    Passage m_passage;
    int m_rate;
    std::int64_t m_start;
    std::int64_t m_loopStart = 0;
    std::int64_t m_loopEnd = INT64_MAX;
    std::int64_t m_given = 0;
    std::int64_t m_readerPosition = 0;
    std::atomic<std::int64_t> m_heard = 0;
    std::vector<std::unique_ptr<MonoReader>> m_readers; ///< one for both ears, or one each
    std::vector<float> m_mono;
};

} // namespace pitchlens
