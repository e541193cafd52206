#pragma once

#include <string>
#include <string_view>

namespace pitchlens {

/// `text` as one cell of a CSV file: quoted where it must be, and behind an apostrophe if a spreadsheet
/// would run it as a formula. Not for numbers.
std::string csvText(std::string_view text);

} // namespace pitchlens
