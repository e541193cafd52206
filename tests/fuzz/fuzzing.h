#pragma once

#include "music/f0_track.h"
#include "music/note.h"
#include "support/error.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <string_view>

#include <sys/mman.h>
#include <unistd.h>

// A reader may refuse its input with an Error. Any other exception, a broken promise about what it returns, a
// sanitizer's report, a hang and a great appetite for memory are bugs.

namespace pitchlens::fuzz {

inline std::string_view bytesOf(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

/// A file in memory with this content, until the next call.
inline std::filesystem::path fileOf(const std::uint8_t* data, std::size_t size) {
    static const int descriptor = memfd_create("input", 0);
    if (ftruncate(descriptor, size) != 0 || pwrite(descriptor, data, size, 0) != static_cast<ssize_t>(size))
        std::abort();
    return "/proc/self/fd/" + std::to_string(descriptor);
}

inline void check(const Notes& notes) {
    assert(std::ranges::is_sorted(notes, {}, &Note::onset));
    for (const Note& note : notes) {
        assert(note.onset >= 0 && note.offset > note.onset && std::isfinite(note.offset));
        assert(std::isfinite(note.pitch) && note.velocity >= 0 && note.velocity <= 127);
        assert(note.confidence >= 0 && note.confidence <= 1);
        assert(std::ranges::all_of(note.bend, [](float bend) { return std::isfinite(bend); }));
    }
}

inline void check(const F0Track& track) {
    assert(std::ranges::is_sorted(track, {}, &F0Point::time));
    for (const F0Point& point : track) {
        assert(std::isfinite(point.time) && std::isfinite(point.frequency));
        assert(point.frequency > 0 || (point.frequency == 0 && !point.voiced));
    }
}

/// The elements that a tensor's shape calls for.
inline std::size_t elementCount(const std::vector<std::int64_t>& shape) {
    std::size_t count = 1;
    for (const std::int64_t extent : shape) {
        assert(extent >= 0);
        count *= extent;
    }
    return count;
}

/// Returns what libFuzzer expects of every input.
template <typename Action>
int allowingRefusal(const Action& action) try {
    action();
    return 0;
} catch (const Error&) {
    return 0;
}

} // namespace pitchlens::fuzz
