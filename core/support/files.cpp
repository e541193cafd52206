#include "support/files.h"

#include "support/error.h"
#include "support/text.h"
#include "system/system.h"

#include <fmt/format.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

[[noreturn]] void throwLastError() {
    throw std::system_error(errno, std::generic_category());
}

File openFile(const fs::path& path, const char* mode) {
    File file(std::fopen(path.string().c_str(), mode));
    if (!file)
        throwLastError();
    return file;
}

} // namespace

std::string readFile(const fs::path& path, std::uintmax_t maxBytes) try {
    const std::uintmax_t size = fs::file_size(path);
    if (size > maxBytes)
        throw Error(path, fmt::format("larger than the limit of {} MiB", maxBytes >> 20));
    std::string bytes(size, '\0');
    const File file = openFile(path, "rb");
    bytes.resize(std::fread(bytes.data(), 1, size, file.get()));
    if (std::ferror(file.get()))
        throwLastError();
    return bytes;
} catch (const std::system_error& error) {
    throw Error(path, "cannot be read: " + error.code().message());
}

void replaceFile(const fs::path& path, const std::function<void(const fs::path&)>& write) try {
    static std::atomic<int> serial = 0;
    const fs::path target = fs::weakly_canonical(fs::absolute(path)); // writes through a link
    if (fs::exists(target) && !fs::is_regular_file(target))
        throw Error(path, "cannot be written: it is not an ordinary file");
    const fs::path temporary = target.parent_path() / fmt::format(".{}-{}.partial", processId(), serial++);
    fs::create_directories(target.parent_path());
    try {
        write(temporary);
        if (!flushToDisk(openFile(temporary, "rb+").get()))
            throwLastError();
        if (fs::exists(target))
            fs::permissions(temporary, fs::status(target).permissions());
        fs::rename(temporary, target);
    } catch (...) {
        std::error_code ignored;
        fs::remove(temporary, ignored);
        throw;
    }
} catch (const std::system_error& error) {
    throw Error(path, "cannot be written: " + error.code().message());
}

void writeFile(const fs::path& path, std::string_view bytes) {
    streamFile(path, [bytes](const ByteSink& write) { write(bytes); });
}

void streamFile(const fs::path& path, const std::function<void(const ByteSink&)>& produce) {
    replaceFile(path, [&](const fs::path& temporary) {
        const File file = openFile(temporary, "wb");
        produce([&](std::string_view bytes) {
            if (std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size())
                throwLastError();
        });
        if (std::fflush(file.get()) != 0)
            throwLastError();
    });
}

void requireNewFolder(const fs::path& folder) {
    if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder)))
        throw Error(folder, "holds something already; choose a new folder");
}

bool hasEnding(const fs::path& path, std::string_view ending) {
    return lowerCase(path.filename().string()).ends_with(ending);
}

std::uint64_t fileFingerprint(const fs::path& path) try {
    return std::hash<std::string>()(fmt::format("{}|{}|{}", fs::canonical(path).string(), fs::file_size(path),
                                                fs::last_write_time(path).time_since_epoch().count()));
} catch (const std::system_error& error) {
    throw Error(path, "cannot be read: " + error.code().message());
}

} // namespace pitchlens
