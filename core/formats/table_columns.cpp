#include "formats/table_columns.h"

#include "formats/label_limits.h"
#include "support/error.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace pitchlens {
namespace {

constexpr std::size_t longestPreamble = 50; // rows of titles and the like above the data

/// Names in lower case without punctuation; a column's first is the one that messages use.
constexpr auto columnNames = std::to_array<std::pair<std::string_view, Column>>({
    {"skip", Column::Skip},
    {"onset", Column::Onset},
    {"onsettime", Column::Onset},
    {"start", Column::Onset},
    {"starttime", Column::Onset},
    {"time", Column::Onset},
    {"offset", Column::Offset},
    {"offsettime", Column::Offset},
    {"end", Column::Offset},
    {"endtime", Column::Offset},
    {"duration", Column::Duration},
    {"pitch", Column::Pitch},
    {"midi", Column::Pitch},
    {"midipitch", Column::Pitch},
    {"pitchmidi", Column::Pitch},
    {"midinote", Column::Pitch},
    {"note", Column::Pitch},
    {"frequency", Column::Hz},
    {"frequencyhz", Column::Hz},
    {"hz", Column::Hz},
    {"freq", Column::Hz},
    {"freqhz", Column::Hz},
    {"f0", Column::Hz},
    {"f0hz", Column::Hz},
    {"pitchhz", Column::Hz},
    {"valuehz", Column::Hz},
    {"velocity", Column::Velocity},
    {"level", Column::Level},
    {"confidence", Column::Confidence},
    {"voiced", Column::Voiced},
    {"bend", Column::Bend},
});

/// The place of a name such as "Onset (s)" or "start_time" in columnNames.
std::optional<std::size_t> findName(std::string_view text) {
    std::string name = lowerCase(text);
    std::erase_if(name, [](char c) { return !(c >= 'a' && c <= 'z') && !(c >= '0' && c <= '9'); });
    for (std::size_t index = 0; index < columnNames.size(); ++index) {
        if (!name.starts_with(columnNames[index].first))
            continue;
        const std::string_view unit = std::string_view(name).substr(columnNames[index].first.size());
        if (unit.empty() || unit == "s" || unit == "sec" || unit == "seconds")
            return index;
    }
    return std::nullopt;
}

bool has(const Columns& columns, Column column) {
    return std::ranges::find(columns, column) != columns.end();
}

std::optional<LabelKind> kindOf(const Columns& columns) {
    if (!has(columns, Column::Onset) || !(has(columns, Column::Pitch) || has(columns, Column::Hz)))
        return std::nullopt;
    const bool hasEnd = has(columns, Column::Offset) || has(columns, Column::Duration);
    return hasEnd ? LabelKind::NoteList : LabelKind::PitchCurve;
}

/// Of two names for one thing the earlier in columnNames holds: "pitch" and not the remarks under "note".
Columns readHeader(const Table& table, std::size_t row) {
    std::vector<std::pair<std::size_t, std::size_t>> namesAndPlaces;
    for (std::size_t column = 0; column < table.cellCount(row); ++column)
        if (const auto name = findName(table.cell(row, column)))
            namesAndPlaces.emplace_back(*name, column);
    std::ranges::sort(namesAndPlaces);

    Columns columns(table.cellCount(row), Column::Skip);
    Columns found;
    for (const auto& [name, place] : namesAndPlaces)
        if (const Column column = columnNames[name].second; !has(found, column))
            found.push_back(columns[place] = column);
    return columns;
}

std::size_t numberCount(const Table& table, std::size_t row) {
    std::size_t count = 0;
    for (std::size_t column = 0; column < table.cellCount(row); ++column)
        count += parseDecimal(table.cell(row, column)).has_value();
    return count;
}

/// Some programs put two tabs between columns, so cells that are empty in every row are not counted.
Columns spreadOverFilledCells(const Columns& columns, const Table& table, std::size_t firstRow) {
    std::vector<bool> filled;
    for (std::size_t row = firstRow; row < table.rowCount(); ++row) {
        filled.resize(std::max(filled.size(), table.cellCount(row)));
        for (std::size_t column = 0; column < table.cellCount(row); ++column)
            if (!table.cell(row, column).empty())
                filled[column] = true;
    }
    Columns spread;
    for (const Column column : columns) {
        while (spread.size() < filled.size() && !filled[spread.size()])
            spread.push_back(Column::Skip);
        spread.push_back(column);
    }
    return spread;
}

/// The only two tables that tell their meaning without a header: Audacity's regions with note names, and
/// times with values that can be neither MIDI numbers nor the ends of regions.
Columns evidentColumns(const Table& table, std::size_t firstRow) {
    if (firstRow == table.rowCount() || numberCount(table, firstRow) != 2)
        return {};
    constexpr double longestRegion = 100; // seconds
    bool areRegions = true;
    bool exceedsMidi = false;
    for (std::size_t row = firstRow; row < table.rowCount(); ++row) {
        const auto first = parseDecimal(table.cell(row, 0));
        const auto second = parseDecimal(table.cell(row, 1));
        if (!first || !second)
            continue;
        areRegions = areRegions && *second >= *first && *second - *first < longestRegion;
        exceedsMidi = exceedsMidi || *second > highestPitch;
    }
    if (areRegions && parseKeyName(table.cell(firstRow, 2)))
        return {Column::Onset, Column::Offset, Column::Pitch};
    if (!areRegions && exceedsMidi)
        return {Column::Onset, Column::Hz};
    return {};
}

} // namespace

Columns parseColumns(std::string_view list) {
    Columns columns;
    for (std::size_t start = 0; start <= list.size();) {
        const std::size_t end = std::min(list.find(',', start), list.size());
        const std::string_view word = list.substr(start, end - start);
        const auto name = findName(word);
        if (!name)
            throw Error(fmt::format("\"{}\" is not a kind of column; choose from time, onset, offset, "
                                    "duration, pitch, hz, velocity, level, confidence, voiced and skip",
                                    word));
        const Column column = columnNames[*name].second;
        if (column != Column::Skip && has(columns, column))
            throw Error(fmt::format("the columns name the {} twice", columnName(column)));
        columns.push_back(column);
        start = end + 1;
    }
    if (!kindOf(columns))
        throw Error("the columns must include a time or onset, and a pitch or hz");
    return columns;
}

std::optional<TableMeaning> findMeaning(const Table& table, const Columns& given,
                                        std::optional<LabelKind> wanted) {
    const auto fits = [wanted](const Columns& columns) {
        return kindOf(columns) && (!wanted || kindOf(columns) == wanted);
    };
    const std::size_t preambleEnd = std::min(table.rowCount(), longestPreamble);
    for (std::size_t row = 0; row < preambleEnd; ++row) {
        if (numberCount(table, row) > 1)
            continue;
        Columns header = readHeader(table, row);
        // Over a curve, "pitch" is Hz as often as MIDI.
        const bool isVague = kindOf(header) == LabelKind::PitchCurve && !has(header, Column::Hz);
        if (fits(header) && !isVague)
            return TableMeaning{header, *kindOf(header), row + 1, true};
    }

    std::size_t firstRow = 0;
    while (firstRow < preambleEnd && numberCount(table, firstRow) == 0)
        ++firstRow;
    const Columns columns =
        fits(given) ? spreadOverFilledCells(given, table, firstRow) : evidentColumns(table, firstRow);
    if (!fits(columns))
        return std::nullopt;
    return TableMeaning{columns, *kindOf(columns), firstRow, false};
}

std::optional<double> parseDecimal(std::string_view text) {
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos)
        return parseNumber(text);
    return parseNumber(std::string(text).replace(comma, 1, "."));
}

std::optional<int> parseKeyName(std::string_view text) {
    text = text.substr(0, text.find(' ')); // a remark may follow
    constexpr std::string_view octave = "c d ef g a b";
    constexpr auto accidentals =
        std::to_array<std::pair<std::string_view, int>>({{"#", 1}, {"♯", 1}, {"b", -1}, {"♭", -1}, {"", 0}});
    if (text.size() < 2 || text.back() < '0' || text.back() > '9')
        return std::nullopt;
    const std::size_t letter = octave.find(lowerCase(text.substr(0, 1)));
    for (const auto& [sign, step] : accidentals)
        if (letter != std::string_view::npos && text.substr(1, text.size() - 2) == sign)
            return 12 * (text.back() - '0' + 1) + static_cast<int>(letter) + step;
    return std::nullopt;
}

std::string_view columnName(Column column) {
    return std::ranges::find(columnNames, column, &decltype(columnNames)::value_type::second)->first;
}

} // namespace pitchlens
