#pragma once

#include "audio/mono_reader.h"
#include "datasets/manifest.h"
#include "formats/label_tables.h"
#include "formats/midi.h"

#include <functional>

namespace pitchlens {

enum class Split { Train, Validation, Test };

/// "train", "validation" or "test".
std::string_view splitName(Split split);

/// Reads those names, or "all" for nothing. Throws Error for anything else.
std::optional<Split> parseSplit(std::string_view name);

struct DatasetOptions {
    std::optional<Split> split;     ///< keeps only these tracks
    std::optional<Channel> channel; ///< overrides the layout's choice
    Columns columns;                ///< of label tables that do not tell their own
    Pedal pedal = Pedal::Applied;
    std::uint64_t splitSeed = 0; ///< of the split, where the dataset has no official one
};

/// A recording and the way to its labels. A plain value: it outlives its dataset.
struct Track {
    std::string name; ///< unique in the dataset; a relative path without an ending, such as "bach/bwv846"
    std::filesystem::path audio;
    Channel channel;
    Split split = Split::Train;
    std::string group; ///< its performer or piece; a seeded split keeps each group on one side

    /// Each is empty if the track has no such labels. They read their files at every call, from any thread,
    /// and throw Error for a bad one. Notes come sorted.
    std::function<Notes()> loadNotes;
    std::function<F0Track()> loadF0;

    std::vector<std::filesystem::path> labelFiles; ///< what those two read
    bool hasUnisons = false; ///< its notes are merged from parts, which may well play the same note

    bool isLabelled() const { return loadNotes || loadF0; }
};

/// Something wrong with one file, which does not stop the rest from being used.
struct Problem {
    enum class Kind { Missing, Unreadable, PastTheEnd, Doubled, ShiftedInTime, ShiftedInPitch };

    Kind kind = Kind::Missing;
    std::string message; ///< one line that names the file and the cause
};

struct Dataset {
    std::filesystem::path folder;
    std::string layout; ///< "GuitarSet", "MAESTRO", ..., "plain folder" or "unlabelled audio"
    Manifest manifest;
    bool hasOfficialSplit = false;
    std::vector<Track> tracks;     ///< sorted by name; each one's audio file exists
    std::vector<Problem> problems; ///< those that show without opening audio or labels

    bool isModelLabelled() const { return manifest.origin == LabelOrigin::Model; }
};

/// Recognises a folder's layout and lists its tracks, without reading audio or labels. A small dataset may
/// have no track in some split. Throws Error if the folder is missing or holds nothing to use.
Dataset openDataset(const std::filesystem::path& folder, const DatasetOptions& options = {});

} // namespace pitchlens
