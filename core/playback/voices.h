#pragma once

#include "playback/mix.h"
#include "playback/sampler.h"

#include <deque>

// Each makes the block of sound for a moment of the recording, in seconds. Moments mostly rise, at any speed,
// and may jump. `transposition` is in semitones.

namespace pitchlens {

class NoteVoice {
public:
    /// Throws Error as Sampler does.
    NoteVoice(int rate, double transposition);

    void render(const Mix& mix, double moment, StereoBlock& block);

private:
    struct Sounding {
        const Note* note = nullptr;
        int voice = 0;
    };

    void catchUp(const Mix& mix, double moment);
    void press(const Note& note, const Mix& mix, double moment);
    void releaseIf(const std::function<bool(Sounding&)>& ends);

    Sampler m_sampler;
    double m_transposition;
    std::shared_ptr<const Notes> m_notes;
    Notes::const_iterator m_next;
    double m_moment = 0;
    std::vector<Sounding> m_sounding;
    std::deque<int> m_free; ///< voices, the longest silent first
};

/// A tone of a few harmonics that follows the pitch curve.
class CurveVoice {
public:
    CurveVoice(int rate, double transposition);

    void render(const F0Track& curve, double moment, StereoBlock& block);

private:
    int m_rate;
    double m_ratio;
    double m_step = 0;  ///< radians a sample
    double m_phase = 0; ///< radians
    double m_level = 0;
};

} // namespace pitchlens
