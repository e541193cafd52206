#pragma once

#include "synthesis/writing/harmony.h"

#include <filesystem>

namespace pitchlens::synthesis {

/// Performances to take excerpts from. Each folder that holds MIDI files is drawn equally often, however
/// many it holds. One whose music lies within a guitar's range counts as guitar music.
class MidiLibrary {
public:
    enum class Repertoire { Keyboard, Guitar };

    /// Searches below each folder. Throws Error if one has no MIDI file.
    explicit MidiLibrary(const std::vector<std::filesystem::path>& roots);

    bool has(Repertoire repertoire) const { return !foldersOf(repertoire).empty(); }

    /// Notes between `start` and `end` seconds, transposed, stretched in time and with new dynamics.
    Notes excerpt(Repertoire repertoire, double start, double end, Range range, Random& random) const;

private:
    using Folder = std::vector<std::filesystem::path>;

    const std::vector<Folder>& foldersOf(Repertoire repertoire) const {
        return repertoire == Repertoire::Guitar ? m_guitar : m_keyboard;
    }

    std::vector<Folder> m_keyboard;
    std::vector<Folder> m_guitar;
};

} // namespace pitchlens::synthesis
