#include "system/system.h"

#include "support/error.h"
#include "system/windows/win32.h"

#include <csignal>

#include <io.h>

namespace pitchlens {

std::int64_t processId() {
    return GetCurrentProcessId();
}

std::filesystem::path programFile() {
    std::wstring path(UNICODE_STRING_MAX_CHARS, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), path.size()));
    return path;
}

int usableCores() {
    return GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

std::uint64_t physicalMemoryBytes() {
    MEMORYSTATUSEX status{.dwLength = sizeof status};
    GlobalMemoryStatusEx(&status);
    return status.ullTotalPhys;
}

bool isTerminal(std::FILE* stream) {
    return _isatty(_fileno(stream));
}

bool flushToDisk(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}

std::filesystem::path nullDevice() {
    return "NUL";
}

void* loadFunction(const std::filesystem::path& module, const char* name) {
    const HMODULE library = LoadLibraryW(module.c_str());
    const FARPROC function = library ? GetProcAddress(library, name) : nullptr;
    if (!function)
        throw Error(module, lastErrorText());
    return reinterpret_cast<void*>(function);
}

void onInterruption(void (*handler)(int)) {
    for (const int signal : {SIGINT, SIGTERM, SIGBREAK}) // the last is how runToEnd() stops a child
        std::signal(signal, handler);
}

} // namespace pitchlens
