#pragma once

#include "audio/audio_reader.h"

namespace pitchlens {

/// Which channel to analyse, from 0. Without one, a mix in which no channel cancels another.
using Channel = std::optional<int>;

/// Reads "mix", "left", "right" or a number from 1. Throws Error for anything else.
Channel parseChannel(std::string_view text);

enum class DcOffset { Removed, Kept };

/// A recording as analysis wants it: one channel at a chosen rate, without DC offset or delay.
class MonoReader {
public:
    /// Throws Error as openAudio() does, and if the file has no such channel.
    MonoReader(const std::filesystem::path& path, int rate, Channel channel = {},
               DcOffset dcOffset = DcOffset::Removed);
    ~MonoReader();

    /// Of the file itself.
    AudioInfo info() const;

    /// In samples at the chosen rate; an estimate if the file's is.
    std::int64_t length() const;

    /// Returns how many samples were filled; fewer than asked only at the end.
    std::size_t read(std::span<float> samples);

    /// `position` counts samples at the chosen rate.
    void seek(std::int64_t position);

    std::optional<std::string> warning() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

/// A whole recording in memory: for clips.
std::vector<float> readMono(const std::filesystem::path& path, int rate, Channel channel = {});

} // namespace pitchlens
