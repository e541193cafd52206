#pragma once

#include "music/f0_track.h"
#include "music/note.h"
#include "support/error.h"

#include <cstdint>

// What every reader of labels accepts. The errors say what is wrong, and the reader adds where.

namespace pitchlens {

constexpr std::uintmax_t largestLabelFile = 128 << 20; ///< bytes
constexpr double latestLabel = 24 * 3600;              ///< seconds
constexpr double highestPitch = 128;

/// Throws Error if the note cannot be meant. Leaves out one without duration, which nothing can match.
void addNote(Notes& notes, Note note);

/// Negative `hz` is a guess at an unvoiced frame. Throws Error if the point cannot be meant.
F0Point makeF0Point(double time, double hz);

/// Sorts the points and, if all are voiced, puts unvoiced ones at their usual spacing into each gap.
void completeF0Track(F0Track& track);

/// The message of a JSON exception, without the "[json.exception.ID] " before it.
inline std::string causeOf(const std::exception& error) {
    const std::string_view message = error.what();
    return std::string(message.substr(message.find(']') + 2, 200));
}

/// Returns what `read` does, and puts the file's name before the message of an Error from it.
template <typename Reader>
auto namingFile(const std::filesystem::path& path, const Reader& read) try {
    return read();
} catch (const Error& error) {
    throw Error(path, error.what());
}

} // namespace pitchlens
