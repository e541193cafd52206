#include "system/open_file.h"

#include "support/error.h"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

namespace pitchlens {

std::intptr_t OpenFile::open(Mode mode) const {
    return ::open(m_path.c_str(), O_CLOEXEC | (mode == Mode::Append ? O_RDWR | O_CREAT | O_APPEND : O_RDONLY),
                  0666);
}

OpenFile::~OpenFile() {
    close(m_descriptor);
}

std::size_t OpenFile::readSome(std::int64_t position, std::span<std::byte> bytes) const {
    const ssize_t count = pread(m_descriptor, bytes.data(), bytes.size(), position);
    if (count < 0)
        fail("read");
    return count;
}

std::size_t OpenFile::appendSome(std::span<const std::byte> bytes) {
    const ssize_t count = write(m_descriptor, bytes.data(), bytes.size());
    if (count < 0)
        fail("written");
    return count;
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
    struct flock whole{.l_type = F_RDLCK};
    if (fcntl(m_descriptor, F_OFD_GETLK, &whole) != 0)
        fail("tested for a lock");
    return whole.l_type != F_UNLCK;
}

void OpenFile::fail(std::string_view action) const {
    throw Error(m_path, fmt::format("cannot be {}: {}", action, std::generic_category().message(errno)));
}

} // namespace pitchlens
