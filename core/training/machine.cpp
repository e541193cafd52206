#include "training/machine.h"

#include "support/parallel.h"
#include "training/process_group.h"

#include <torch/torch.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace pitchlens {

Device claimDevice(const RunConfig& config) {
    setThreadCount(config.threads);
    torch::set_num_threads(threadCount());
    at::internal::lazy_init_num_threads(); // so that this thread keeps its count when loaders set theirs
    Device device = chooseDevice(config.device);
    if (device.isCuda() && !config.device.starts_with("cuda:"))
        device.cudaIndex = ProcessGroup::world().rankOnMachine() % torch::cuda::device_count();
    return device;
}

void keepFreedMemory() {
#ifdef __GLIBC__
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
#endif
}

void tuneForSteps() {
    keepFreedMemory();
    at::globalContext().setFlushDenormal(true);
    at::globalContext().setBenchmarkCuDNN(true);
}

std::string explainFailure(const std::exception& failure) {
    const auto* ofLibTorch = dynamic_cast<const c10::Error*>(&failure);
    const std::string text = ofLibTorch ? ofLibTorch->what_without_backtrace() : failure.what();
    // Only the CUDA allocator has a type of its own for this.
    if (dynamic_cast<const std::bad_alloc*>(&failure) ||
        dynamic_cast<const c10::OutOfMemoryError*>(&failure) ||
        (ofLibTorch && text.find("can't allocate memory") != std::string::npos))
        return "out of memory: lower the setting batch, take a smaller preset, or share the batch among more "
               "GPUs with mpirun";
    return ofLibTorch ? text.substr(0, text.find('\n')) : text;
}

} // namespace pitchlens
