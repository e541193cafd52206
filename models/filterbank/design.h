#pragma once

#include "music/activations.h"
#include "runs/settings.h"

namespace pitchlens::filterbank {

constexpr FrameGrid frameGrid{16000, 512};

// The filters' nominal centres, and the bandwidths of the paper's VQT.
constexpr double lowestPitch = 24;
constexpr int filtersPerOctave = 36;
constexpr int filterCount = 7 * filtersPerOctave;
constexpr double vqtGamma = 4.44615; ///< Hz
constexpr int tapCount = 3149;

/// The settings that make up a model. The defaults are the paper's.
std::vector<Setting> networkSettings();

/// One of the paper's front ends, as its name in the setting `front_end` spells it.
struct Design {
    enum class Kind { Mel, Cqt, Vqt, FixedComb, Classic, Hilbert };
    enum class Start { Random, Vqt, Comb };
    enum class Dropout { None, Bernoulli, Gaussian, Variational };

    explicit Design(const Settings& settings);

    /// Whether a bank of taps filters the audio, and not a fixed transform.
    bool hasTaps() const { return kind >= Kind::FixedComb; }

    Kind kind = Kind::Mel;
    Start start = Start::Comb;
    Dropout dropout = Dropout::None;
};

} // namespace pitchlens::filterbank
