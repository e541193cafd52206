#include "audio/audio_writer.h"

#include "support/error.h"
#include "support/files.h"

#include <fmt/format.h>
#include <sndfile.hh>

#include <algorithm>
#include <cstring>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

int formatOf(const fs::path& path) {
    if (hasEnding(path, ".wav"))
        return SF_FORMAT_WAV | SF_FORMAT_PCM_16;
    if (hasEnding(path, ".flac"))
        return SF_FORMAT_FLAC | SF_FORMAT_PCM_16;
    if (hasEnding(path, ".ogg"))
        return SF_FORMAT_OGG | SF_FORMAT_VORBIS;
    if (hasEnding(path, ".opus"))
        return SF_FORMAT_OGG | SF_FORMAT_OPUS;
    throw Error(path, "cannot be written: sound is saved as .wav, .flac, .ogg or .opus");
}

/// Takes the encoded bytes. On a real file, libsndfile would not report a disk that fills while it closes.
struct MemoryFile {
    std::string bytes;
    sf_count_t position = 0;

    static MemoryFile& of(void* self) { return *static_cast<MemoryFile*>(self); }

    static SF_VIRTUAL_IO callbacks() {
        return {
            .get_filelen = [](void* self) -> sf_count_t { return of(self).bytes.size(); },
            .seek =
                [](sf_count_t offset, int whence, void* self) {
                    auto& [bytes, position] = of(self);
                    const sf_count_t base = whence == SEEK_END ? std::ssize(bytes) : position;
                    return position = whence == SEEK_SET ? offset : base + offset;
                },
            .write =
                [](const void* source, sf_count_t count, void* self) {
                    auto& [bytes, position] = of(self);
                    bytes.resize(std::max<sf_count_t>(bytes.size(), position + count));
                    std::memcpy(bytes.data() + position, source, count);
                    position += count;
                    return count;
                },
            .tell = [](void* self) { return of(self).position; },
        };
    }
};

} // namespace

void writeAudio(const fs::path& path, std::span<const float> samples, int rate, int channels) {
    MemoryFile encoded;
    {
        SF_VIRTUAL_IO callbacks = MemoryFile::callbacks();
        SndfileHandle file(callbacks, &encoded, SFM_WRITE, formatOf(path), channels, rate);
        if (!file.rawHandle())
            throw Error(path, fmt::format("cannot be written: {}", file.strError()));
        file.command(SFC_SET_CLIPPING, nullptr, SF_TRUE);
        const std::size_t blockSize = 4096 * channels; // the Vorbis encoder copies a block to the stack
        for (std::size_t done = 0; done < samples.size(); done += blockSize) {
            const sf_count_t count = std::min(blockSize, samples.size() - done);
            if (file.write(&samples[done], count) != count)
                throw Error(path, fmt::format("cannot be written: {}", file.strError()));
        }
    }
    writeFile(path, encoded.bytes);
}

} // namespace pitchlens
