#include "audio/audio_writer.h"

#include "audio/virtual_file.h"
#include "support/error.h"
#include "support/files.h"

#include <fmt/format.h>
#include <sndfile.hh>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>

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

/// Takes the encoded bytes. On its own file, libsndfile would not report a disk that fills while it closes.
struct CheckedFile : VirtualFile {
    explicit CheckedFile(const fs::path& path) : stream(path, std::ios::binary) {}

    std::ofstream stream;
    sf_count_t length = 0;

    sf_count_t size() const override { return length; }

    sf_count_t write(const void* source, sf_count_t count) override {
        stream.seekp(position()).write(static_cast<const char*>(source), count);
        length = std::max(length, position() + count);
        return count;
    }
};

} // namespace

void writeAudio(const fs::path& path, std::span<const float> samples, int rate, int channels) {
    streamAudio(path, rate, channels, [&](const SampleSink& write) { write(samples); });
}

void copyPassage(const fs::path& path, const fs::path& recording, Channel channel, Range passage) {
    const int rate = openAudio(recording)->info().rate;
    MonoReader audio(recording, rate, channel);
    audio.seek(std::llround(passage.from * rate));
    streamAudio(path, rate, 1, [&](const SampleSink& write) {
        std::vector<float> samples(rate);
        for (std::int64_t left = std::llround(passage.length() * rate); left > 0; left -= rate)
            write(std::span(samples).first(
                audio.read(std::span(samples).first(std::min<std::int64_t>(left, rate)))));
    });
}

void streamAudio(const fs::path& path, int rate, int channels,
                 const std::function<void(const SampleSink&)>& produce) {
    const int format = formatOf(path);
    const auto fail = [&](const char* cause) {
        throw Error(path, fmt::format("cannot be written: {}", cause));
    };
    replaceFile(path, [&](const fs::path& temporary) {
        CheckedFile encoded(temporary);
        {
            SF_VIRTUAL_IO callbacks = CheckedFile::callbacks();
            SndfileHandle file(callbacks, static_cast<VirtualFile*>(&encoded), SFM_WRITE, format, channels,
                               rate);
            if (!file.rawHandle())
                fail(file.strError());
            file.command(SFC_SET_CLIPPING, nullptr, SF_TRUE);
            produce([&](std::span<const float> samples) {
                const std::size_t blockSize =
                    4096 * channels; // the Vorbis encoder copies a block to the stack
                for (std::size_t done = 0; done < samples.size(); done += blockSize) {
                    const sf_count_t count = std::min(blockSize, samples.size() - done);
                    if (file.write(&samples[done], count) != count)
                        fail(file.strError());
                    if (!encoded.stream)
                        fail(std::strerror(errno));
                }
            });
        }
        if (!encoded.stream.flush())
            fail(std::strerror(errno));
    });
}

} // namespace pitchlens
