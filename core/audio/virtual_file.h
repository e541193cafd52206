#pragma once

#include <sndfile.h>

namespace pitchlens {

/// Bytes that libsndfile reads or writes in place of a file. It must outlive their SNDFILE.
class VirtualFile {
public:
    virtual ~VirtualFile() = default;

    /// For sf_open_virtual(), with this object as the user data.
    static SF_VIRTUAL_IO callbacks() {
        return {
            .get_filelen = [](void* self) { return of(self).size(); },
            .seek = [](sf_count_t offset, int whence, void* self) { return of(self).seek(offset, whence); },
            .read = [](void* bytes, sf_count_t count,
                       void* self) { return of(self).advance(of(self).read(bytes, count)); },
            .write = [](const void* bytes, sf_count_t count,
                        void* self) { return of(self).advance(of(self).write(bytes, count)); },
            .tell = [](void* self) { return of(self).m_position; }};
    }

    void rewind() { m_position = 0; }

protected:
    sf_count_t position() const { return m_position; }

    virtual sf_count_t size() const = 0;

    /// These work at position(), and return how many bytes they moved.
    virtual sf_count_t read(void*, sf_count_t) { return 0; }
    virtual sf_count_t write(const void*, sf_count_t) { return 0; }

private:
    static VirtualFile& of(void* self) { return *static_cast<VirtualFile*>(self); }

    sf_count_t seek(sf_count_t offset, int whence) {
        const sf_count_t base = whence == SEEK_END ? size() : whence == SEEK_CUR ? m_position : 0;
        sf_count_t target = 0;
        if (__builtin_add_overflow(base, offset, &target) || target < 0)
            return -1;
        return m_position = target;
    }

    sf_count_t advance(sf_count_t count) {
        m_position += count;
        return count;
    }

    sf_count_t m_position = 0;
};

} // namespace pitchlens
