#include "system/work_lock.h"

#include "support/error.h"

#include <condition_variable>
#include <csignal>
#include <mutex>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

constexpr std::chrono::milliseconds lookEvery{200};

void listen(const std::stop_token& released, const fs::path& file, std::uintmax_t knownSize) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any pause;
    while (!pause.wait_for(lock, released, lookEvery, [&] { return released.stop_requested(); })) {
        std::error_code gone;
        if (const std::uintmax_t size = fs::file_size(file, gone); !gone && size > knownSize) {
            knownSize = size;
            std::raise(SIGTERM);
        }
    }
}

} // namespace

WorkLock::WorkLock(const fs::path& file, const std::string& ifTaken) : m_file(file, OpenFile::Mode::Append) {
    const std::uintmax_t size = fs::file_size(file); // first, so that no request to this holder is missed
    if (!m_file.tryLockAlone())
        throw Error(file.parent_path(), ifTaken);
    m_listener = std::jthread(listen, fs::absolute(file), size);
}

bool isLocked(const fs::path& lockFile) {
    return fs::exists(lockFile) && OpenFile(lockFile, OpenFile::Mode::Read).isLockedElsewhere();
}

void askHolderToStop(const fs::path& lockFile) {
    if (isLocked(lockFile))
        OpenFile(lockFile, OpenFile::Mode::Append).appendLine("stop");
}

} // namespace pitchlens
