#include "timeline/axes.h"

#include "music/tuning.h"

#include <QPainter>

namespace pitchlens {
namespace {

struct TickStep {
    double seconds;
    int parts;
    int decimals;
};

constexpr TickStep tickSteps[] = {{0.01, 5, 2}, {0.02, 4, 2}, {0.05, 5, 2}, {0.1, 5, 1}, {0.2, 4, 1},
                                  {0.5, 5, 1},  {1, 5, 0},    {2, 4, 0},    {5, 5, 0},   {10, 5, 0},
                                  {15, 3, 0},   {30, 6, 0},   {60, 6, 0},   {120, 4, 0}, {300, 5, 0},
                                  {600, 5, 0},  {1800, 6, 0}, {3600, 6, 0}};
constexpr double labelSpacing = 84; // pixels
constexpr int axisFontPixels = 11;
constexpr double blackKeyShare = 0.52; // of the keyboard's width

TickStep stepOfAtLeast(double seconds) {
    for (const TickStep& step : tickSteps)
        if (step.seconds >= seconds)
            return step;
    return {std::ceil(seconds / 3600) * 3600, 2, 0};
}

void beginAxis(QPainter& painter, const QRectF& strip, const QColor& ground) {
    painter.save();
    painter.setClipRect(strip, Qt::IntersectClip);
    painter.fillRect(strip, ground);
    useAxisFont(painter);
}

/// A white key reaches to the middle of its black neighbours.
Range extentOf(int key) {
    if (isBlackKey(key))
        return {key - 0.5, key + 0.5};
    return {key - (isBlackKey(key - 1) ? 1 : 0.5), key + (isBlackKey(key + 1) ? 1 : 0.5)};
}

} // namespace

QString formatTime(double seconds, int decimals) {
    const qint64 scale = std::llround(std::pow(10, decimals));
    const qint64 units = std::llround(seconds * scale);
    const qint64 whole = units / scale;
    const QString text =
        whole < 3600 ? QString::asprintf("%lld:%02lld", whole / 60, whole % 60)
                     : QString::asprintf("%lld:%02lld:%02lld", whole / 3600, whole / 60 % 60, whole % 60);
    return decimals > 0 ? text + QString::asprintf(".%0*lld", decimals, units % scale) : text;
}

QString formatCents(double cents) {
    return (qRound(cents) < 0 ? "−" : "+") + QString::number(std::abs(qRound(cents)));
}

QString formatPitch(double pitch, double tuning) {
    return QString("%1 %2 ¢").arg(QString::fromStdString(keyName(nearestKey(pitch - tuning))),
                                  formatCents(centsOf(pitch, tuning)));
}

void useAxisFont(QPainter& painter) {
    QFont font = painter.font();
    font.setPixelSize(axisFontPixels);
    painter.setFont(font);
}

std::vector<Tick> timeTicks(const Mapping& mapping) {
    const TickStep step = stepOfAtLeast(labelSpacing * mapping.secondsPerPixel());
    const double small = step.seconds / step.parts;
    std::vector<Tick> ticks;
    for (qint64 index = std::ceil(mapping.time.from / small); index * small <= mapping.time.to; ++index)
        ticks.push_back({index * small, index % step.parts ? "" : formatTime(index * small, step.decimals)});
    return ticks;
}

void paintTimeRuler(QPainter& painter, const QRectF& strip, const Mapping& mapping, const Theme& theme) {
    beginAxis(painter, strip, theme.panel);
    painter.setPen(theme.muted);
    const QString unit = mapping.time.to < 3600 ? "min:s" : "h:min:s";
    const double unitWidth = painter.fontMetrics().horizontalAdvance(unit);
    painter.drawText(QPointF(mapping.area.left() - unitWidth - 8, strip.bottom() - 8), unit);
    for (const auto& [time, label] : timeTicks(mapping)) {
        const double x = mapping.xOf(time);
        const double length = label.isEmpty() ? 4 : strip.height() - 6;
        painter.fillRect(QRectF(x, strip.bottom() - length, 1, length), theme.faint);
        if (x + 5 + painter.fontMetrics().horizontalAdvance(label) <= strip.right())
            painter.drawText(QPointF(x + 5, strip.bottom() - 8), label);
    }
    painter.restore();
}

void paintKeyboard(QPainter& painter, const QRectF& strip, const Mapping& mapping, const Theme& theme,
                   std::optional<int> litKey) {
    beginAxis(painter, strip, theme.whiteKey);
    const Mapping keys{{strip.left(), mapping.area.top(), strip.width(), mapping.area.height()},
                       {0, 1},
                       mapping.pitch.shifted(-mapping.tuning)};
    const int lowest = nearestKey(keys.pitch.from) - 1;
    const int highest = nearestKey(keys.pitch.to) + 1;
    const bool roomForEveryName = keys.laneHeight() >= axisFontPixels;
    const QColor seam = withAlpha(theme.blackKey, 0.25);
    for (int key = lowest; key <= highest; ++key) {
        if (isBlackKey(key))
            continue;
        const QRectF box = keys.boxOf({0, 1}, extentOf(key));
        if (key == litKey)
            painter.fillRect(box, withAlpha(theme.accent, 0.6));
        if (keys.laneHeight() >= 6 || key % 12 == 0)
            painter.fillRect(QRectF(box.left(), box.bottom(), box.width(), 1) & strip, seam);
        const double middle = roomForEveryName ? keys.yOf(key) : box.center().y();
        const QRectF name(box.left(), middle - axisFontPixels / 2.0, box.width() - 4, axisFontPixels);
        if ((key % 12 == 0 || roomForEveryName) && strip.contains(name)) {
            painter.setPen(withAlpha(theme.blackKey, key % 12 == 0 ? 1 : 0.6));
            painter.drawText(name, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip,
                             QString::fromStdString(keyName(key)));
        }
    }
    for (int key = lowest; key <= highest; ++key)
        if (isBlackKey(key))
            painter.fillRect(keys.boxOf({0, blackKeyShare}, extentOf(key)) & strip,
                             key == litKey ? theme.accent : theme.blackKey);
    painter.fillRect(QRectF(strip.right() - 1, strip.top(), 1, strip.height()), seam);
    painter.restore();
}

} // namespace pitchlens
