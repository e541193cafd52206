#pragma once

#include <span>

namespace pitchlens {

/// The processes that mpirun or srun started together, or else this one alone, which never starts MPI.
/// All of them must make the same calls in the same order.
class ProcessGroup {
public:
    /// Joins at the first call. A process that exits without leave() ends the others.
    static ProcessGroup& world();

    int rank() const { return m_rank; }
    int size() const { return m_size; }
    int rankOnMachine() const { return m_rankOnMachine; }

    /// The first process writes the run folder.
    bool isFirst() const { return m_rank == 0; }

    void sum(std::span<float> values) const;

    /// The largest of the processes' values; so also a barrier.
    int largest(int value) const;

    /// The last call, after work that all have finished.
    void leave() const;

private:
    ProcessGroup();

    int m_rank = 0;
    int m_size = 1;
    int m_rankOnMachine = 0;
};

} // namespace pitchlens
