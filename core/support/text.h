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

/// With spaces for control characters: names and labels must not steer a terminal, nor break a line.
std::string printable(std::string_view text);

} // namespace pitchlens
