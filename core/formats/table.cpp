#include "formats/table.h"

#include "formats/label_limits.h"
#include "support/error.h"
#include "support/files.h"
#include "support/text.h"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace pitchlens {
namespace {

/// Removes the first line from `text` and returns it without its ending, which may be that of any system.
std::string_view takeLine(std::string_view& text) {
    const auto end = std::ranges::find_if(text, [](char letter) { return letter == '\n' || letter == '\r'; });
    const std::string_view line(text.begin(), end);
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    return line;
}

/// A spreadsheet's "#N/A" is a bad cell, not a comment.
bool isComment(std::string_view line) {
    return line == "#" || line.starts_with("# ") || line.starts_with("#\t");
}

/// The separator that most of the first lines with digits have. The comma comes last, as it may be a
/// decimal mark between the others.
char findSeparator(std::string_view text) {
    constexpr std::size_t sampleSize = 100;
    std::vector<std::string_view> lines;
    for (std::string_view rest = text; !rest.empty() && lines.size() < sampleSize;) {
        const std::string_view line = trimmed(takeLine(rest));
        if (!isComment(line) && line.find_first_of("0123456789") != std::string_view::npos)
            lines.push_back(line);
    }
    if (lines.empty())
        lines.push_back(text);
    for (const char separator : {'\t', ';', ','}) {
        const auto hasIt = [separator](std::string_view line) {
            bool quoted = false;
            return std::ranges::any_of(line, [&](char letter) {
                quoted ^= letter == '"';
                return letter == separator && !quoted;
            });
        };
        if (2 * std::ranges::count_if(lines, hasIt) > std::ssize(lines))
            return separator;
    }
    return ' ';
}

} // namespace

/// Feeds libcsv line by line, so that each row knows where it stands in the file.
struct Table::Builder {
    Table& table;
    char separator;
    csv_parser parser{};
    Row row;

    Builder(Table& target, char cellSeparator) : table(target), separator(cellSeparator) {
        csv_init(&parser, 0);
        csv_set_delim(&parser, separator);
        csv_set_blk_size(&parser, 1 << 16);
    }
    Builder(const Builder&) = delete;
    Builder& operator=(const Builder&) = delete;
    ~Builder() { csv_free(&parser); }

    static void endCell(void* text, std::size_t size, void* self) {
        auto& [table, separator, parser, row] = *static_cast<Builder*>(self);
        const std::string_view cell = trimmed({static_cast<const char*>(text), size});
        if (cell.empty() && separator == ' ')
            return;
        table.m_text += cell;
        table.m_bounds.push_back(table.m_text.size());
        if (!cell.empty())
            row.cellCount = table.m_bounds.size() - 1 - row.firstCell;
    }

    static void endRow(int /*terminator*/, void* self) {
        auto& [table, separator, parser, row] = *static_cast<Builder*>(self);
        if (row.cellCount > 0)
            table.m_rows.push_back(row);
        row.firstCell += std::exchange(row.cellCount, 0);
        table.m_bounds.resize(row.firstCell + 1);
    }

    void addLine(std::string_view line) {
        ++row.line;
        if (isComment(line))
            return;
        for (const std::string_view bytes : {line, std::string_view("\n")})
            if (csv_parse(&parser, bytes.data(), bytes.size(), endCell, endRow, this) != bytes.size())
                throw Error(table.m_path, csv_strerror(csv_error(&parser)));
    }

    void finish() {
        csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
        if (csv_fini(&parser, endCell, endRow, this) != 0 || row.cellCount > 0)
            throw Error(table.m_path, "a quotation mark is never closed");
    }
};

Table::Table(const std::filesystem::path& path) : m_path(path) {
    const std::string bytes = readFile(path, largestLabelFile);
    std::string_view text = bytes;
    if (text.find('\0') != std::string_view::npos)
        throw Error(path, "not a table in UTF-8 text; save it as CSV");
    if (constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF"; text.starts_with(byteOrderMark))
        text.remove_prefix(byteOrderMark.size());

    m_text.reserve(text.size());
    Builder builder(*this, findSeparator(text));
    while (!text.empty())
        builder.addLine(takeLine(text));
    builder.finish();
}

std::string_view Table::cell(std::size_t row, std::size_t column) const {
    if (column >= cellCount(row))
        return {};
    const std::size_t index = m_rows[row].firstCell + column;
    return {m_text.data() + m_bounds[index], m_bounds[index + 1] - m_bounds[index]};
}

std::size_t Table::columnNamed(std::string_view name) const {
    for (std::size_t column = 0; rowCount() > 0 && column < cellCount(0); ++column)
        if (lowerCase(cell(0, column)) == name)
            return column;
    throw Error(m_path, fmt::format("the first row names no column \"{}\"", name));
}

void Table::fail(std::size_t row, std::string_view cause) const {
    throw Error(m_path, fmt::format("line {}: {}", m_rows[row].line, cause));
}

} // namespace pitchlens
