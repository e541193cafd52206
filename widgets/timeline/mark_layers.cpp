#include "timeline/mark_layers.h"

#include "timeline/axes.h"

#include <QPainter>

#include <bit>

namespace pitchlens {
namespace {

constexpr QRgb checkedColour = 0x009e73;
constexpr double checkedHeight = 4;
constexpr double closestLines = 7; // pixels
constexpr double closestNumbers = 34;

} // namespace

void SectionLayer::setSections(std::vector<Section> sections, std::vector<Range> checked) {
    m_sections = std::move(sections);
    m_checked = std::move(checked);
    Q_EMIT changed();
}

void SectionLayer::paint(QPainter& painter, const Mapping& mapping, const Theme& theme) {
    useAxisFont(painter);
    painter.setPen(theme.text);
    for (const auto& [time, name] : m_sections) {
        const QRectF box =
            mapping.boxOf(time, mapping.pitch).adjusted(0, 1, -1, -checkedHeight) & mapping.area;
        if (box.isEmpty())
            continue;
        painter.fillRect(box, withAlpha(theme.accent, 0.16));
        if (time.from >= mapping.time.from)
            painter.fillRect(QRectF(box.topLeft(), QSizeF(2, box.height())), theme.accent);
        painter.drawText(
            box.adjusted(6, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine,
            painter.fontMetrics().elidedText(QString::fromStdString(name), Qt::ElideRight, box.width() - 8));
    }
    for (const Range passage : m_checked) {
        QRectF box = mapping.boxOf(passage, mapping.pitch);
        box.setTop(box.bottom() - checkedHeight + 1);
        painter.fillRect(box & mapping.area, QColor(checkedColour));
    }
}

void BeatLayer::setBeats(Beats beats) {
    m_beats = std::move(beats);
    Q_EMIT changed();
}

void BeatLayer::paint(QPainter& painter, const Mapping& mapping, const Theme& theme) {
    const std::vector<double>& times = m_beats.times;
    const int first = std::ranges::lower_bound(times, mapping.time.from) - times.begin();
    const int end = std::ranges::upper_bound(times, mapping.time.to) - times.begin();
    if (first >= end)
        return;
    const int perBar = m_beats.metre.beatsPerBar();
    const double spacing = end - first > 1
                               ? (mapping.xOf(times[end - 1]) - mapping.xOf(times[first])) / (end - first - 1)
                               : HUGE_VAL;
    const auto barsIn = [&](double pixels) -> int {
        return std::bit_ceil<unsigned>(std::ceil(pixels / (spacing * perBar)));
    };
    const QRectF& area = mapping.area;
    useAxisFont(painter);
    painter.setPen(theme.muted);
    for (int beat = first; beat < end; ++beat) {
        const bool startsBar = m_beats.placeInBar(beat) == 0;
        const int bar = beat / perBar; // the first whole bar is shown as 1
        if (startsBar ? bar % barsIn(closestLines) != 0 : spacing < closestLines)
            continue;
        const double x = mapping.isPage() ? mapping.xOf(times[beat]) : std::round(mapping.xOf(times[beat]));
        if (m_style == Style::Grid) {
            painter.fillRect(QRectF(x, area.top(), 1, area.height()),
                             withAlpha(Qt::gray, startsBar ? 0.7 : 0.3));
            continue;
        }
        const bool isNumbered = startsBar && bar % barsIn(closestNumbers) == 0;
        const double length = area.height() * (isNumbered ? 0.9 : 0.4); // the others pass under the numbers
        painter.fillRect(QRectF(x - 0.5, area.bottom() - length, 2, length),
                         startsBar ? theme.text : theme.muted);
        if (isNumbered && x + closestNumbers < area.right())
            painter.drawText(QPointF(x + 4, area.top() + 10), QString::number(bar + 1));
    }
}

} // namespace pitchlens
