#pragma once

#include "training/recipe.h"

#include <condition_variable>
#include <future>
#include <mutex>
#include <thread>

namespace pitchlens {

/// Which examples a process makes at each step.
struct BatchShare {
    Random source; ///< of the whole run
    std::int64_t first = 0;
    std::int64_t count = 0;
};

/// Makes the batches of coming steps in the background. They do not depend on the number of threads.
class BatchLoader {
public:
    BatchLoader(const Recipe& recipe, BatchShare share, Device device, std::int64_t firstStep);

    /// The next step's batch, on its way to the device. Throws what making it threw.
    Batch next();

private:
    Batch make(std::int64_t step) const;
    void work(const std::stop_token& stop);

    const Recipe& m_recipe;
    BatchShare m_share;
    Device m_device;
    std::int64_t m_lookAhead;

    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::int64_t m_nextToTake;
    std::int64_t m_nextToMake;
    std::map<std::int64_t, std::future<Batch>> m_coming;
    std::vector<std::jthread> m_workers; ///< last, so that they end first
};

} // namespace pitchlens
