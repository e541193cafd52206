#pragma once

#include "training/learner.h"

namespace pitchlens {

/// Sums the measures of steps on the device, so that only a line of metrics has to wait for it.
class MeasureLog {
public:
    void add(const Measures& measures);

    /// The means over the steps since the last call, and over the processes.
    Scores takeMeans();

private:
    struct Sum {
        torch::Tensor value;
        int count = 0;
    };

    std::map<std::string, Sum> m_sums;
};

} // namespace pitchlens
