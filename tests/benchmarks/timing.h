#pragma once

#include <algorithm>
#include <chrono>
#include <ctime>
#include <limits>

namespace pitchlens::test {

/// In seconds.
struct Timing {
    double wall = std::numeric_limits<double>::infinity();
    double cpu = std::numeric_limits<double>::infinity(); ///< of all threads
};

/// The least of each time over some runs of `work`.
Timing bestOf(int runs, const auto& work) {
    Timing best;
    for (int run = 0; run < runs; ++run) {
        const auto wallStart = std::chrono::steady_clock::now();
        const std::clock_t cpuStart = std::clock();
        work();
        const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - wallStart;
        best.wall = std::min(best.wall, wall.count());
        best.cpu = std::min(best.cpu, static_cast<double>(std::clock() - cpuStart) / CLOCKS_PER_SEC);
    }
    return best;
}

} // namespace pitchlens::test
