#include "support/parallel.h"

#include "system/system.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace pitchlens {
namespace {

std::atomic<int> chosenCount = 0;
thread_local bool insideParallelWork = false;

} // namespace

int threadCount() {
    if (insideParallelWork)
        return 1;
    return chosenCount > 0 ? chosenCount.load() : usableCores();
}

void setThreadCount(int count) {
    chosenCount = count;
}

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work) {
    const std::size_t threads = std::min<std::size_t>(threadCount(), count);
    std::atomic<std::size_t> next = 0;
    std::atomic_flag failed;
    std::exception_ptr failure;
    const auto drain = [&] {
        const bool wasInside = std::exchange(insideParallelWork, insideParallelWork || threads > 1);
        try {
            for (std::size_t index = next++; index < count && !failed.test(); index = next++)
                work(index);
        } catch (...) {
            if (!failed.test_and_set())
                failure = std::current_exception();
        }
        insideParallelWork = wasInside;
    };
    {
        std::vector<std::jthread> others;
        for (std::size_t thread = 1; thread < threads; ++thread)
            others.emplace_back(drain);
        drain();
    }
    if (failure)
        std::rethrow_exception(failure);
}

void parallelSteps(std::size_t count, const Job& job,
                   const std::function<void(std::size_t, const Job&)>& work) {
    std::mutex mutex;
    double stepsDone = 0;
    parallelFor(count, [&](std::size_t index) {
        double reached = 0;
        const auto advance = [&](double fraction) {
            const std::scoped_lock lock(mutex);
            stepsDone += fraction - std::exchange(reached, fraction);
            job.progress(stepsDone / count);
        };
        job.throwIfStopped();
        work(index, {job.stop, advance, job.onWarning});
        advance(1);
    });
}

} // namespace pitchlens
