#include "experiments/experiment_table.h"

#include "support/text.h"
#include "support/text_table.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace pitchlens {
namespace {

using Json = nlohmann::ordered_json;

std::string cellText(const std::vector<double>& values) {
    if (values.empty())
        return "–";
    const std::optional<double> deviation = deviationOf(values);
    return fmt::format("{:.1f}", 100 * meanOf(values)) +
           (deviation ? fmt::format(" ± {:.1f}", 100 * *deviation) : "");
}

std::string remarksOn(const ExperimentRow& row) {
    std::vector<std::string> remarks;
    if (row.isModelLabelled())
        remarks.emplace_back("model-labelled reference");
    if (row.failures() > 0)
        remarks.push_back(counted(row.failures(), "bad file"));
    return fmt::to_string(fmt::join(remarks, ", "));
}

/// Those that the file names, else the headline scores that some evaluation has.
std::vector<Measure> chooseScores(const Experiment& experiment, const std::vector<ExperimentRow>& rows) {
    std::vector<Measure> scores;
    std::ranges::transform(experiment.scores, std::back_inserter(scores), measureNamed);
    for (const Measure& measure : measures()) {
        const auto hasIt = [&](const ExperimentRow& row) { return !row.values(measure.key).empty(); };
        if (experiment.scores.empty() && measure.headline && std::ranges::any_of(rows, hasIt))
            scores.push_back(measure);
    }
    return scores;
}

} // namespace

std::vector<double> ExperimentRow::values(std::string_view key) const {
    std::vector<double> found;
    for (const ReportSummary& report : reports)
        if (const auto mean = report.means.find(key); mean != report.means.end())
            found.push_back(mean->second);
    return found;
}

std::size_t ExperimentRow::failures() const {
    return reports.empty() ? 0 : std::ranges::max_element(reports, {}, &ReportSummary::failures)->failures;
}

bool ExperimentRow::isModelLabelled() const {
    return std::ranges::any_of(reports, &ReportSummary::modelLabelled);
}

std::vector<std::vector<std::string>> ExperimentTable::cells() const {
    std::vector<std::vector<std::string>> lines = {axes};
    lines[0].insert(lines[0].end(), {"Evaluation", "Seeds"});
    for (const Measure& score : scores)
        lines[0].emplace_back(score.title);
    for (const ExperimentRow& row : rows) {
        auto& line = lines.emplace_back(row.planned.labels);
        line.push_back(row.planned.evaluation);
        line.push_back(fmt::format("{}/{}", row.reports.size(), row.planned.steps.size()));
        for (const Measure& score : scores)
            line.push_back(cellText(row.values(score.key)));
        line.push_back(remarksOn(row));
    }
    return lines;
}

std::string ExperimentTable::asText() const {
    return fmt::format("{}{}\nPer cent: mean ± standard deviation over seeds.\n",
                       title.empty() ? "" : printable(title) + "\n\n", formatTable(cells(), axes.size() + 1));
}

std::string ExperimentTable::asJson() const {
    Json json = {
        {"format", "pitchlens-experiment-table"}, {"version", 1}, {"title", title}, {"rows", Json::array()}};
    for (const ExperimentRow& row : rows) {
        Json entry = {{"grid", Json::object()},
                      {"evaluation", row.planned.evaluation},
                      {"seeds", row.planned.steps.size()},
                      {"seeds_done", row.reports.size()},
                      {"model_labelled", row.isModelLabelled()},
                      {"bad_files", row.failures()},
                      {"scores", Json::object()}};
        for (std::size_t axis = 0; axis < axes.size(); ++axis)
            entry["grid"][axes[axis]] = row.planned.labels[axis];
        for (const Measure& score : scores)
            if (const std::vector<double> values = row.values(score.key); !values.empty()) {
                const std::optional<double> deviation = deviationOf(values);
                entry["scores"][score.key] = {{"mean", meanOf(values)},
                                              {"deviation", deviation ? Json(*deviation) : Json()},
                                              {"values", values}};
            }
        json["rows"].push_back(entry);
    }
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

ExperimentTable readExperimentTable(const ExperimentPlan& plan) {
    ExperimentTable table{.title = plan.experiment.title};
    for (const GridAxis& axis : plan.experiment.grid)
        table.axes.push_back(axis.name);
    for (const PlannedRow& planned : plan.rows) {
        ExperimentRow& row = table.rows.emplace_back(ExperimentRow{planned});
        for (const std::size_t step : planned.steps)
            if (plan.steps[step].isDone())
                row.reports.push_back(readReportSummary(plan.steps[step].outputFile()));
    }
    table.scores = chooseScores(plan.experiment, table.rows);
    return table;
}

} // namespace pitchlens
