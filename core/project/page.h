#pragma once

#include "support/range.h"

namespace pitchlens {

/// The size of a figure.
struct PageSize {
    static constexpr Range millimetres{30, 600};
    static constexpr Range resolutions{72, 600};

    double width = 170; ///< mm
    double height = 80;
    int dpi = 300; ///< of a PNG, and of the spectrogram in a drawing
};

} // namespace pitchlens
