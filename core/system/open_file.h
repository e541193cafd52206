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

    /// Whether another object holds it alone.
    bool isLockedElsewhere() const;

private:
    // These depend on the system, as do the locks.
    std::intptr_t open(Mode mode) const; ///< -1 on failure
    std::size_t readSome(std::int64_t position, std::span<std::byte> bytes) const;
    std::size_t appendSome(std::span<const std::byte> bytes);
    [[noreturn]] void fail(std::string_view action) const;

    std::filesystem::path m_path;
    std::intptr_t m_descriptor = -1;
};

} // namespace pitchlens
