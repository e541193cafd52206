#pragma once

#include "datasets/dataset.h"

#include <set>

namespace pitchlens {

/// Where a layout keeps one kind of file: at PREFIX + a track's name + SUFFIX + ENDING.
struct TrackPlace {
    std::string prefix;
    std::string suffix;
    std::string ending; ///< in lower case with the dot; empty for any kind of audio

    std::string stem(const std::string& name) const { return prefix + name + suffix; }
};

/// The files under one dataset's root, and the tracks that its layout makes of them.
class LayoutFolder {
public:
    /// `files` are relative to `root` and sorted.
    LayoutFolder(std::filesystem::path root, std::vector<std::string> files, DatasetOptions options);

    const std::filesystem::path& root() const { return m_root; }
    const std::vector<std::string>& files() const { return m_files; }
    const DatasetOptions& options() const { return m_options; }

    /// The names that have a file at any of the places.
    std::set<std::string> names(std::initializer_list<TrackPlace> places) const;

    /// Endings match in any letter case. Of several audio files, lossless ones come first.
    std::vector<std::filesystem::path> findAll(const TrackPlace& place, const std::string& name) const;
    std::optional<std::filesystem::path> find(const TrackPlace& place, const std::string& name) const;

    /// As find(), and reports a missing file as a problem.
    std::optional<std::filesystem::path> expect(const TrackPlace& place, const std::string& name);

    /// The new track, until the next is added; or null and a problem if its audio is missing.
    Track* addTrack(const TrackPlace& audio, const std::string& name);

    void report(Problem::Kind kind, const std::filesystem::path& file, const std::string& cause);

    std::vector<Track> tracks;
    std::vector<Problem> problems;
    bool hasOfficialSplit = false; ///< the layout has set each track's split

private:
    std::filesystem::path m_root;
    std::vector<std::string> m_files;
    DatasetOptions m_options;
};

/// Has the track read its notes from a MIDI file, JAMS file or table, if there is one.
void useNoteFile(Track& track, const std::optional<std::filesystem::path>& file,
                 const DatasetOptions& options);

/// Has the track read its pitch curve from a JAMS file or table, if there is one.
void useF0File(Track& track, const std::optional<std::filesystem::path>& file, const Columns& columns);

/// The split that a folder of this name holds, if any.
std::optional<Split> splitOfFolder(std::string_view name);

} // namespace pitchlens
