#pragma once

#include "support/job.h"

#include <cstddef>
#include <functional>

namespace pitchlens {

/// How many threads parallel work uses from the calling thread: 1 inside other parallel work.
int threadCount();

/// For the whole process. 0 means one for each core that the process may run on.
void setThreadCount(int count);

/// Calls `work` for each index below `count`, on up to threadCount() threads, this one included.
/// After an exception no more indices start, and it is thrown again here.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work);

/// As parallelFor(), and each index gets a job whose progress counts towards that of `job`.
void parallelSteps(std::size_t count, const Job& job,
                   const std::function<void(std::size_t, const Job&)>& work);

} // namespace pitchlens
