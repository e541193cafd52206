#pragma once

#include "dsp/filter_bank.h"

#include <array>
#include <filesystem>

namespace pitchlens {

enum class FilterTable { Measures, Peaks, Taps, Responses };

constexpr std::array<std::string_view, 4> filterTableNames = {"measures", "peaks", "taps", "responses"};

/// Saves CSV atomically. Filters are numbered from 1 in the order of their centroids.
void writeFilterTable(const std::filesystem::path& path, const BankAnalysis& analysis, FilterTable table);

} // namespace pitchlens
