#pragma once

#include <span>
#include <string>

namespace pitchlens {

/// A line that a POSIX shell reads back as exactly these words.
std::string shellCommand(std::span<const std::string> words);

} // namespace pitchlens
