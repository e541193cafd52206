#include "system/system.h"

#include "support/error.h"

#include <algorithm>
#include <climits>
#include <csignal>
#include <thread>

#include <dlfcn.h>
#include <sched.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace pitchlens {

std::int64_t processId() {
    return getpid();
}

std::filesystem::path programFile() {
#ifdef __APPLE__
    char path[PATH_MAX]{};
    std::uint32_t size = sizeof path;
    _NSGetExecutablePath(path, &size);
    return std::filesystem::canonical(path);
#else
    return std::filesystem::read_symlink("/proc/self/exe");
#endif
}

int usableCores() {
#ifdef __linux__
    // Slurm and mpirun grant a process only some of the machine's cores.
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0)
        return CPU_COUNT(&cores);
#endif
    return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

std::uint64_t physicalMemoryBytes() {
    return sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
}

bool isTerminal(std::FILE* stream) {
    return isatty(fileno(stream));
}

bool flushToDisk(std::FILE* file) {
    return fsync(fileno(file)) == 0;
}

std::filesystem::path nullDevice() {
    return "/dev/null";
}

void* loadFunction(const std::filesystem::path& module, const char* name) {
    void* library = dlopen(module.c_str(), RTLD_LAZY | RTLD_GLOBAL); // MKL's parts look for each other
    void* function = library ? dlsym(library, name) : nullptr;
    if (!function)
        throw Error(dlerror());
    return function;
}

void onInterruption(void (*handler)(int)) {
    struct sigaction action{};
    action.sa_handler = handler;
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
}

} // namespace pitchlens
