#include "timeline/curve_layer.h"

#include "music/pitch.h"

#include <QPainter>

namespace pitchlens {
namespace {

constexpr QRgb lineColour = 0xffffffff;
constexpr QRgb edgeColour = 0xd0101018;
constexpr double halfWidth = 0.8; // pixels
constexpr double edgeWidth = 1;
constexpr double widestJoin = 1.25; // ratio of frequencies; further apart, points are a leap, not a slide
constexpr Range nothing{HUGE_VAL, -HUGE_VAL};

bool joins(const F0Point& point, const F0Point& next) {
    return next.voiced && next.frequency < point.frequency * widestJoin &&
           point.frequency < next.frequency * widestJoin;
}

} // namespace

void CurveLayer::setCurve(std::shared_ptr<const F0Track> curve) {
    m_curve = std::move(curve);
    Range hz = nothing;
    for (const F0Point& point : *m_curve)
        if (point.voiced)
            hz = hz.joined({point.frequency, point.frequency});
    m_extent = hz == nothing ? std::nullopt : std::optional(Range{pitchFromHz(hz.from), pitchFromHz(hz.to)});
    Q_EMIT changed();
}

/// The frequencies that the curve passes through in each of `count` columns.
std::vector<Range> CurveLayer::columnsOf(const Mapping& mapping, int count) const {
    std::vector<Range> columns(count, nothing);
    const double scale = count / mapping.time.length();
    auto point = std::ranges::lower_bound(*m_curve, mapping.time.from, {}, &F0Point::time);
    for (point -= point != m_curve->begin(); m_curve->end() - point > 1 && point->time < mapping.time.to;
         ++point) {
        if (!point->voiced)
            continue;
        const F0Point& next = point[1];
        const Range span{(point->time - mapping.time.from) * scale, (next.time - mapping.time.from) * scale};
        const Range hz{point->frequency, joins(*point, next) ? next.frequency : point->frequency};
        const auto hzAt = [&](double x) {
            return x <= span.from ? hz.from : x >= span.to ? hz.to : hz.at(span.fractionOf(x));
        };
        for (int column = static_cast<int>(std::max(0.0, span.from)); column < count && column < span.to;
             ++column)
            columns[column] = columns[column].joined(Range::between(hzAt(column), hzAt(column + 1)));
    }
    return columns;
}

void CurveLayer::paintAsLines(QPainter& painter, const Mapping& mapping) const {
    std::vector<QPolygonF> lines;
    const F0Point* previous = nullptr;
    for (const F0Point& point : *m_curve) {
        const bool isDrawn = point.voiced && mapping.time.contains(point.time) &&
                             mapping.pitch.contains(pitchFromHz(point.frequency));
        if (isDrawn && !(previous && joins(*previous, point)))
            lines.emplace_back();
        if (isDrawn)
            lines.back().append({mapping.xOf(point.time), mapping.yOf(pitchFromHz(point.frequency))});
        previous = isDrawn ? &point : nullptr;
    }
    for (const auto& [colour, width] :
         {std::pair{edgeColour, halfWidth + edgeWidth}, {lineColour, halfWidth}}) {
        painter.setPen(QPen(QColor::fromRgba(colour), width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        for (const QPolygonF& line : lines)
            painter.drawPolyline(line);
    }
}

/// A bar in each column of pixels costs the same at any zoom, and far less than a wide smooth line.
void CurveLayer::paint(QPainter& painter, const Mapping& mapping, const Theme& /*theme*/) {
    if (!m_extent)
        return;
    if (mapping.isPage())
        return paintAsLines(painter, mapping);
    const int count = std::max(1, qRound(mapping.area.width() * painter.device()->devicePixelRatio()));
    const double step = mapping.area.width() / count;
    const std::vector<Range> columns = columnsOf(mapping, count);
    for (const auto& [colour, spread] : {std::pair{edgeColour, edgeWidth}, {lineColour, 0.0}}) {
        for (int column = 0; column < count; ++column) {
            if (columns[column] == nothing)
                continue;
            const double left = mapping.area.left() + column * step;
            const double reach = halfWidth + spread;
            painter.fillRect(
                QRectF(QPointF(left - spread, mapping.yOf(pitchFromHz(columns[column].to)) - reach),
                       QPointF(left + step + spread, mapping.yOf(pitchFromHz(columns[column].from)) + reach)),
                QColor::fromRgba(colour));
        }
    }
}

std::optional<Range> joined(std::initializer_list<std::optional<Range>> ranges) {
    std::optional<Range> all;
    for (const std::optional<Range>& range : ranges)
        if (range)
            all = range->joined(all.value_or(*range));
    return all;
}

} // namespace pitchlens
