#include "formats/filter_tables.h"

#include "support/files.h"

#include <fmt/format.h>

namespace pitchlens {
namespace {

std::string rowsOf(const BankAnalysis& analysis, std::size_t index, FilterTable table) {
    const FilterAnalysis& filter = analysis.filters[index];
    const std::size_t number = index + 1;
    std::string rows;
    const auto out = std::back_inserter(rows);
    switch (table) {
    case FilterTable::Measures:
        fmt::format_to(out, "{},{},{:.2f},{:.2f},{:.5f},{:.4f}\n", number, filter.filter, filter.centroid,
                       filter.bandwidth, filter.analyticity, filter.sparsity);
        break;
    case FilterTable::Peaks:
        for (const auto& [hz, decibels, harmonic] : filter.peaks)
            fmt::format_to(out, "{},{:.2f},{:.2f},{},{}\n", number, hz, decibels, FilterPeak{hz}.label(),
                           harmonic > 0 ? std::to_string(harmonic) : "");
        break;
    case FilterTable::Taps:
        for (std::size_t tap = 0; const std::complex<float> value : analysis.bank.filters[filter.filter])
            fmt::format_to(out, "{},{},{},{}\n", number, tap++, value.real(), value.imag());
        break;
    case FilterTable::Responses:
        for (std::size_t bin = 0; bin < filter.response.size(); ++bin)
            fmt::format_to(out, "{},{:.2f},{:.1f}\n", number, analysis.hzOf(bin), filter.response[bin]);
    }
    return rows;
}

} // namespace

void writeFilterTable(const std::filesystem::path& path, const BankAnalysis& analysis, FilterTable table) {
    constexpr std::array headers = {"filter,index_in_model,centroid_hz,bandwidth_hz,analyticity,sparsity\n",
                                    "filter,frequency_hz,level_db,note,harmonic\n",
                                    "filter,tap,real,imaginary\n", "filter,frequency_hz,level_db\n"};
    streamFile(path, [&](const ByteSink& write) {
        write(headers[static_cast<std::size_t>(table)]);
        for (std::size_t index = 0; index < analysis.filters.size(); ++index)
            write(rowsOf(analysis, index, table));
    });
}

} // namespace pitchlens
