#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace pitchlens {

/// The cells of a text file whose columns are divided by tabs, semicolons, commas or spaces.
/// Empty rows and comments ("# ...") are left out, and cells are trimmed.
class Table {
public:
    /// Throws Error if the file cannot be read or is not such a text.
    explicit Table(const std::filesystem::path& path);

    std::size_t rowCount() const { return m_rows.size(); }

    /// Up to the row's last cell that is not empty.
    std::size_t cellCount(std::size_t row) const { return m_rows[row].cellCount; }

    /// Empty past the row's end.
    std::string_view cell(std::size_t row, std::size_t column) const;

    /// The column that the first row gives this lower-case name, in any case. Throws Error if none.
    std::size_t columnNamed(std::string_view name) const;

    /// Throws an Error that names the file and the row's line.
    [[noreturn]] void fail(std::size_t row, std::string_view cause) const;

private:
    struct Row {
        std::uint32_t line = 0;
        std::uint32_t firstCell = 0;
        std::uint32_t cellCount = 0;
    };
    struct Builder;

    std::filesystem::path m_path;
    std::string m_text;                     ///< all cells, one after another
    std::vector<std::uint32_t> m_bounds{0}; ///< of the cells in m_text
    std::vector<Row> m_rows;
};

} // namespace pitchlens
