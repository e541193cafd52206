#pragma once

#include "plots/cloud.h"

#include <qcustomplot.h>

namespace pitchlens {

struct Theme;

/// Draws a Cloud in a plot, which owns it, and adds a named graph for each entry of its legend.
class CloudPlottable : public QCPAbstractPlottable {
public:
    CloudPlottable(QCustomPlot& plot, Cloud cloud, const Theme& theme);

    double selectTest(const QPointF&, bool, QVariant*) const override { return -1; }
    QCPRange getKeyRange(bool& found, QCP::SignDomain) const override;
    QCPRange getValueRange(bool& found, QCP::SignDomain, const QCPRange&) const override;

protected:
    void draw(QCPPainter* painter) override;
    void drawLegendIcon(QCPPainter*, const QRectF&) const override {}

private:
    /// Calls `dot` with each point's pixel and colour, in an order in which no group hides another.
    void forEachDot(const std::function<void(QPointF, QRgb)>& dot) const;
    void drawAsImage(QCPPainter& painter, double radius) const;

    Cloud m_cloud;
    const Theme& m_theme;
    QList<QRgb> m_colours; ///< of the groups
};

/// The least rectangle around the points, with a margin.
QRectF boundsOf(const Cloud& cloud);

/// From a plot's coordinates to its pixels.
QTransform pixelTransform(const QCustomPlot& plot);

} // namespace pitchlens
