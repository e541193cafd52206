#include "formats/jams.h"

#include "formats/label_limits.h"
#include "music/pitch.h"
#include "support/files.h"
#include "support/locations.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace fs = std::filesystem;
using nlohmann::json;

namespace pitchlens {
namespace {

struct Observation {
    double time = 0;
    double duration = 0;
    const json& value;
    float confidence = 1;
};

/// JAMS lets a confidence be anything; ours is a probability.
float probability(const json& confidence) {
    return confidence.is_number() ? std::clamp(confidence.get<double>(), 0.0, 1.0) : 1;
}

/// An annotation's data is a list of objects or, in dense namespaces, an object of lists.
void forEachObservation(const json& annotation, const std::function<void(const Observation&)>& take) {
    const json& data = annotation.at("data");
    const std::size_t count = data.is_object() ? data.at("time").size() : data.size();
    for (std::size_t index = 0; index < count; ++index) {
        const auto field = [&](const char* name) -> const json& {
            return data.is_object() ? data.at(name).at(index) : data.at(index).at(name);
        };
        const bool hasConfidence = (data.is_object() ? data : data.at(index)).contains("confidence");
        take({field("time").get<double>(), field("duration").get<double>(), field("value"),
              hasConfidence ? probability(field("confidence")) : 1});
    }
}

/// Hands `read` the annotations of the two namespaces, of which there must be some.
template <typename Reader>
auto readAnnotations(const fs::path& path, const std::string& kind, const std::string& otherKind,
                     const Reader& read) {
    const std::string text = readFile(path, largestLabelFile);
    return namingFile(path, [&] {
        try {
            const json document = json::parse(text);
            std::vector<const json*> annotations;
            for (const json& annotation : document.at("annotations"))
                if (annotation.at("namespace") == kind || annotation.at("namespace") == otherKind)
                    annotations.push_back(&annotation);
            if (annotations.empty())
                throw Error(fmt::format("it has no {} or {} annotation", kind, otherKind));
            return read(annotations);
        } catch (const json::exception& error) {
            throw Error("not valid JAMS: " + causeOf(error));
        }
    });
}

double rounded(double value) {
    return std::round(value * 1e6) / 1e6;
}

json observed(Range time, json value, double confidence = 1) {
    return {{"time", rounded(time.from)},
            {"duration", rounded(time.length())},
            {"value", std::move(value)},
            {"confidence", rounded(confidence)}};
}

} // namespace

Notes readJamsNotes(const fs::path& path) {
    return readAnnotations(path, "note_midi", "note_hz", [](const std::vector<const json*>& annotations) {
        Notes notes;
        for (const json* annotation : annotations) {
            const bool isHz = annotation->at("namespace") == "note_hz";
            forEachObservation(*annotation, [&](const Observation& seen) {
                const double value = seen.value.get<double>();
                addNote(notes, {.onset = seen.time,
                                .offset = seen.time + seen.duration,
                                .pitch = isHz ? pitchFromHz(value) : value,
                                .confidence = seen.confidence});
            });
        }
        sortNotes(notes);
        return notes;
    });
}

F0Track readJamsF0(const fs::path& path) {
    return readAnnotations(
        path, "pitch_contour", "pitch_hz", [](const std::vector<const json*>& annotations) {
            if (annotations.size() > 1)
                throw Error("it has several pitch curves, but a track has one");
            F0Track track;
            forEachObservation(*annotations.front(), [&](const Observation& seen) {
                const bool isContour = seen.value.is_object();
                F0Point point = makeF0Point(
                    seen.time, (isContour ? seen.value.at("frequency") : seen.value).get<double>());
                point.voiced = point.voiced && (!isContour || seen.value.value("voiced", true));
                point.confidence = seen.confidence;
                track.push_back(point);
            });
            completeF0Track(track);
            return track;
        });
}

bool holdsOnlyF0(const fs::path& path) {
    const std::string text = readFile(path, largestLabelFile);
    const auto mentions = [&](std::string_view name) { return text.find(name) != std::string::npos; };
    return !mentions("\"note_midi\"") && !mentions("\"note_hz\"") &&
           (mentions("\"pitch_contour\"") || mentions("\"pitch_hz\""));
}

void writeJams(const fs::path& path, const Notes& notes, double duration, const Markup& markup) {
    json annotations = json::array();
    const auto annotate = [&](const char* kind, json data, json sandbox = json::object()) {
        annotations.push_back(
            {{"namespace", kind},
             {"annotation_metadata", {{"annotation_tools", fmt::format("Pitchlens {}", productVersion())}}},
             {"time", 0},
             {"duration", duration},
             {"data", std::move(data)},
             {"sandbox", std::move(sandbox)}});
    };
    std::vector<json> parts(markup.parts.size(), json::array());
    json labels, beats, sections;
    for (const Note& note : notes) {
        parts[note.part].push_back(observed({note.onset, note.offset}, rounded(note.pitch), note.confidence));
        if (!note.label.empty())
            labels.push_back(observed({note.onset, note.offset}, note.label));
    }
    for (int beat = 0; beat < std::ssize(markup.beats.times); ++beat)
        if (const double time = markup.beats.times[beat]; time >= 0)
            beats.push_back(observed({time, time}, markup.beats.placeInBar(beat) + 1));
    for (const Section& section : markup.sections)
        sections.push_back(observed(section.time, section.name));

    for (std::size_t part = 0; part < parts.size(); ++part)
        annotate("note_midi", std::move(parts[part]), {{"part", markup.parts[part].name}});
    for (const auto& [kind, data] :
         {std::pair{"tag_open", &labels}, {"beat", &beats}, {"segment_open", &sections}})
        if (!data->empty())
            annotate(kind, std::move(*data));
    const json document{{"file_metadata", {{"duration", duration}, {"jams_version", "0.3.5"}}},
                        {"annotations", std::move(annotations)},
                        {"sandbox", json::object()}};
    writeFile(path, document.dump(1) + '\n');
}

} // namespace pitchlens
