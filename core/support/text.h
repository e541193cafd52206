#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pitchlens {

/// ASCII letters only; other bytes stay as they are.
std::string lowerCase(std::string_view text);

std::string_view trimmed(std::string_view text);

/// The finite number that all of `text` spells, with a decimal point in every locale.
std::optional<double> parseNumber(std::string_view text);

/// "1 note", "2 notes".
std::string counted(std::size_t count, std::string_view noun);

} // namespace pitchlens
