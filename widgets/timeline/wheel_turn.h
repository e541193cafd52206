#pragma once

#include <QWheelEvent>

#include <cmath>

namespace pitchlens {

/// What a turn of the wheel, or a stroke on a touchpad in either direction, asks of a view.
struct WheelTurn {
    explicit WheelTurn(const QWheelEvent& event) : zooms(event.modifiers().testFlag(Qt::ControlModifier)) {
        const double notches = (event.angleDelta().x() + event.angleDelta().y()) / 120.0;
        factor = std::pow(1.25, notches);
        pages = 0.1 * notches;
    }

    bool zooms;
    double factor; ///< if it zooms
    double pages;  ///< if it scrolls; positive away from the user
};

} // namespace pitchlens
