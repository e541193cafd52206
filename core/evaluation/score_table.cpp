#include "evaluation/score_table.h"

#include "support/csv.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace pitchlens {
namespace {

std::string differenceName(std::span<const std::string> names, std::size_t estimator) {
    return names[estimator] + " − " + names[0];
}

void keepColumns(ScoreTable& table, const std::function<bool(std::size_t)>& isWanted) {
    for (auto column = std::ssize(table.columns) - 1; column >= 0; --column) {
        if (isWanted(column))
            continue;
        table.columns.erase(table.columns.begin() + column);
        for (ScoreTable::Row& row : table.rows)
            row.cells.erase(row.cells.begin() + column);
    }
}

void dropEmptyColumns(ScoreTable& table) {
    keepColumns(table, [&](std::size_t column) {
        return std::ranges::any_of(table.rows,
                                   [&](const auto& row) { return row.cells[column].has_value(); });
    });
}

std::optional<MeanScore> scoreOf(const TrackScores& track, const ScoreTable::Column& column) {
    const Scores& own = track.scores[column.estimator];
    const Scores& first = track.scores[0];
    const std::string_view key = column.measure.key;
    if (!own.contains(key) || (column.isDifference && !first.contains(key)))
        return std::nullopt;
    return MeanScore{.mean = own.find(key)->second - (column.isDifference ? first.find(key)->second : 0),
                     .tracks = 1};
}

std::string titleOf(const ScoreTable::Column& column) {
    return std::string(column.measure.title) + (column.system.empty() ? "" : ": " + column.system);
}

std::string latexText(std::string_view text) {
    // Brackets and a star would be read as arguments of the \\ that ends the row before.
    constexpr std::pair<std::string_view, std::string_view> spellings[] = {{"\\", "\\textbackslash{}"},
                                                                           {"~", "\\textasciitilde{}"},
                                                                           {"^", "\\textasciicircum{}"},
                                                                           {"<", "\\textless{}"},
                                                                           {">", "\\textgreater{}"},
                                                                           {"|", "\\textbar{}"},
                                                                           {"[", "{[}"},
                                                                           {"]", "{]}"},
                                                                           {"*", "{*}"},
                                                                           {"−", "$-$"},
                                                                           {"–", "--"}};
    const std::string plain = printable(text);
    std::string escaped;
    for (std::string_view rest = plain; !rest.empty();) {
        const auto* const special =
            std::ranges::find_if(spellings, [&](const auto& pair) { return rest.starts_with(pair.first); });
        if (special != std::end(spellings)) {
            escaped += special->second;
            rest.remove_prefix(special->first.size());
            continue;
        }
        if (rest.find_first_of("&%$#_{}") == 0)
            escaped += '\\';
        escaped += rest.front();
        rest.remove_prefix(1);
    }
    return escaped;
}

} // namespace

ScoreTable ScoreTable::headlines() const {
    ScoreTable table = *this;
    keepColumns(table, [this](std::size_t column) { return columns[column].measure.headline; });
    return table;
}

std::string ScoreTable::asCsv() const {
    std::vector<bool> hasIntervals;
    std::string text = csvText(rowTitle);
    for (std::size_t column = 0; column < columns.size(); ++column) {
        hasIntervals.push_back(std::ranges::any_of(
            rows, [&](const Row& row) { return row.cells[column] && row.cells[column]->interval; }));
        const std::string title = titleOf(columns[column]);
        text += ',' + csvText(title);
        if (hasIntervals.back())
            text += ',' + csvText(title + " low") + ',' + csvText(title + " high");
    }
    for (const Row& row : rows) {
        text += '\n' + csvText(row.name);
        for (std::size_t column = 0; column < columns.size(); ++column) {
            const std::optional<MeanScore>& cell = row.cells[column];
            text += cell ? fmt::format(",{:.4f}", 100 * cell->mean) : ",";
            if (cell && cell->interval)
                text += fmt::format(",{:.4f},{:.4f}", 100 * cell->interval->low, 100 * cell->interval->high);
            else if (hasIntervals[column])
                text += ",,";
        }
    }
    return text + '\n';
}

std::string ScoreTable::asLatex(std::string_view remark) const {
    std::string text = fmt::format("% {}\n% Needs \\usepackage{{booktabs}}.\n", printable(remark));
    text += "\\begin{tabular}{l" + std::string(columns.size(), 'r') + "}\n\\toprule\n" + latexText(rowTitle);
    for (const Column& column : columns)
        text += " & " + latexText(titleOf(column));
    text += " \\\\\n\\midrule\n";
    for (const Row& row : rows) {
        text += latexText(row.name);
        for (std::size_t column = 0; column < columns.size(); ++column)
            text += " & " + latexText(formatScore(row.cells[column],
                                                  row.isDifference || columns[column].isDifference));
        text += " \\\\\n";
    }
    return text + "\\bottomrule\n\\end{tabular}\n";
}

ScoreTable overallTable(const Evaluation& evaluation, std::span<const std::string> names,
                        std::uint64_t seed) {
    ScoreTable table{.rowTitle = "System"};
    for (const Measure& measure : measures())
        table.columns.push_back({.measure = measure});
    for (const bool isDifference : {false, true})
        for (std::size_t estimator = isDifference ? 1 : 0; estimator < names.size(); ++estimator) {
            ScoreTable::Row row{.name = isDifference ? differenceName(names, estimator) : names[estimator],
                                .isDifference = isDifference};
            for (const Measure& measure : measures())
                row.cells.push_back(isDifference ? evaluation.difference(estimator, 0, measure.key, seed)
                                                 : evaluation.mean(estimator, measure.key, seed));
            if (!isDifference ||
                std::ranges::any_of(row.cells, [](const auto& cell) { return cell.has_value(); }))
                table.rows.push_back(std::move(row));
        }
    dropEmptyColumns(table);
    return table;
}

ScoreTable trackTable(const Evaluation& evaluation, std::span<const std::string> names) {
    ScoreTable table{.rowTitle = "Track"};
    for (const Measure& measure : measures()) {
        for (std::size_t estimator = 0; estimator < names.size(); ++estimator)
            table.columns.push_back({measure, names.size() > 1 ? names[estimator] : "", estimator});
        for (std::size_t estimator = 1; estimator < names.size(); ++estimator)
            table.columns.push_back({measure, differenceName(names, estimator), estimator, true});
    }
    for (const TrackScores& track : evaluation.tracks) {
        table.rows.push_back({.name = track.name});
        for (const ScoreTable::Column& column : table.columns)
            table.rows.back().cells.push_back(scoreOf(track, column));
    }
    dropEmptyColumns(table);
    return table;
}

std::string formatScore(const std::optional<MeanScore>& score, bool isDifference) {
    const auto percent = [isDifference](double share) {
        const std::string digits = fmt::format("{:.1f}", 100 * std::abs(share));
        return (!isDifference || digits == "0.0" ? "" : share < 0 ? "−" : "+") + digits;
    };
    if (!score)
        return "–";
    if (!score->interval)
        return percent(score->mean);
    return fmt::format("{} [{}, {}]", percent(score->mean), percent(score->interval->low),
                       percent(score->interval->high));
}

} // namespace pitchlens
