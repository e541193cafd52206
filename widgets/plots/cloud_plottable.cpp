#include "plots/cloud_plottable.h"

#include "colour_map.h"
#include "plots/figure.h"
#include "theme.h"

namespace pitchlens {
namespace {

constexpr qsizetype scramblingStep = 1'000'003; // a prime above any count of points

QRgb blended(QRgb from, QRgb to, double share) {
    const auto mix = [share](int one, int other) { return static_cast<int>(one + share * (other - one)); };
    return qRgb(mix(qRed(from), qRed(to)), mix(qGreen(from), qGreen(to)), mix(qBlue(from), qBlue(to)));
}

QRgb colourOf(const Cloud::Group& group, const Theme& theme) {
    if (group.level) // without the ends, which one theme or the other would hide
        return colourMaps()[0].colours[static_cast<int>(Range{55, 228}.at(*group.level))];
    if (!group.category)
        return theme.faint.rgb();
    const QRgb hue = seriesColour(*group.category, theme).rgb();
    const int round = *group.category % Cloud::Group::categories / 8;
    return round == 0   ? hue
           : round == 1 ? blended(hue, qRgb(255, 255, 255), 0.5)
                        : blended(hue, qRgb(60, 20, 60), 0.5);
}

} // namespace

QRectF boundsOf(const Cloud& cloud) {
    const QRectF all = QPolygonF(cloud.points).boundingRect();
    const auto marginOf = [](double length) { return length > 0 ? 0.03 * length : 1; };
    const double x = marginOf(all.width()), y = marginOf(all.height());
    return all.adjusted(-x, -y, x, y);
}

QTransform pixelTransform(const QCustomPlot& plot) {
    const QRect area = plot.axisRect()->rect();
    const QCPRange x = plot.xAxis->range(), y = plot.yAxis->range();
    return QTransform::fromTranslate(area.left(), area.bottom())
        .scale(area.width() / x.size(), -area.height() / y.size())
        .translate(-x.lower, -y.lower);
}

CloudPlottable::CloudPlottable(QCustomPlot& plot, Cloud cloud, const Theme& theme)
    : QCPAbstractPlottable(plot.xAxis, plot.yAxis), m_cloud(std::move(cloud)), m_theme(theme) {
    for (const Cloud::Group& group : std::as_const(m_cloud.groups)) {
        m_colours << colourOf(group, theme);
        if (!group.isListed)
            continue;
        QCPGraph* entry = plot.addGraph();
        entry->setName(group.name);
        entry->setLineStyle(QCPGraph::lsNone);
        entry->setScatterStyle({QCPScatterStyle::ssDisc, QColor(m_colours.last()), 8});
    }
}

QCPRange CloudPlottable::getKeyRange(bool& found, QCP::SignDomain) const {
    found = true;
    const QRectF bounds = boundsOf(m_cloud);
    return {bounds.left(), bounds.right()};
}

QCPRange CloudPlottable::getValueRange(bool& found, QCP::SignDomain, const QCPRange&) const {
    found = true;
    const QRectF bounds = boundsOf(m_cloud);
    return {bounds.top(), bounds.bottom()};
}

void CloudPlottable::forEachDot(const std::function<void(QPointF, QRgb)>& dot) const {
    const QTransform toPixels = pixelTransform(*parentPlot());
    const QRectF area = clipRect();
    const auto show = [&](qsizetype point, const QList<QRgb>& colours) {
        if (const QPointF pixel = toPixels.map(m_cloud.points[point]); area.contains(pixel))
            dot(pixel, colours[m_cloud.groupOfPoint[point]]);
    };
    QList<QRgb> faded = m_colours;
    for (QRgb& colour : faded)
        colour = blended(colour, m_theme.panel.rgb(), m_cloud.selected.size() > 1 ? 0.82 : 0);
    for (qsizetype turn = 0; turn < m_cloud.points.size(); ++turn)
        show(turn * scramblingStep % m_cloud.points.size(), faded);
    for (const int point : m_cloud.selected)
        show(point, m_colours);
}

/// Many times as fast as a painter's circles.
void CloudPlottable::drawAsImage(QCPPainter& painter, double radius) const {
    const double detail = parentPlot()->devicePixelRatioF();
    const double reach = radius * detail + 0.3; // so that a small dot is round, not a diamond
    const int border = static_cast<int>(reach) + 2;
    const QRect area = clipRect();
    QImage image(area.size() * detail + QSize(2 * border + 1, 2 * border + 1),
                 QImage::Format_ARGB32_Premultiplied);
    image.fill(0);
    std::vector<int> offsets;
    for (int y = -border; y <= border; ++y)
        for (int x = -border; x <= border; ++x)
            if (std::hypot(x, y) <= reach)
                offsets.push_back(y * image.width() + x);
    auto* pixels = reinterpret_cast<QRgb*>(image.bits());
    forEachDot([&](QPointF pixel, QRgb colour) {
        const QPoint centre = ((pixel - area.topLeft()) * detail).toPoint() + QPoint(border, border);
        for (const int offset : offsets)
            pixels[centre.y() * image.width() + centre.x() + offset] = colour;
    });
    image.setDevicePixelRatio(detail);
    painter.drawImage(area.topLeft() - QPointF(border, border) / detail, image);
}

void CloudPlottable::draw(QCPPainter* painter) {
    const double zoom = boundsOf(m_cloud).width() / keyAxis()->range().size();
    const double radius = std::clamp(150 * zoom / std::sqrt(m_cloud.points.size() + 1), 1.0, 3.7);
    painter->setAntialiasing(true);
    if (painter->modes().testFlag(QCPPainter::pmVectorized)) {
        painter->setPen(Qt::NoPen);
        forEachDot([&](QPointF pixel, QRgb colour) {
            painter->setBrush(QColor(colour));
            painter->drawEllipse(pixel, radius, radius);
        });
    } else {
        drawAsImage(*painter, radius);
    }
    if (m_cloud.selected.size() == 1) {
        painter->setPen(QPen(m_theme.text, 2));
        painter->setBrush(Qt::NoBrush);
        painter->drawEllipse(pixelTransform(*parentPlot()).map(m_cloud.points.at(m_cloud.selected.first())),
                             7, 7);
    }
}

} // namespace pitchlens
