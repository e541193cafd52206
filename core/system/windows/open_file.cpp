#include "system/open_file.h"

#include "support/error.h"
#include "system/windows/win32.h"

#include <algorithm>

namespace pitchlens {
namespace {

constexpr std::size_t mostAtOnce = 1 << 30; // bytes
constexpr std::int64_t lockedByte = std::int64_t{1}
                                    << 62; // locks bar reading and writing, so it lies past any end

HANDLE handleOf(std::intptr_t descriptor) {
    return reinterpret_cast<HANDLE>(descriptor);
}

OVERLAPPED at(std::int64_t position) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(position);
    place.OffsetHigh = static_cast<DWORD>(position >> 32);
    return place;
}

bool lock(std::intptr_t file, DWORD how) {
    OVERLAPPED place = at(lockedByte);
    return LockFileEx(handleOf(file), how, 0, 1, 0, &place);
}

void unlock(std::intptr_t file) {
    OVERLAPPED place = at(lockedByte);
    UnlockFileEx(handleOf(file), 0, 1, 0, &place);
}

} // namespace

std::intptr_t OpenFile::open(Mode mode) const {
    const bool appends = mode == Mode::Append;
    return reinterpret_cast<std::intptr_t>(
        CreateFileW(m_path.c_str(), GENERIC_READ | (appends ? GENERIC_WRITE : 0),
                    FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                    appends ? OPEN_ALWAYS : OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr));
}

OpenFile::~OpenFile() {
    CloseHandle(handleOf(m_descriptor));
}

std::size_t OpenFile::readSome(std::int64_t position, std::span<std::byte> bytes) const {
    OVERLAPPED place = at(position);
    DWORD count = 0;
    if (!ReadFile(handleOf(m_descriptor), bytes.data(), std::min(bytes.size(), mostAtOnce), &count, &place) &&
        GetLastError() != ERROR_HANDLE_EOF)
        fail("read");
    return count;
}

std::size_t OpenFile::appendSome(std::span<const std::byte> bytes) {
    OVERLAPPED end = at(-1);
    DWORD count = 0;
    if (!WriteFile(handleOf(m_descriptor), bytes.data(), std::min(bytes.size(), mostAtOnce), &count, &end))
        fail("written");
    return count;
}

void OpenFile::flushToDisk() {
    if (!FlushFileBuffers(handleOf(m_descriptor)))
        fail("written");
}

bool OpenFile::tryLockAlone() {
    for (int attempt = 0; attempt < 5; ++attempt, Sleep(10)) { // isLockedElsewhere() takes it for a moment
        if (lock(m_descriptor, LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY))
            return true;
        if (GetLastError() != ERROR_LOCK_VIOLATION)
            fail("locked");
    }
    return false;
}

void OpenFile::lockShared() {
    unlock(m_descriptor);
    if (!lock(m_descriptor, 0))
        fail("locked");
}

bool OpenFile::isLockedElsewhere() const {
    const bool isFree = lock(m_descriptor, LOCKFILE_FAIL_IMMEDIATELY);
    if (isFree)
        unlock(m_descriptor);
    return !isFree;
}

void OpenFile::fail(std::string_view action) const {
    const std::string cause = lastErrorText();
    throw Error(m_path, "cannot be " + std::string(action) + ": " + cause);
}

} // namespace pitchlens
