#include "project/project_file.h"
#include "support/files.h"

#include <fmt/compile.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

namespace pitchlens {
namespace {

std::string textOf(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

double rounded(double value) {
    return std::round(value * 1e6) / 1e6;
}

Json jsonOf(std::optional<Range> range) {
    return range ? Json::array({rounded(range->from), rounded(range->to)}) : Json();
}

// Notes and points are so many that they are written directly.

std::string textOf(const Note& note) {
    std::string text = fmt::format(FMT_COMPILE("{{\"onset\":{},\"offset\":{},\"pitch\":{}"),
                                   rounded(note.onset), rounded(note.offset), rounded(note.pitch));
    const auto out = std::back_inserter(text);
    if (note.velocity > 0)
        fmt::format_to(out, FMT_COMPILE(",\"velocity\":{}"), note.velocity);
    if (note.confidence != 1)
        fmt::format_to(out, FMT_COMPILE(",\"confidence\":{}"), note.confidence);
    if (note.part > 0)
        fmt::format_to(out, ",\"part\":{}", note.part);
    if (!note.label.empty())
        text += ",\"label\":" + textOf(Json(note.label));
    for (const char* before = ",\"bend\":["; const float semitones : note.bend)
        (text += std::exchange(before, ",")) += fmt::format_int(std::lround(100 * semitones)).c_str();
    return text + (note.bend.empty() ? "}" : "]}");
}

std::string textOf(const F0Point& point) {
    return fmt::format(FMT_COMPILE("[{},{},{},{:d}]"), rounded(point.time),
                       std::round(point.frequency * 1e4) / 1e4, std::round(point.confidence * 1e3) / 1e3,
                       point.voiced);
}

template <typename Items, typename Write>
std::string listOf(const Items& items, const Write& write) {
    std::string text = "[";
    for (const char* before = "\n    "; const auto& item : items)
        (text += std::exchange(before, ",\n    ")) += write(item);
    return text + "]";
}

template <typename Item>
std::string listOf(const std::vector<Item>& items) {
    return listOf(items, [](const Item& item) { return textOf(item); });
}

Json audioOf(const Project& project, const fs::path& file) {
    const fs::path audio = fs::absolute(project.audio).lexically_normal();
    const fs::path folder = fs::absolute(file).lexically_normal().parent_path();
    std::error_code gone;
    const std::uintmax_t bytes = fs::file_size(audio, gone);
    return {{"relative", audio.lexically_relative(folder).generic_string()},
            {"absolute", audio.generic_string()},
            {"bytes", gone ? project.audioBytes : bytes},
            {"duration", rounded(project.duration)},
            {"channel", project.channel ? Json(*project.channel + 1) : Json()}};
}

Json jsonOf(const ModelSettings& analysis) {
    Json json{{"model", analysis.model},
              {"curve_model", analysis.curveModel},
              {"solo", analysis.isSolo},
              {"complete", analysis.isComplete}};
    if (const auto& given = analysis.thresholds)
        json["thresholds"] = {{"onset", rounded(given->onset)},
                              {"sounding", rounded(given->sounding)},
                              {"shortest_note", rounded(given->shortestNote)}};
    if (const auto& given = analysis.curveOptions)
        json["curve_options"] = {{"voicing", rounded(given->voicing)}, {"smooth", given->smooth}};
    return json;
}

Json jsonOf(const View& view) {
    return {{"time", jsonOf(view.time)},    {"pitch", jsonOf(view.pitch)},
            {"stacked", view.isStacked},    {"spectrogram", view.showsSpectrogram},
            {"notes", view.showsNotes},     {"colours", view.colours},
            {"contrast", view.dynamicRange}};
}

} // namespace

void writeProject(const fs::path& path, const Project& project) {
    const Marks& marks = project.corrections.marks;
    streamFile(path, [&](const ByteSink& write) {
        const char* before = "{\n";
        const auto field = [&](std::string_view name, const std::string& value) {
            write(fmt::format("{}  \"{}\": ", std::exchange(before, ",\n"), name));
            write(value);
        };
        field("format", "\"pitchlens project\"");
        field("version", std::to_string(projectVersion));
        field("audio", textOf(audioOf(project, path)));
        field("analysis", textOf(jsonOf(project.analysis)));
        field("view", textOf(jsonOf(project.view)));
        field("tuning", textOf(marks.tuning ? Json(*marks.tuning) : Json()));
        field(
            "scale",
            textOf({{"name", marks.scale.name}, {"tonic", marks.scale.tonic}, {"cents", marks.scale.cents}}));
        field("parts", listOf(marks.parts, [](const NamedPart& part) {
                  return textOf({{"name", part.name}, {"program", part.program}});
              }));
        field("sections", listOf(marks.sections, [](const Section& section) {
                  return textOf({{"time", jsonOf(section.time)}, {"name", section.name}});
              }));
        field("metre", textOf(Json(marks.beats.metre.text())));
        field("downbeat", std::to_string(marks.beats.downbeat));
        field("beats", fmt::format("[{:.6f}]", fmt::join(marks.beats.times, ", ")));
        field("checked", listOf(marks.checked, [](Range passage) { return textOf(jsonOf(passage)); }));
        field("corrected_notes", listOf(project.corrections.notes));
        field("removed_notes", listOf(project.corrections.removed));
        field("retakes", listOf(marks.retakes, [](const Retake& retake) {
                  return fmt::format(R"({{"time":{},"notes":{}}})", textOf(jsonOf(retake.time)),
                                     listOf(*retake.notes));
              }));
        field("curve_patches",
              listOf(marks.curvePatches, [](const CurvePatch& patch) { return listOf(*patch); }));
        field("found_notes", listOf(*project.foundNotes));
        field("found_curve", listOf(*project.foundCurve));
        write("\n}\n");
    });
}

} // namespace pitchlens
