#pragma once

#include "picture_file.h"
#include "plots/figure.h"

#include <qcustomplot.h>

namespace pitchlens {

/// The part of a Plot that draws. Only Plot includes this: QCustomPlot needs Qt's keyword macros, which
/// tests and LibTorch cannot have.
class PlotCanvas : public QCustomPlot {
public:
    struct Zoom {
        Range x;
        Range y;
    };

    PlotCanvas();

    void setFigure(Figure figure);
    const Figure& figure() const { return m_figure; }

    Range view() const;

    /// The ranges of the axes as they were last drawn, or are about to be.
    Zoom shown() const;
    void zoomTo(std::optional<Zoom> zoom);
    void showAll() { zoomTo({}); }

    /// A file's bytes: what is in view, in light colours and at one size, whatever the window's.
    QByteArray picture(PictureFormat format) const;

    QSize sizeHint() const override { return {420, 240}; }
    QSize minimumSizeHint() const override { return {200, 140}; }

    std::function<void(bool zoomed)> onZoomed;
    std::function<void(QPointF place)> onClicked;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void invalidate();
    void compose(const Theme& theme, QSize size, double detail);
    void addLine(const Series& series, const QColor& colour, int columns);
    void addBars(const Series& series, const QColor& colour, int place, int count);
    void addCaptions(const Theme& theme, const QFont& font, QSize size);
    QCPColorScale& colourScale();
    void arrangeLegend(int width);
    QString valuesAt(double x) const;

    Figure m_figure;
    std::optional<Zoom> m_zoom;
    QCPColorScale* m_colourScale = nullptr; ///< from the first raster on
    bool m_stale = true; ///< composed when painted, so that plots out of sight cost nothing
};

} // namespace pitchlens
