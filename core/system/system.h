#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>

// What only the operating system knows or can do. The build takes the sources in posix/ or those in windows/.

namespace pitchlens {

std::int64_t processId();
std::filesystem::path programFile();

/// Those that this process may run on.
int usableCores();

std::uint64_t physicalMemoryBytes();

bool isTerminal(std::FILE* stream);

/// Of an open file whose buffer is empty. False on failure, with errno set.
bool flushToDisk(std::FILE* file);

/// The file that swallows what is written to it.
std::filesystem::path nullDevice();

/// The address of a function in a loadable module, which stays loaded. Throws Error.
void* loadFunction(const std::filesystem::path& module, const char* name);

/// `handler` is called for Ctrl-C or SIGTERM, once; the second ends the process. It may only set atomics.
void onInterruption(void (*handler)(int signal));

} // namespace pitchlens
