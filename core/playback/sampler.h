#pragma once

#include "playback/stretcher.h"

#include <memory>

namespace pitchlens {

/// Sampled instruments whose notes each have a pitch of their own. One thread at a time may use it.
class Sampler {
public:
    static constexpr int voiceCount = 64;

    /// Plays $PITCHLENS_SOUNDFONT, or else the system's smallest General MIDI SoundFont, which loads at once.
    /// Throws Error if there is none, or the build has no FluidSynth.
    explicit Sampler(int rate);
    ~Sampler();

    // Pitches are fractional MIDI. A voice may bend by two octaves.
    void press(int voice, int program, double pitch, int velocity);
    void bend(int voice, double pitch);
    void release(int voice);

    void render(StereoBlock& block);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace pitchlens
