#include "formats/midi_track.h"

#include <algorithm>
#include <utility>

namespace pitchlens::midi {
namespace {

std::string variableNumber(std::uint64_t value) {
    std::string bytes(1, static_cast<char>(value & 0x7F));
    while (value >>= 7)
        bytes.insert(bytes.begin(), static_cast<char>(value | 0x80));
    return bytes;
}

std::string metaEvent(Meta type, const std::string& data) {
    return bigEndian(MetaStatus, 1) + bigEndian(type, 1) + variableNumber(data.size()) + data;
}

std::string chunk(const std::string& type, const std::string& data) {
    return type + bigEndian(data.size(), 4) + data;
}

} // namespace

void Track::addMeta(std::int64_t tick, Meta type, const std::string& data) {
    m_messages.push_back({tick, Phase::SetUp, metaEvent(type, data)});
}

void Track::declare(int channel, int parameter, int value) {
    constexpr int none = 127;
    for (const auto& [controller, data] : {std::pair{Parameter, 0},
                                           {ParameterFine, parameter},
                                           {DataEntry, value},
                                           {DataEntryFine, 0},
                                           {Parameter, none},
                                           {ParameterFine, none}})
        add(0, Phase::SetUp, channel, Control, controller, data);
}

std::string Track::encode() const {
    std::vector<const Timed*> order;
    order.reserve(m_messages.size());
    for (const Timed& message : m_messages)
        order.push_back(&message);
    std::ranges::stable_sort(order, {},
                             [](const Timed* message) { return std::pair(message->tick, message->phase); });
    std::string bytes;
    for (std::int64_t tick = 0; const Timed* message : order)
        (bytes += variableNumber(message->tick - std::exchange(tick, message->tick))) += message->bytes;
    return chunk("MTrk", bytes + variableNumber(0) + metaEvent(EndOfTrack, ""));
}

std::string bigEndian(std::uint64_t value, int size) {
    std::string bytes;
    while (size-- > 0)
        bytes += static_cast<char>(value >> (8 * size));
    return bytes;
}

std::string encodeFile(std::span<const Track> tracks, int ticksPerQuarter) {
    std::string bytes =
        chunk("MThd", bigEndian(1, 2) + bigEndian(tracks.size(), 2) + bigEndian(ticksPerQuarter, 2));
    for (const Track& track : tracks)
        bytes += track.encode();
    return bytes;
}

} // namespace pitchlens::midi
