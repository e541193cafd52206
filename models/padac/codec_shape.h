#pragma once

#include "music/activations.h"
#include "runs/settings.h"

namespace pitchlens::padac {

/// The settings of the encoder and the quantiser, which a probe keeps. The defaults are the paper's.
std::vector<Setting> encoderSettings();

/// Their values.
struct CodecShape {
    /// Throws Error if they do not fit together.
    explicit CodecShape(const Settings& settings);

    /// Samples on each side of a frame's hop that affect its latent.
    int reach() const;

    std::vector<std::int64_t> strides;
    FrameGrid grid;
    std::int64_t width;
    std::int64_t latent;
    std::int64_t codebooks;
    std::int64_t codebookSize;
    std::int64_t codeWidth;
};

/// A stage has one residual unit for each of these.
inline constexpr std::array unitDilations = {1, 3, 9};
constexpr int unitTaps = 7;

} // namespace pitchlens::padac
