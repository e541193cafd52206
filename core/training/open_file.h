#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

namespace pitchlens {

/// A file that is read by ranges, grows at its end, or serves as a lock. Failures throw Error.
class OpenFile {
public:
    enum class Mode { Read, Append }; ///< Append creates the file and its folder

    OpenFile(std::filesystem::path path, Mode mode);
    ~OpenFile();

    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;

    void read(std::int64_t position, std::span<std::byte> bytes) const;
    void append(std::span<const std::byte> bytes);
    void appendLine(std::string_view line);
    void flushToDisk();

    /// A lock ends with this object, or with its process however that ends.
    bool tryLockAlone();

    /// Waits for whoever holds the lock alone, unless that is this object.
    void lockShared();

    bool isLockedElsewhere() const;

private:
    [[noreturn]] void fail(std::string_view action) const;

    std::filesystem::path m_path;
    int m_descriptor = -1;
};

} // namespace pitchlens
