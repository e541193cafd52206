#pragma once

#include "audio/audio_reader.h"

namespace pitchlens {

/// Turns interleaved channels into one.
class ChannelMix {
public:
    /// Takes one channel, counted from 0.
    ChannelMix(int channels, int chosen);

    /// The mean of the channels that sound, with those in opposite polarity turned round. It listens to a
    /// few short excerpts spread over the file, and leaves the reader at its start.
    explicit ChannelMix(AudioReader& reader);

    /// Decides again if `samples` are far louder than the excerpts, which then held only silence or noise.
    /// Returns whether the mix changed.
    bool reconsider(std::span<const float> samples);

    void apply(std::span<const float> samples, std::span<float> mono) const;

private:
    std::vector<float> m_weights;
    std::optional<double> m_heardPower; ///< of the loudest channel in what the weights rest on
};

} // namespace pitchlens
