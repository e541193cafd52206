#include "metrics/statistics.h"

#include "support/random.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace pitchlens {

double meanOf(std::span<const double> values) {
    return values.empty() ? 0 : std::accumulate(values.begin(), values.end(), 0.0) / values.size();
}

std::optional<double> deviationOf(std::span<const double> values) {
    if (values.size() < 2)
        return std::nullopt;
    const double mean = meanOf(values);
    double squares = 0;
    for (const double value : values)
        squares += (value - mean) * (value - mean);
    return std::sqrt(squares / (values.size() - 1));
}

std::optional<Interval> bootstrapInterval(std::span<const double> values, std::uint64_t seed) {
    if (values.size() < 2)
        return std::nullopt;
    Random random(seed);
    std::vector<double> means(bootstrapResamples);
    for (double& mean : means) {
        for (std::size_t draw = 0; draw < values.size(); ++draw)
            mean += random.pick(values);
        mean /= values.size();
    }
    std::ranges::sort(means);
    const auto tail = std::lround(bootstrapResamples * (1 - bootstrapConfidence) / 2);
    return Interval{means[tail], means[bootstrapResamples - 1 - tail]};
}

} // namespace pitchlens
