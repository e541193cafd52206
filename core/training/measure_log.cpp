#include "training/measure_log.h"

namespace pitchlens {

void MeasureLog::add(const Measures& measures) {
    for (const auto& [name, value] : measures) {
        Sum& sum = m_sums[name];
        if (sum.count++ == 0)
            sum.value = torch::zeros({}, value.options().dtype(torch::kFloat));
        sum.value.add_(value);
    }
}

Scores MeasureLog::takeMeans() {
    std::vector<torch::Tensor> values;
    values.reserve(m_sums.size());
    for (const auto& [name, sum] : m_sums)
        values.push_back(sum.value);
    const torch::Tensor sums = torch::stack(values).cpu();
    averageOverProcesses(sums);

    Scores means;
    const float* value = sums.data_ptr<float>();
    for (const auto& [name, sum] : std::exchange(m_sums, {}))
        means[name] = *value++ / sum.count;
    return means;
}

} // namespace pitchlens
