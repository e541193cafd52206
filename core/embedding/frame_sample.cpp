#include "embedding/frame_sample.h"

#include "music/pitch.h"
#include "support/csv.h"
#include "support/error.h"
#include "support/random.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <regex>

namespace pitchlens {
namespace {

constexpr double spacing = 0.025;        // seconds; no model's frames lie further apart
constexpr std::size_t shortestRun = 400; // moments of one track: a model hears whole stretches
constexpr std::size_t surplus = 3;       // moments to choose among, for each that is wanted
constexpr std::size_t fewestMoments = 10;

std::string instrumentOf(const Track& track, const Dataset& dataset) {
    static const std::map<std::string, std::string> ofLayouts = {{"GuitarSet", "guitar"},
                                                                 {"MAESTRO", "piano"},
                                                                 {"MAPS", "piano"},
                                                                 {"MIR-1K", "voice"},
                                                                 {"vocadito", "voice"}};
    if (const auto found = ofLayouts.find(dataset.layout); found != ofLayouts.end())
        return found->second;
    static const std::regex names(
        "(?:^|[^a-z])(piano|keyboard|organ|guitar|bassoon|bass|violin|viola|cello|flute|oboe|clarinet|"
        "saxophone|trumpet|horn|trombone|tuba|voice|choir|ensemble|band|solo|riff)(?![a-z])");
    for (std::string text : {track.name, dataset.folder.filename().string()}) {
        std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::tolower(letter); });
        if (std::smatch match; std::regex_search(text, match, names))
            return match[1];
    }
    return {};
}

std::vector<Moment> momentsOf(const Track& track, int number) {
    std::vector<Moment> moments(static_cast<std::size_t>(openAudio(track.audio)->info().seconds() / spacing));
    for (std::size_t index = 0; index < moments.size(); ++index)
        moments[index] = {number, index * spacing, track.isLabelled() ? std::optional(0) : std::nullopt};
    const auto mark = [&](double from, double to, double pitch) {
        const auto indexOf = [&](double time) {
            return static_cast<std::size_t>(std::clamp<double>(std::ceil(time / spacing), 0, moments.size()));
        };
        for (std::size_t index = indexOf(from); index < indexOf(to); ++index) {
            ++*moments[index].voices;
            moments[index].key = std::max(moments[index].key, std::optional(nearestKey(pitch)));
        }
    };
    if (track.loadNotes) {
        for (const Note& note : track.loadNotes())
            mark(note.onset, note.offset, note.pitch);
    } else if (track.loadF0) {
        const F0Track curve = track.loadF0();
        for (std::size_t point = 1; point + 1 < curve.size(); ++point)
            if (curve[point].voiced)
                mark((curve[point - 1].time + curve[point].time) / 2,
                     (curve[point].time + curve[point + 1].time) / 2, pitchFromHz(curve[point].frequency));
    }
    return moments;
}

void keepCommonestKeys(std::vector<Moment>& moments, std::size_t count) {
    std::map<int, std::size_t> tally;
    for (const Moment& moment : moments)
        if (moment.key)
            ++tally[*moment.key];
    while (tally.size() > count)
        tally.erase(std::ranges::min_element(tally, {}, [](const auto& entry) { return entry.second; }));
    std::erase_if(moments, [&](const Moment& moment) { return !moment.key || !tally.contains(*moment.key); });
}

} // namespace

FrameSample sampleFrames(const Dataset& dataset, const SampleOptions& options, const Job& job) {
    Random random(options.seed);
    std::vector<Track> tracks = dataset.tracks;
    random.shuffle(tracks);
    const std::size_t wanted = surplus * options.frames;

    FrameSample sample{.isModelLabelled = dataset.isModelLabelled()};
    std::vector<Moment>& moments = sample.moments;
    for (std::size_t index = 0; index < tracks.size() && moments.size() < wanted; ++index) {
        job.throwIfStopped();
        try {
            std::vector<Moment> own = momentsOf(tracks[index], static_cast<int>(sample.tracks.size()));
            std::erase_if(own,
                          [&](const Moment& moment) { return options.monophonic && moment.voices != 1; });
            const std::size_t share =
                std::max(shortestRun, (wanted - moments.size()) / (tracks.size() - index));
            const std::size_t run = tracks.size() == 1 ? own.size() : std::min(own.size(), share);
            std::copy_n(own.begin() + random.integer(0, own.size() - run), run, std::back_inserter(moments));
            sample.tracks.push_back(tracks[index]);
            sample.instruments.push_back(instrumentOf(tracks[index], dataset));
        } catch (const Error& error) {
            job.warn(error.what());
        }
    }
    if (options.pitches > 0)
        keepCommonestKeys(moments, options.pitches);
    if (moments.size() < fewestMoments)
        throw Error(dataset.folder,
                    fmt::format("has fewer than {} frames{}", fewestMoments,
                                options.monophonic    ? " in which the labels have exactly one note"
                                : options.pitches > 0 ? " with a labelled pitch"
                                                      : ""));
    random.shuffle(moments);
    moments.resize(std::min<std::size_t>(moments.size(), options.frames));
    std::ranges::sort(moments, {}, [](const Moment& moment) { return std::pair(moment.track, moment.time); });
    return sample;
}

std::string formatPoints(const FrameSample& sample, std::span<const Place> places) {
    const auto cell = [](std::optional<int> value) { return value ? std::to_string(*value) : ""; };
    std::string table = fmt::format("track,time,instrument,pitch,voices{}\n", places.empty() ? "" : ",x,y");
    for (std::size_t index = 0; index < sample.moments.size(); ++index) {
        const auto& [track, time, voices, key] = sample.moments[index];
        table += fmt::format("{},{:.3f},{},{},{}", csvText(sample.tracks[track].name), time,
                             sample.instruments[track], cell(key), cell(voices));
        table += places.empty() ? "\n" : fmt::format(",{},{}\n", places[index].x, places[index].y);
    }
    return table;
}

} // namespace pitchlens
