#include "support/text_table.h"

#include "support/text.h"

#include <algorithm>

namespace pitchlens {
namespace {

/// Counts UTF-8 characters.
std::size_t widthOf(const std::string& cell) {
    return std::ranges::count_if(cell, [](char byte) { return (byte & 0xc0) != 0x80; });
}

} // namespace

std::string formatTable(const std::vector<std::vector<std::string>>& rows, std::size_t textColumns) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], widthOf(row[column]));
    }

    std::string text;
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string padding(widths[column] - widthOf(row[column]), ' ');
            line += column < textColumns ? row[column] + padding : padding + row[column];
            line += "  ";
        }
        line.erase(line.find_last_not_of(' ') + 1);
        text += printable(line) + '\n';
    }
    return text;
}

} // namespace pitchlens
