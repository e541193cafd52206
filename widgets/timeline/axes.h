#pragma once

#include "theme.h"
#include "timeline/mapping.h"

#include <optional>
#include <vector>

namespace pitchlens {

/// "1:05.25" or "1:02:03", with that many decimals of a second.
QString formatTime(double seconds, int decimals);

/// "+12" or "−3".
QString formatCents(double cents);

/// "A4 +12 ¢", in that tuning.
QString formatPitch(double pitch, double tuning);

void useAxisFont(QPainter& painter);

struct Tick {
    double time = 0;
    QString label; ///< empty for the small ticks between the labelled ones
};

/// At round times, with room for their labels.
std::vector<Tick> timeTicks(const Mapping& mapping);

/// Fills `strip`, which lies above the mapping's area and reaches further left, where the unit goes.
void paintTimeRuler(QPainter& painter, const QRectF& strip, const Mapping& mapping, const Theme& theme);

/// Fills `strip`, which lies to the left of the mapping's area.
void paintKeyboard(QPainter& painter, const QRectF& strip, const Mapping& mapping, const Theme& theme,
                   std::optional<int> litKey = {});

} // namespace pitchlens
