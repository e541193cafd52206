#pragma once

#include <string>
#include <vector>

namespace pitchlens {

/// Rows of cells as lines with aligned columns: the first `textColumns` to the left, the others to the right.
/// The lines are printable().
std::string formatTable(const std::vector<std::vector<std::string>>& rows, std::size_t textColumns = 1);

} // namespace pitchlens
