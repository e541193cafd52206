#pragma once

#include "music/activations.h"

#include <memory>
#include <span>
#include <vector>

namespace pitchlens {

/// A bank of Hann-windowed complex sinusoids. The one at f Hz lasts 1 / (alpha·f + gamma) seconds.
struct VqtSettings {
    FrameGrid grid{44100, 512};
    double lowestPitch = 21; ///< of bin 0
    int binsPerOctave = 36;
    int binCount = 297; ///< bins above half the sample rate read 0
    double alpha = 0;   ///< 0 takes the spacing of the bins
    double gamma = 0;   ///< Hz; 0 gives the constant-Q transform

    double pitchOfBin(double bin) const { return lowestPitch + bin * 12 / binsPerOctave; }
};

/// The constant-Q or variable-Q transform. Several threads may use one at once.
class Vqt {
public:
    explicit Vqt(const VqtSettings& settings);
    ~Vqt();

    const VqtSettings& settings() const;

    /// How many samples on each side of a frame's centre affect it.
    std::int64_t reach() const;

    /// `frameCount` rows of binCount magnitudes; row n is centred on `samples[firstCentre + n * hop]`, and
    /// the signal is 0 outside `samples`. A sinusoid of amplitude 1 at a bin's frequency reads 1.
    /// Long signals are shared among threadCount() threads.
    std::vector<float> magnitudes(std::span<const float> samples, std::int64_t firstCentre,
                                  std::int64_t frameCount) const;

private:
    struct State;
    std::unique_ptr<const State> m_state;
};

} // namespace pitchlens
