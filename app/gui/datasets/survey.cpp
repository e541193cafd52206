#include "datasets/survey.h"

#include "path_text.h"

#include "formats/table.h"

#include <map>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

constexpr std::size_t sampleRows = 5;
constexpr std::size_t sampleColumns = 8;

/// The file that the message begins with. Its name may have colons of its own.
fs::path fileOf(const Problem& problem) {
    const std::string& text = problem.message;
    std::error_code ignored;
    for (auto end = text.find(": "); end != std::string::npos; end = text.find(": ", end + 1))
        if (fs::is_regular_file(text.substr(0, end), ignored))
            return text.substr(0, end);
    return text.substr(0, text.find(": "));
}

/// `reports` are the tracks', or empty.
std::vector<SurveyRow> makeRows(const Dataset& dataset, std::vector<TrackReport> reports) {
    reports.resize(dataset.tracks.size());
    std::vector<SurveyRow> rows;
    std::map<fs::path, std::size_t> rowOfStem;
    for (const Track& track : dataset.tracks) {
        rowOfStem[fs::path(track.audio).replace_extension()] = rows.size();
        rows.push_back({QString::fromStdString(track.name), &track, std::move(reports[rows.size()])});
    }
    for (const Problem& problem : dataset.problems) {
        const fs::path file = fileOf(problem);
        fs::path stem = file;
        while (stem.has_extension() && !rowOfStem.contains(stem))
            stem.replace_extension();
        if (const auto found = rowOfStem.find(stem); found != rowOfStem.end())
            rows[found->second].report.problems.push_back(problem);
        else
            rows.push_back({.name = pathText(file.lexically_proximate(dataset.folder)),
                            .report = {.problems = {problem}}});
    }
    return rows;
}

QList<QStringList> firstRowsOf(const Table& table) {
    QList<QStringList> rows(std::min(table.rowCount(), sampleRows));
    for (qsizetype row = 0; row < rows.size(); ++row)
        for (std::size_t column = 0; column < std::min(table.cellCount(row), sampleColumns); ++column)
            rows[row] << QString::fromUtf8(table.cell(row, column));
    return rows;
}

/// The readers' message for such a table asks for the option that settles it.
QList<QStringList> findUnclearTable(std::span<const SurveyRow> rows) {
    for (const SurveyRow& row : rows)
        for (const Problem& problem : row.report.problems)
            if (problem.message.find("give --columns") != std::string::npos)
                return firstRowsOf(Table(fileOf(problem)));
    return {};
}

SurveyPointer withReports(Survey survey, std::vector<TrackReport> reports) {
    survey.rows = makeRows(*survey.dataset, std::move(reports));
    survey.unclearTable = findUnclearTable(survey.rows);
    return std::make_shared<const Survey>(std::move(survey));
}

} // namespace

SurveyPointer beginSurvey(const DatasetEntry& entry) {
    return withReports(
        {.entry = entry, .dataset = std::make_shared<Dataset>(openDataset(entry.path(), entry.options()))},
        {});
}

SurveyPointer deepenSurvey(const Survey& survey, const Job& job) {
    const std::vector<Track>& tracks = survey.dataset->tracks;
    Survey next = survey;
    if (survey.depth) {
        next.depth = CheckDepth::Sound;
        return withReports(std::move(next), checkTracks(tracks, CheckDepth::Sound, job));
    }
    next.depth = CheckDepth::Labels;
    next.statistics = measureLabels(tracks, job.step(0, 2));
    return withReports(std::move(next), checkTracks(tracks, CheckDepth::Labels, job.step(1, 2)));
}

RecordingRequest requestFor(const Dataset& dataset, const Track& track) {
    RecordingRequest request{.file = track.audio, .channel = track.channel};
    if (track.isLabelled())
        request.reference = {dataset.isModelLabelled() ? QObject::tr("Model-labelled notes")
                             : track.loadNotes         ? QObject::tr("The dataset's labels")
                                                       : QObject::tr("The pitch curve as notes"),
                             labelsAsNotes(track)};
    return request;
}

QString countedText(std::size_t count, const QString& noun) {
    return QString(count == 1 ? "%L1 %2" : "%L1 %2s").arg(count).arg(noun);
}

} // namespace pitchlens
