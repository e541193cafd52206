#include "training/open_file.h"

#include "support/error.h"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

namespace pitchlens {

OpenFile::OpenFile(std::filesystem::path path, Mode mode) : m_path(std::move(path)) {
    const bool appends = mode == Mode::Append;
    std::error_code reportedByOpen;
    if (appends)
        std::filesystem::create_directories(m_path.parent_path(), reportedByOpen);
    m_descriptor = open(m_path.c_str(), O_CLOEXEC | (appends ? O_RDWR | O_CREAT | O_APPEND : O_RDONLY), 0666);
    if (m_descriptor < 0)
        fail(appends ? "written" : "read");
}

OpenFile::~OpenFile() {
    close(m_descriptor);
}

void OpenFile::read(std::int64_t position, std::span<std::byte> bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = pread(m_descriptor, bytes.data(), bytes.size(), position);
        if (count < 0)
            fail("read");
        if (count == 0)
            throw Error(m_path, "is cut short");
        position += count;
        bytes = bytes.subspan(count);
    }
}

void OpenFile::append(std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(m_descriptor, bytes.data(), bytes.size());
        if (count < 0)
            fail("written");
        bytes = bytes.subspan(count);
    }
}

void OpenFile::appendLine(std::string_view line) {
    const std::string ended = std::string(line) + '\n';
    append(std::as_bytes(std::span(ended)));
}

void OpenFile::flushToDisk() {
    if (fsync(m_descriptor) != 0)
        fail("written");
}

// Unlike flock(), these locks can be tested without being taken, and shared without being let go.
bool OpenFile::tryLockAlone() {
    struct flock whole{.l_type = F_WRLCK};
    if (fcntl(m_descriptor, F_OFD_SETLK, &whole) == 0)
        return true;
    if (errno != EAGAIN && errno != EACCES)
        fail("locked");
    return false;
}

void OpenFile::lockShared() {
    struct flock whole{.l_type = F_RDLCK};
    if (fcntl(m_descriptor, F_OFD_SETLKW, &whole) != 0)
        fail("locked");
}

bool OpenFile::isLockedElsewhere() const {
    struct flock whole{.l_type = F_WRLCK};
    if (fcntl(m_descriptor, F_OFD_GETLK, &whole) != 0)
        fail("tested for a lock");
    return whole.l_type != F_UNLCK;
}

void OpenFile::fail(std::string_view action) const {
    throw Error(m_path, fmt::format("cannot be {}: {}", action, std::generic_category().message(errno)));
}

} // namespace pitchlens
