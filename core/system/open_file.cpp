#include "system/open_file.h"

#include "support/error.h"

namespace pitchlens {

OpenFile::OpenFile(std::filesystem::path path, Mode mode) : m_path(std::move(path)) {
    std::error_code failure;
    if (mode == Mode::Append && m_path.has_parent_path())
        std::filesystem::create_directories(m_path.parent_path(), failure);
    if (failure)
        throw Error(m_path, "cannot be written: " + failure.message());
    m_descriptor = open(mode);
    if (m_descriptor == -1)
        fail(mode == Mode::Append ? "written" : "read");
}

void OpenFile::read(std::int64_t position, std::span<std::byte> bytes) const {
    while (!bytes.empty()) {
        const std::size_t count = readSome(position, bytes);
        if (count == 0)
            throw Error(m_path, "is cut short");
        position += count;
        bytes = bytes.subspan(count);
    }
}

void OpenFile::append(std::span<const std::byte> bytes) {
    while (!bytes.empty())
        bytes = bytes.subspan(appendSome(bytes));
}

void OpenFile::appendLine(std::string_view line) {
    const std::string ended = std::string(line) + '\n';
    append(std::as_bytes(std::span(ended)));
}

} // namespace pitchlens
