#pragma once

#include "music/pitch.h"
#include "support/range.h"

#include <QRectF>

namespace pitchlens {

/// Where time and pitch lie on a screen or a page. Every layer, axis and tool uses this one mapping.
struct Mapping {
    QRectF area;
    Range time;
    Range pitch;
    double tuning = 0;     ///< moves the keys and their lanes; pitches stay as they sound
    double pageDetail = 0; ///< on a page, the dots to each unit of `area`; 0 on a screen

    bool isPage() const { return pageDetail > 0; }

    int keyAt(double midi) const { return nearestKey(midi - tuning); }
    Range laneOf(int key) const { return Range{key - 0.5, key + 0.5}.shifted(tuning); }

    double xOf(double seconds) const { return area.left() + time.fractionOf(seconds) * area.width(); }
    double yOf(double midi) const { return area.bottom() - pitch.fractionOf(midi) * area.height(); }

    double timeAt(double x) const { return time.at((x - area.left()) / area.width()); }
    double pitchAt(double y) const { return pitch.at((area.bottom() - y) / area.height()); }

    double secondsPerPixel() const { return time.length() / area.width(); }
    double laneHeight() const { return area.height() / pitch.length(); }

    QRectF boxOf(Range seconds, Range midi) const {
        return {QPointF(xOf(seconds.from), yOf(midi.to)), QPointF(xOf(seconds.to), yOf(midi.from))};
    }
};

} // namespace pitchlens
