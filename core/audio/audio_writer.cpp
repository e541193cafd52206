#include "audio/audio_writer.h"

#include "audio/virtual_file.h"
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
struct MemoryFile : VirtualFile {
    std::string bytes;

    sf_count_t size() const override { return std::ssize(bytes); }

    sf_count_t write(const void* source, sf_count_t count) override {
        bytes.resize(std::max(size(), position() + count));
        std::memcpy(bytes.data() + position(), source, count);
        return count;
    }
};

} // namespace

void writeAudio(const fs::path& path, std::span<const float> samples, int rate, int channels) {
    MemoryFile encoded;
    {
        SF_VIRTUAL_IO callbacks = MemoryFile::callbacks();
        SndfileHandle file(callbacks, static_cast<VirtualFile*>(&encoded), SFM_WRITE, formatOf(path),
                           channels, rate);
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
