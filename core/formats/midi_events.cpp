#include "formats/midi_events.h"

#include "support/error.h"

#include <algorithm>

namespace pitchlens::midi {
namespace {

class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : m_rest(bytes) {}

    bool atEnd() const { return m_rest.empty(); }

    std::string_view take(std::size_t count) {
        if (count > m_rest.size())
            throw Error("the MIDI data is cut short");
        const std::string_view taken = m_rest.substr(0, count);
        m_rest.remove_prefix(count);
        return taken;
    }

    /// Big-endian, of up to four bytes.
    std::uint32_t number(std::size_t size) {
        std::uint32_t value = 0;
        for (const unsigned char byte : take(size))
            value = value << 8 | byte;
        return value;
    }

    std::uint32_t variableNumber() {
        std::uint32_t value = 0;
        for (int size = 1; size <= 4; ++size) {
            const std::uint32_t byte = number(1);
            value = value << 7 | (byte & 0x7F);
            if (byte < 0x80)
                return value;
        }
        throw Error("the MIDI data is damaged: a number is longer than four bytes");
    }

private:
    std::string_view m_rest;
};

struct TempoChange {
    double tick = 0;
    std::uint32_t microsecondsPerBeat = 0;
};

/// Some programs write 128 and more for the loudest; players take that as 127.
std::uint8_t dataByte(std::uint32_t byte) {
    return std::min<std::uint32_t>(byte, 0x7F);
}

/// Appends to `sequence`, with times in ticks.
void readTrack(ByteReader track, Sequence& sequence, std::vector<TempoChange>& tempos) {
    double tick = 0;
    std::uint32_t port = 0;
    std::uint32_t runningStatus = 0;
    while (!track.atEnd()) {
        tick += track.variableNumber();
        const std::uint32_t lead = track.number(1);
        if (lead == MetaStatus) {
            const std::uint32_t type = track.number(1);
            const std::string_view data = track.take(track.variableNumber());
            if (type == EndOfTrack)
                break;
            if (type == Tempo)
                tempos.push_back({tick, ByteReader(data).number(3)});
            else if (type == Port && !data.empty())
                port = ByteReader(data).number(1);
        } else if (lead == 0xF0 || lead == 0xF7) { // system exclusive
            track.take(track.variableNumber());
        } else {
            if (lead >= 0x80)
                runningStatus = lead;
            if (runningStatus == 0 || runningStatus > 0xF0)
                throw Error("the MIDI data is damaged: an event is of no known kind");
            Event event{.time = tick,
                        .channel = static_cast<std::uint16_t>(port * channelCount + (runningStatus & 0x0F)),
                        .message = static_cast<std::uint8_t>(runningStatus & 0xF0),
                        .first = dataByte(lead >= 0x80 ? track.number(1) : lead)};
            if (event.message != Program && event.message != Pressure)
                event.second = dataByte(track.number(1));
            sequence.events.push_back(event);
        }
    }
    sequence.end = std::max(sequence.end, tick);
}

/// Turns ticks, asked for in rising order, into seconds.
class Clock {
public:
    /// `division` is the header's: ticks per beat or, with its top bit set, frames and ticks per frame.
    Clock(std::uint32_t division, std::vector<TempoChange> tempos) {
        if (division < 0x8000) {
            m_ticksPerUnit = 1e6 * division;
            m_tempos = std::move(tempos);
            std::ranges::stable_sort(m_tempos, {}, &TempoChange::tick);
        } else {
            const int frames = 256 - static_cast<int>(division >> 8);
            m_ticksPerUnit = (frames == 29 ? 30 / 1.001 : frames) * (division & 0xFF);
            m_since.microsecondsPerBeat = 1;
        }
        if (m_ticksPerUnit == 0)
            throw Error("the MIDI data is damaged: its ticks have no length");
    }

    double seconds(double tick) {
        for (; m_next < m_tempos.size() && m_tempos[m_next].tick <= tick; ++m_next) {
            m_elapsed = at(m_tempos[m_next].tick);
            m_since = m_tempos[m_next];
        }
        return at(tick);
    }

private:
    double at(double tick) const {
        return m_elapsed + (tick - m_since.tick) * m_since.microsecondsPerBeat / m_ticksPerUnit;
    }

    double m_ticksPerUnit = 0;
    std::vector<TempoChange> m_tempos;
    std::size_t m_next = 0;
    TempoChange m_since{0, defaultTempo};
    double m_elapsed = 0; ///< seconds at m_since
};

} // namespace

Sequence parseSequence(std::string_view bytes) {
    if (!bytes.starts_with("MThd"))
        throw Error(bytes.empty() ? "the file is empty" : "not a Standard MIDI File");
    ByteReader file(bytes.substr(4));
    ByteReader header(file.take(file.number(4)));
    const std::uint32_t format = header.number(2);
    const std::uint32_t trackCount = header.number(2);
    const std::uint32_t division = header.number(2);
    if (format > 1 && trackCount > 1)
        throw Error("it holds several separate pieces (MIDI format 2); save it in format 0 or 1");

    Sequence sequence;
    std::vector<TempoChange> tempos;
    for (std::uint32_t tracksRead = 0; tracksRead < trackCount;) {
        const std::string_view type = file.take(4);
        const ByteReader chunk(file.take(file.number(4)));
        if (type == "MTrk") {
            readTrack(chunk, sequence, tempos);
            ++tracksRead;
        }
    }

    std::ranges::stable_sort(sequence.events, {}, &Event::time);
    Clock clock(division, std::move(tempos));
    for (Event& event : sequence.events)
        event.time = clock.seconds(event.time);
    sequence.end = clock.seconds(sequence.end);
    return sequence;
}

} // namespace pitchlens::midi
