#include "training/process_group.h"

#include "support/error.h"
#include "support/text.h"

#include <fmt/format.h>

#include <chrono>
#include <cstdlib>
#include <thread>

#ifdef PITCHLENS_MPI
#include <mpi.h>
#endif

namespace pitchlens {
namespace {

/// As Open MPI, MPICH and srun tell it.
int launchedProcesses() {
    for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"})
        if (const char* count = std::getenv(name))
            return static_cast<int>(parseNumber(count).value_or(1));
    return 1;
}

} // namespace

ProcessGroup& ProcessGroup::world() {
    static ProcessGroup group;
    return group;
}

#ifdef PITCHLENS_MPI

ProcessGroup::ProcessGroup() {
    const int launched = launchedProcesses();
    if (launched < 2)
        return;
    int threading = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &threading);
    // At exit, not while unwinding: by then the failure has been printed.
    std::atexit([] {
        int hasLeft = 0;
        MPI_Finalized(&hasLeft);
        if (!hasLeft)
            MPI_Abort(MPI_COMM_WORLD, 1);
    });
    MPI_Comm_rank(MPI_COMM_WORLD, &m_rank);
    MPI_Comm_size(MPI_COMM_WORLD, &m_size);
    if (m_size != launched)
        throw Error(fmt::format("{} processes were started, but MPI joins {}: use the mpirun of the MPI that "
                                "Pitchlens was built with, or srun --mpi=pmix",
                                launched, m_size));
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, m_rank, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &m_rankOnMachine);
    MPI_Comm_free(&machine);
}

void ProcessGroup::sum(std::span<float> values) const {
    if (m_size > 1)
        MPI_Allreduce(MPI_IN_PLACE, values.data(), static_cast<int>(values.size()), MPI_FLOAT, MPI_SUM,
                      MPI_COMM_WORLD);
}

int ProcessGroup::largest(int value) const {
    using namespace std::chrono_literals;
    if (m_size == 1)
        return value;
    // MPI waits by spinning, which would take cores from a process that fills the cache or validates.
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Iallreduce(MPI_IN_PLACE, &value, 1, MPI_INT, MPI_MAX, MPI_COMM_WORLD, &request);
    const auto spinUntil = std::chrono::steady_clock::now() + 10ms;
    for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS && !done;)
        if (std::chrono::steady_clock::now() > spinUntil)
            std::this_thread::sleep_for(1ms);
    return value;
}

void ProcessGroup::leave() const {
    if (m_size > 1)
        MPI_Finalize();
}

#else

ProcessGroup::ProcessGroup() {
    if (launchedProcesses() > 1)
        throw Error("this build has no MPI: start one process, or build with PITCHLENS_MPI");
}

void ProcessGroup::sum(std::span<float>) const {}

int ProcessGroup::largest(int value) const {
    return value;
}

void ProcessGroup::leave() const {}

#endif

} // namespace pitchlens
