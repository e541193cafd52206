#include "evaluation/estimators.h"

#include "formats/note_files.h"
#include "inference/pitch_tracking.h"
#include "inference/transcription.h"
#include "support/error.h"
#include "support/files.h"

#include <fmt/format.h>

#include <map>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

using FilesByName = std::map<std::string, fs::path>;

/// The files with these endings, by their relative paths without them. An earlier ending wins.
FilesByName listFiles(const fs::path& folder, std::span<const std::string_view> endings) try {
    const std::vector<fs::path> paths(
        fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied), {});
    FilesByName files;
    for (const std::string_view ending : endings)
        for (const fs::path& path : paths)
            if (hasEnding(path, ending)) {
                const std::string name = path.lexically_relative(folder).generic_string();
                files.emplace(name.substr(0, name.size() - ending.size()), path);
            }
    return files;
} catch (const fs::filesystem_error& error) {
    throw Error(folder, "cannot be read: " + error.code().message());
}

/// The files that belong to tracks, by the tracks' names.
FilesByName assignFiles(const FilesByName& files, const Dataset& dataset) {
    std::map<fs::path, int> namesakes;
    for (const Track& track : dataset.tracks)
        ++namesakes[track.audio.stem()];

    FilesByName assigned;
    for (const Track& track : dataset.tracks) {
        std::vector<std::string> names = {
            track.name, track.audio.lexically_relative(dataset.folder).replace_extension().generic_string()};
        if (namesakes[track.audio.stem()] == 1)
            names.push_back(track.audio.stem().string());
        for (const std::string& name : names)
            if (const auto file = files.find(name); file != files.end())
                assigned.emplace(track.name, file->second);
    }
    return assigned;
}

/// Reads each track's file with `read`. Empty if no track has a file with one of the endings.
template <typename Labels>
std::function<Labels(const Track&, const Job&)>
fileReader(const fs::path& folder, const Dataset& dataset, const std::vector<std::string_view>& endings,
           const std::function<Labels(const fs::path&)>& read) {
    const FilesByName files = assignFiles(listFiles(folder, endings), dataset);
    if (files.empty())
        return {};
    const std::string usualEnding =
        files.begin()->second.extension() == ".mid" ? ".mid" : std::string(endings[0]);
    return [=](const Track& track, const Job&) {
        const auto file = files.find(track.name);
        if (file == files.end())
            throw Error(folder / (track.name + usualEnding), "the estimate is missing");
        return read(file->second);
    };
}

} // namespace

Estimator modelEstimator(const std::string& name, const std::shared_ptr<const NoteModel>& model,
                         const Thresholds& thresholds) {
    return {.name = name,
            .settings = {{"model", name},
                         {"fingerprint", fmt::format("{:016x}", model->fingerprint())},
                         {"thresholds",
                          {{"onset", thresholds.onset},
                           {"sounding", thresholds.sounding},
                           {"shortest_note", thresholds.shortestNote}}}},
            .readsAudio = true,
            .notes = [model, thresholds](const Track& track, const Job& job) {
                return transcribe(track.audio, *model, track.channel, thresholds, job).notes;
            }};
}

Estimator f0Estimator(const std::string& name, const std::shared_ptr<const F0Model>& model,
                      const F0Options& options) {
    return {.name = name,
            .settings = {{"model", name},
                         {"fingerprint", fmt::format("{:016x}", model->fingerprint())},
                         {"thresholds", {{"voicing", options.voicing}, {"smooth", options.smooth}}}},
            .readsAudio = true,
            .notes =
                [model, options](const Track& track, const Job& job) {
                    return transcribeSolo(track.audio, *model, track.channel, options, job).notes;
                },
            .f0 =
                [model, options](const Track& track, const Job& job) {
                    return PitchTracking(track.audio, *model, track.channel).curve(options, job);
                }};
}

Estimator folderEstimator(const fs::path& folder, const Dataset& dataset, Pedal pedal) {
    const auto readAnyNotes = [pedal](const fs::path& path) { return readNotes(path, {}, pedal); };
    Estimator estimator{.name = folder.string(),
                        .settings = {{"estimates", fs::absolute(folder).lexically_normal()}},
                        .notes = fileReader<Notes>(folder, dataset,
                                                   {noteTableEnding, ".mid", ".midi", ".jams"}, readAnyNotes),
                        .f0 = fileReader<F0Track>(folder, dataset, {f0TableEnding},
                                                  [](const fs::path& path) { return readF0Table(path); })};
    if (!estimator.notes && !estimator.f0)
        throw Error(
            folder,
            fmt::format("holds no estimate of any track, such as {0}.notes.csv, {0}.mid or {0}.f0.csv",
                        dataset.tracks.empty() ? "NAME" : dataset.tracks.front().name));
    return estimator;
}

} // namespace pitchlens
