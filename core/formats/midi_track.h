#pragma once

#include "formats/midi_events.h"

#include <span>
#include <string>

namespace pitchlens::midi {

/// The order of messages at one tick.
enum class Phase { SetUp, Release, Rest, Bend, Press };

/// A track that is being written. Messages may be added in any order.
class Track {
public:
    template <typename... Data>
    void add(std::int64_t tick, Phase phase, int channel, Message message, Data... data) {
        m_messages.push_back(
            {tick, phase, {static_cast<char>(message | channel), static_cast<char>(data)...}});
    }

    void addMeta(std::int64_t tick, Meta type, const std::string& data);

    /// Sets a registered parameter at the start.
    void declare(int channel, int parameter, int value);

    std::string encode() const;

private:
    struct Timed {
        std::int64_t tick = 0;
        Phase phase = Phase::SetUp;
        std::string bytes;
    };

    std::vector<Timed> m_messages;
};

std::string bigEndian(std::uint64_t value, int size);

/// A file of format 1.
std::string encodeFile(std::span<const Track> tracks, int ticksPerQuarter);

} // namespace pitchlens::midi
