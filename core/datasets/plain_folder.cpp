#include "datasets/layouts.h"
#include "formats/jams.h"
#include "support/error.h"
#include "support/files.h"
#include "support/parallel.h"

#include <algorithm>
#include <array>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

// Each in order of preference.
constexpr std::array noteEndings{".notes.csv", ".notes.tsv", ".notes.txt", ".mid", ".midi"};
constexpr std::array f0Endings{".f0.csv", ".f0.tsv", ".f0.txt"};
constexpr std::array undecidedEndings{".jams", ".csv", ".tsv", ".txt"};

std::optional<fs::path> firstFile(const LayoutFolder& folder, const Track& track,
                                  std::span<const char* const> endings) {
    for (const char* ending : endings)
        if (auto file = folder.find({.ending = ending}, track.name))
            return file;
    return std::nullopt;
}

/// Looks into a file whose name does not say what it holds, and uses it for what the track still lacks.
void useUndecidedFile(Track& track, const fs::path& file, const DatasetOptions& options) {
    const bool isCurve = hasEnding(file, ".jams")
                             ? holdsOnlyF0(file)
                             : std::holds_alternative<F0Track>(readLabelTable(file, options.columns));
    if (isCurve && !track.loadF0)
        useF0File(track, file, options.columns);
    if (!isCurve && !track.loadNotes)
        useNoteFile(track, file, options);
}

/// Returns why a file beside the audio could not be used, if that leaves the track without labels.
std::string findLabels(Track& track, const LayoutFolder& folder) {
    useNoteFile(track, firstFile(folder, track, noteEndings), folder.options());
    useF0File(track, firstFile(folder, track, f0Endings), folder.options().columns);
    std::string failure;
    for (const char* ending : undecidedEndings) {
        const auto file = folder.find({.ending = ending}, track.name);
        try {
            if (file && !(track.loadNotes && track.loadF0))
                useUndecidedFile(track, *file, folder.options());
        } catch (const Error& error) {
            if (failure.empty())
                failure = error.what();
        }
    }
    return track.labelFiles.empty() ? failure : "";
}

void addAudioFiles(LayoutFolder& folder) {
    for (const std::string& name : folder.names({TrackPlace{}})) {
        const std::vector<fs::path> files = folder.findAll({}, name);
        folder.tracks.push_back({.name = name, .audio = files.front()});
        for (const fs::path& other : std::span(files).subspan(1))
            folder.report(Problem::Kind::Doubled, other,
                          "left out in favour of " + files.front().filename().string());
    }
}

void reportLabelsWithoutAudio(LayoutFolder& folder) {
    const auto check = [&folder](const char* ending) {
        const TrackPlace labels{.ending = ending};
        for (const std::string& name : folder.names({labels}))
            if (!folder.find({}, name))
                folder.report(Problem::Kind::Missing, *folder.find(labels, name),
                              "no audio file of that name is beside it");
    };
    std::ranges::for_each(noteEndings, check);
    std::ranges::for_each(f0Endings, check);
    check(".jams");
}

/// Folders named after splits give the split. Other folders stand for performers or pieces, if there are
/// enough for one in each split.
void groupByFolder(LayoutFolder& folder) {
    std::set<std::string> groups;
    for (Track& track : folder.tracks) {
        const fs::path parent = fs::path(track.name).parent_path();
        if (const auto split = parent.empty() ? std::nullopt : splitOfFolder(parent.begin()->string())) {
            track.split = *split;
            folder.hasOfficialSplit = true;
        }
        track.group = splitOfFolder(parent.string()) ? "" : parent.string();
        groups.insert(track.group);
    }
    if (groups.size() < 3)
        for (Track& track : folder.tracks)
            track.group.clear();
}

} // namespace

void readPlainFolder(LayoutFolder& folder) {
    addAudioFiles(folder);
    std::vector<std::string> failures(folder.tracks.size());
    parallelFor(failures.size(),
                [&](std::size_t index) { failures[index] = findLabels(folder.tracks[index], folder); });

    const bool isLabelled = std::ranges::any_of(folder.tracks, &Track::isLabelled);
    for (std::size_t index = 0; index < failures.size(); ++index) {
        if (!failures[index].empty())
            folder.problems.push_back({Problem::Kind::Unreadable, failures[index]});
        else if (isLabelled && !folder.tracks[index].isLabelled())
            folder.report(Problem::Kind::Missing, folder.tracks[index].audio, "no labels are beside it");
    }
    reportLabelsWithoutAudio(folder);
    groupByFolder(folder);
}

void readGtzan(LayoutFolder& folder) {
    readPlainFolder(folder);
    for (Track& track : folder.tracks)
        track.group.clear(); // its folders are genres, which every split should have
}

} // namespace pitchlens
