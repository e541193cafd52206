#pragma once

#include "controls.h"

#include "music/note_decoder.h"

namespace pitchlens {

constexpr double percent = 0.01;

/// For a threshold; its values are per cent.
inline NamedSlider* probabilitySlider(const QString& name) {
    return new NamedSlider(name, qRound(Thresholds::lowestProbability / percent),
                           qRound(Thresholds::highestProbability / percent),
                           [](int value) { return QString::number(value * percent, 'f', 2); });
}

} // namespace pitchlens
