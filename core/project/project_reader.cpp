#include "formats/label_limits.h"
#include "music/tuning.h"
#include "project/project_file.h"
#include "support/files.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace fs = std::filesystem;
using nlohmann::json;

namespace pitchlens {
namespace {

constexpr std::uintmax_t largestProject = 256 << 20; // bytes
constexpr int mostPassages = 20'000;
constexpr Range times{0, latestLabel};
constexpr Range probabilities{0, 1};

double numberIn(const json& value, Range allowed, std::string_view name) {
    const double number = value.get<double>();
    if (!allowed.contains(number))
        throw Error(
            fmt::format("the {} {:g} is not between {:g} and {:g}", name, number, allowed.from, allowed.to));
    return number;
}

double fieldIn(const json& object, const char* name, Range allowed, std::optional<double> fallback = {}) {
    return fallback && !object.contains(name) ? *fallback : numberIn(object.at(name), allowed, name);
}

const json::array_t& listIn(const json& value) {
    return value.get_ref<const json::array_t&>();
}

Range rangeOf(const json& pair, Range allowed = times) {
    return Range::between(numberIn(pair.at(0), allowed, "start"), numberIn(pair.at(1), allowed, "end"));
}

Notes notesOf(const json& list, const Marks& marks, bool areCorrected = false) {
    Notes notes;
    for (const json& item : listIn(list)) {
        Note note{.onset = item.at("onset"),
                  .offset = item.at("offset"),
                  .pitch = item.at("pitch"),
                  .velocity = static_cast<int>(fieldIn(item, "velocity", {0, 127}, 0)),
                  .confidence = static_cast<float>(fieldIn(item, "confidence", probabilities, 1)),
                  .part = static_cast<int>(fieldIn(item, "part", {0, marks.parts.size() - 1.0}, 0)),
                  .isCorrected = areCorrected,
                  .label = item.value("label", "")};
        if (item.contains("bend"))
            for (const json& cents : listIn(item["bend"]))
                note.bend.push_back(numberIn(cents, {-12700, 12700}, "bend") / 100);
        addNote(notes, std::move(note));
    }
    sortNotes(notes);
    return notes;
}

std::shared_ptr<const F0Track> curveOf(const json& list) {
    F0Track curve;
    for (const json& item : listIn(list)) {
        F0Point point = makeF0Point(item.at(0), item.at(1));
        point.confidence = numberIn(item.at(2), probabilities, "confidence");
        point.voiced = point.voiced && item.at(3) == 1;
        if (!curve.empty() && point.time <= curve.back().time)
            throw Error("the times of a pitch curve do not rise");
        curve.push_back(point);
    }
    return std::make_shared<F0Track>(std::move(curve));
}

Beats beatsOf(const json& file) {
    Beats beats{.metre = parseMetre(file.at("metre").get<std::string>()),
                .downbeat = static_cast<int>(fieldIn(file, "downbeat", {-1e9, 1e9}))};
    for (const json& time : listIn(file.at("beats"))) {
        beats.times.push_back(numberIn(time, times, "beat"));
        if (beats.hasTempo() && beats.times.back() - beats.times.end()[-2] < Beats::closest / 2)
            throw Error(fmt::format("the beat at {:g} s is too close to the one before", beats.times.back()));
    }
    return beats;
}

Marks marksOf(const json& file) {
    for (const char* name : {"sections", "checked", "retakes", "curve_patches"})
        numberIn(file.at(name).size(), {0, mostPassages}, std::string("number of ") + name);
    Marks marks;
    if (!file.at("tuning").is_null())
        marks.tuning =
            fieldIn(file, "tuning",
                    {tuningOfConcertPitch(concertPitches.from), tuningOfConcertPitch(concertPitches.to)});
    marks.parts.clear();
    for (const json& part : listIn(file.at("parts")))
        marks.parts.push_back({part.at("name"), static_cast<int>(fieldIn(part, "program", {0, 127}))});
    numberIn(marks.parts.size(), {1, NamedPart::most}, "number of parts");
    for (const json& section : listIn(file.at("sections")))
        marks.sections.push_back({rangeOf(section.at("time")), section.at("name")});
    std::ranges::stable_sort(marks.sections, {}, [](const Section& section) { return section.time.from; });
    marks.beats = beatsOf(file);
    for (const json& passage : listIn(file.at("checked")))
        marks.setChecked(rangeOf(passage), true);
    for (const json& retake : listIn(file.at("retakes"))) {
        Notes notes = notesOf(retake.at("notes"), marks);
        Range time = rangeOf(retake.at("time"));
        if (!notes.empty())
            time = time.joined({notes.front().onset, notes.back().onset});
        marks.retakes.push_back({time, std::make_shared<Notes>(std::move(notes))});
    }
    for (const json& patch : listIn(file.at("curve_patches")))
        if (!patch.empty())
            marks.curvePatches.push_back(curveOf(patch));
    const json& scale = file.at("scale");
    marks.scale = {scale.at("name"), static_cast<int>(fieldIn(scale, "tonic", {0, 11})), scale.at("cents")};
    checkScale(marks.scale);
    return marks;
}

ModelSettings analysisOf(const json& object) {
    constexpr Range thresholds{Thresholds::lowestProbability, Thresholds::highestProbability};
    ModelSettings analysis{.model = object.at("model"),
                           .curveModel = object.at("curve_model"),
                           .isSolo = object.at("solo"),
                           .isComplete = object.at("complete")};
    if (const auto given = object.find("thresholds"); given != object.end())
        analysis.thresholds = {fieldIn(*given, "onset", thresholds), fieldIn(*given, "sounding", thresholds),
                               fieldIn(*given, "shortest_note", {0, 5})};
    if (const auto given = object.find("curve_options"); given != object.end())
        analysis.curveOptions = {fieldIn(*given, "voicing", thresholds), given->at("smooth")};
    return analysis;
}

View viewOf(const json& object) {
    const auto optionalRange = [&](const char* name, Range allowed) {
        return object.at(name).is_null() ? std::nullopt : std::optional(rangeOf(object[name], allowed));
    };
    return {optionalRange("time", times),
            optionalRange("pitch", {0, highestPitch}),
            object.at("stacked"),
            object.at("spectrogram"),
            object.at("notes"),
            object.at("colours"),
            fieldIn(object, "contrast", {10, 150})};
}

void findAudio(Project& project, const json& audio, const fs::path& file) {
    const fs::path folder = fs::absolute(file).parent_path();
    project.audio = audio.at("absolute").get<std::string>();
    for (const fs::path& place : {(folder / audio.at("relative").get<std::string>()).lexically_normal(),
                                  project.audio, folder / project.audio.filename()})
        if (isRecordingOf(place, project)) {
            project.audio = place;
            return;
        }
}

Project projectOf(const json& file, const fs::path& path) {
    if (!file.is_object() || !file.contains("format") || file["format"] != "pitchlens project")
        throw Error("it is not a Pitchlens project");
    if (fieldIn(file, "version", {1, 1e9}) > projectVersion)
        throw Error("it was saved by a newer Pitchlens, which is needed to open it");
    const json& audio = file.at("audio");
    const Marks marks = marksOf(file);
    Project project{.duration = fieldIn(audio, "duration", times),
                    .channel = audio.at("channel").is_null()
                                   ? Channel()
                                   : Channel(fieldIn(audio, "channel", {1, 1024}) - 1),
                    .analysis = analysisOf(file.at("analysis")),
                    .foundNotes = std::make_shared<Notes>(notesOf(file.at("found_notes"), marks)),
                    .foundCurve = curveOf(file.at("found_curve")),
                    .corrections = {notesOf(file.at("corrected_notes"), marks, true),
                                    notesOf(file.at("removed_notes"), marks), marks},
                    .view = viewOf(file.at("view")),
                    .audioBytes = audio.at("bytes")};
    findAudio(project, audio, path);
    return project;
}

} // namespace

Project readProject(const fs::path& path) {
    const std::string text = readFile(path, largestProject);
    return namingFile(path, [&] {
        try {
            return projectOf(json::parse(text), path);
        } catch (const json::exception& error) {
            throw Error("the project is damaged: " + causeOf(error));
        }
    });
}

Project readProjectWithAudio(const fs::path& path) {
    Project project = readProject(path);
    if (!isRecordingOf(project.audio, project))
        throw Error(path, fmt::format("its recording is missing or has another length; put {} beside it",
                                      project.audio.filename().string()));
    return project;
}

bool isRecordingOf(const fs::path& audio, const Project& project) try {
    constexpr double slack = 0.2; // seconds
    return fs::file_size(audio) == project.audioBytes ||
           std::abs(openAudio(audio)->info().seconds() - project.duration) <= slack;
} catch (const std::runtime_error&) {
    return false;
}

} // namespace pitchlens
