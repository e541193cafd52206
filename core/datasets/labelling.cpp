#include "datasets/labelling.h"

#include "audio/audio_writer.h"
#include "inference/transcription.h"
#include "support/error.h"
#include "support/files.h"
#include "support/parallel.h"

#include <fmt/ranges.h>

#include <atomic>
#include <set>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

bool isWithin(const fs::path& inner, const fs::path& outer) {
    const fs::path route = fs::weakly_canonical(fs::absolute(inner)).lexically_relative(fs::canonical(outer));
    return *route.begin() != "..";
}

Manifest describe(const Dataset& source, const NoteModel& model, const LabellingRequest& request) {
    std::set<int> channels;
    for (const Track& track : source.tracks)
        if (track.channel)
            channels.insert(*track.channel + 1);
    const std::string channelNote =
        channels.empty() ? "" : fmt::format(", channel {}", fmt::join(channels, ", "));
    const auto& [onset, sounding, shortestNote] = request.thresholds;
    return {.origin = LabelOrigin::Model,
            .model = request.modelName,
            .sources = {fs::canonical(source.folder).string() + channelNote},
            .settings =
                fmt::format("model {:016x}, onset threshold {}, sounding threshold {}, shortest note {} s",
                            model.fingerprint(), onset, sounding, shortestNote)};
}

void removeLabels(const fs::path& folder) {
    const std::vector<fs::path> paths(fs::recursive_directory_iterator(folder), {});
    for (const fs::path& path : paths)
        if (hasEnding(path, noteTableEnding))
            fs::remove(path);
}

void prepareFolder(const Manifest& wanted, const LabellingRequest& request) {
    const fs::path& folder = request.folder;
    if (!fs::exists(folder) || (fs::is_directory(folder) && fs::is_empty(folder)))
        return writeManifest(folder, wanted);

    const std::optional<Manifest> earlier = fs::is_directory(folder) ? readManifest(folder) : std::nullopt;
    if (!earlier || earlier->origin != LabelOrigin::Model)
        throw Error(folder, "holds something other than a model's labels; choose a new folder");
    if (earlier->sources != wanted.sources)
        throw Error(folder, fmt::format("holds the labels of other recordings ({}); choose a new folder",
                                        fmt::join(earlier->sources, "; ")));
    if (request.startAgain) {
        removeLabels(folder); // first, so that no interruption leaves old labels under a new description
        writeManifest(folder, wanted);
    } else if (earlier->settings != wanted.settings) {
        throw Error(folder,
                    fmt::format("was labelled by {} ({}), not by {} ({}); choose a new folder, or --force to "
                                "discard its labels",
                                earlier->model, earlier->settings, wanted.model, wanted.settings));
    }
}

fs::path labelFile(const fs::path& folder, const Track& track) {
    return folder / (track.name + std::string(noteTableEnding));
}

/// A plain dataset is heard with its channels mixed, so labels of one channel need a copy of just that.
void placeAudio(const fs::path& folder, const Track& track) {
    const fs::path place =
        folder / (track.name + (track.channel ? ".wav" : track.audio.extension().string()));
    if (fs::exists(fs::symlink_status(place)))
        return;
    if (track.channel) {
        const int rate = openAudio(track.audio)->info().rate;
        writeAudio(place, readMono(track.audio, rate, track.channel), rate);
    } else {
        fs::create_directories(place.parent_path());
        fs::create_symlink(fs::canonical(track.audio), place);
    }
}

} // namespace

LabellingResult labelDataset(const Dataset& source, const NoteModel& model, const LabellingRequest& request,
                             const Job& job) try {
    if (source.tracks.empty())
        throw Error(source.folder, "has no track in that split");
    if (isWithin(request.folder, source.folder) ||
        (fs::exists(request.folder) && isWithin(source.folder, request.folder)))
        throw Error(request.folder, "overlaps the folder of the recordings; choose one beside it");
    prepareFolder(describe(source, model, request), request);

    std::vector<const Track*> pending;
    for (const Track& track : source.tracks)
        if (!fs::exists(labelFile(request.folder, track)))
            pending.push_back(&track);

    std::atomic<std::size_t> failed = 0;
    parallelSteps(pending.size(), job, [&](std::size_t index, const Job& step) {
        const Track& track = *pending[index];
        Notes notes;
        try {
            notes = transcribe(track.audio, model, track.channel, request.thresholds, step).notes;
        } catch (const Error& error) {
            ++failed;
            return job.warn(fmt::format("{}; it is left out", error.what()));
        }
        placeAudio(request.folder, track);
        writeNoteTable(labelFile(request.folder, track), notes); // last: it marks the track as done
    });
    return {
        .labelled = pending.size() - failed, .kept = source.tracks.size() - pending.size(), .failed = failed};
} catch (const fs::filesystem_error& error) {
    throw Error(request.folder, "cannot be written: " + error.code().message());
}

} // namespace pitchlens
