#include "plots/plot_canvas.h"

#include "plots/cloud_plottable.h"
#include "plots/raster_plottable.h"
#include "theme.h"

#include <QToolTip>

namespace pitchlens {
namespace {

using Style = Series::Style;

constexpr QSize pictureSize(640, 400);
constexpr int pictureDetail = 3; // pixels of a PNG, and columns of a thinned line, for each unit of that size
constexpr int leastZoomPixels = 6;
constexpr QSize aroundAxes(70, 50); // about what titles and numbers take

bool isBars(const Series& series) {
    return series.style == Style::Bars;
}

double barSpacing(const Series& series) {
    double least = INFINITY;
    for (qsizetype index = 1; index < series.x.size(); ++index)
        least = std::min(least, series.x[index] - series.x[index - 1]);
    return std::isfinite(least) ? least : 1;
}

double drawable(double value, const Axis& axis) {
    return std::isfinite(value) && (value > 0 || !axis.logarithmic) ? value : qQNaN();
}

/// Whether the line goes up and down by many times its own height.
bool isJagged(const QList<double>& values, const std::vector<qsizetype>& drawn) {
    constexpr double mostHeights = 20;
    Range span{INFINITY, -INFINITY};
    double travel = 0;
    double previous = qQNaN();
    for (const qsizetype index : drawn) {
        span = {std::fmin(span.from, values[index]), std::fmax(span.to, values[index])};
        travel += std::fmax(0, std::abs(values[index] - std::exchange(previous, values[index])));
    }
    return travel > mostHeights * span.length();
}

/// Powers of ten where several are in view, and round numbers where they are not.
class LogTicker : public QCPAxisTickerLog {
    QVector<double> createTickVector(double step, const QCPRange& range) override {
        if (range.upper > 30 * range.lower)
            return QCPAxisTickerLog::createTickVector(step, range);
        // NOLINTNEXTLINE(bugprone-parent-virtual-call): the linear ticks are wanted
        return QCPAxisTicker::createTickVector(getTickStep(range), range);
    }
};

void dress(QCPAxis& drawn, const Axis& axis, const Theme& theme, const QFont& font) {
    if (!axis.labels.empty()) {
        const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
        for (const auto& [place, label] : axis.labels)
            ticker->addTick(place, label);
        drawn.setTicker(ticker);
    } else if (axis.logarithmic) {
        drawn.setTicker(QSharedPointer<LogTicker>::create());
    } else {
        drawn.setTicker(QSharedPointer<QCPAxisTicker>::create());
    }
    drawn.setScaleType(axis.logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    drawn.setNumberFormat("gb");
    drawn.setNumberPrecision(axis.logarithmic ? 4 : 7);
    drawn.setTicks(axis.isNumbered);
    drawn.setTickLabels(axis.isNumbered);
    drawn.grid()->setVisible(axis.isNumbered);
    drawn.setSubTicks(false);
    drawn.setTickLength(0, 3);
    drawn.setBasePen(axis.isNumbered ? QPen(theme.faint) : QPen(Qt::NoPen));
    drawn.setTickPen(theme.faint);
    drawn.setLabel(axis.title);
    drawn.setLabelFont(font);
    drawn.setLabelColor(theme.muted);
    drawn.setTickLabelFont(font);
    drawn.setTickLabelColor(theme.muted);
    drawn.grid()->setPen(withAlpha(theme.border, 0.6));
    drawn.grid()->setZeroLinePen(theme.faint);
}

QCPRange rangeOfX(const Figure& figure) {
    if (figure.x.range)
        return {figure.x.range->from, figure.x.range->to};
    if (figure.raster)
        return {figure.raster->x.from, figure.raster->x.to};
    if (figure.cloud) {
        const QRectF bounds = boundsOf(*figure.cloud);
        return {bounds.left(), bounds.right()};
    }
    Range all{INFINITY, -INFINITY};
    for (const Series& series : figure.series) {
        const auto first = figure.x.logarithmic ? std::ranges::upper_bound(series.x, 0.0) : series.x.begin();
        const double margin = isBars(series) ? 0.6 * barSpacing(series) : 0;
        if (first != series.x.end())
            all = {std::min(all.from, *first - margin), std::max(all.to, series.x.last() + margin)};
    }
    if (all.length() < 0)
        return figure.x.logarithmic ? QCPRange(1, 10) : QCPRange(0, 1);
    return all.length() > 0 ? QCPRange(all.from, all.to) : QCPRange(all.from / 2, all.to * 1.5 + 1);
}

} // namespace

PlotCanvas::PlotCanvas() {
    setLocale(QLocale::c());
    setAutoAddPlottableToLegend(false);
    setPlottingHint(QCP::phImmediateRefresh, false); // a paint within a replot could not replot in its turn
    // Alone in its row, the legend's greatest width would be the plot's too.
    auto* legendRow = new QCPLayoutGrid;
    plotLayout()->addElement(1, 0, legendRow);
    legendRow->addElement(0, 0, legend);
    legendRow->addElement(0, 1, new QCPLayoutElement(this));
    legendRow->setColumnStretchFactor(1, 0.001);
    legendRow->setColumnSpacing(0);
    plotLayout()->setRowStretchFactor(1, 0.001);
    plotLayout()->setRowSpacing(0);
    axisRect()->setMinimumMargins({0, 8, 22, 0});
    legend->setBorderPen(Qt::NoPen);
    legend->setBrush(Qt::NoBrush);
    legend->setIconSize(18, 10);

    setSelectionRectMode(QCP::srmCustom);
    connect(selectionRect(), &QCPSelectionRect::accepted, this, [this](const QRect& dragged) {
        if (dragged.normalized().width() < leastZoomPixels)
            return invalidate();
        const QCPRange x = selectionRect()->range(xAxis);
        const bool flat = dragged.normalized().height() < leastZoomPixels;
        const QCPRange y = flat ? yAxis->range() : selectionRect()->range(yAxis);
        zoomTo(Zoom{{x.lower, x.upper}, {y.lower, y.upper}});
    });
    connect(this, &QCustomPlot::mouseRelease, this, [this](const QMouseEvent* event) {
        if (!mMouseHasMoved && axisRect()->rect().contains(event->pos()))
            onClicked(
                {xAxis->pixelToCoord(event->position().x()), yAxis->pixelToCoord(event->position().y())});
    });
    connect(this, &QCustomPlot::mouseDoubleClick, this, &PlotCanvas::showAll);
}

void PlotCanvas::setFigure(Figure figure) {
    if (figure.x.title != m_figure.x.title || figure.y.title != m_figure.y.title ||
        figure.y.logarithmic != m_figure.y.logarithmic)
        showAll();
    m_figure = std::move(figure);
    setFocusPolicy(m_figure.cloud ? Qt::StrongFocus : Qt::ClickFocus);
    invalidate();
}

Range PlotCanvas::view() const {
    const QCPRange all = rangeOfX(m_figure);
    return m_zoom ? m_zoom->x : Range{all.lower, all.upper};
}

PlotCanvas::Zoom PlotCanvas::shown() const {
    return m_zoom.value_or(Zoom{view(), {yAxis->range().lower, yAxis->range().upper}});
}

void PlotCanvas::zoomTo(std::optional<Zoom> zoom) {
    m_zoom = zoom;
    invalidate();
    if (onZoomed)
        onZoomed(zoom.has_value());
}

void PlotCanvas::invalidate() {
    m_stale = true;
    update();
}

bool PlotCanvas::event(QEvent* event) {
    if (event->type() == QEvent::Wheel) { // it scrolls the page of plots
        event->ignore();
        return false;
    }
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), valuesAt(xAxis->pixelToCoord(help->x())), this);
        return true;
    }
    if (event->type() == QEvent::StyleChange || event->type() == QEvent::Resize)
        invalidate();
    return QCustomPlot::event(event);
}

void PlotCanvas::paintEvent(QPaintEvent* event) {
    if (std::exchange(m_stale, false)) {
        compose(Theme::current(), size(), devicePixelRatioF());
        replot(rpQueuedRefresh);
    }
    QCustomPlot::paintEvent(event);
}

void PlotCanvas::compose(const Theme& theme, QSize size, double detail) {
    QFont small = font();
    small.setPixelSize(11);
    setBackground(theme.panel);
    selectionRect()->setPen(theme.accent);
    selectionRect()->setBrush(withAlpha(theme.accent, 0.12));
    legend->setFont(small);
    legend->setTextColor(theme.text);
    dress(*xAxis, m_figure.x, theme, small);
    dress(*yAxis, m_figure.y, theme, small);
    xAxis->setRange(view().from, view().to);

    clearPlottables();
    clearItems();
    const int barSeries = std::ranges::count_if(m_figure.series, isBars);
    for (int index = 0, barPlace = 0; const Series& series : std::as_const(m_figure.series)) {
        const QColor colour = seriesColour(series.colour.value_or(index), theme);
        if (isBars(series))
            addBars(series, colour, barPlace++, barSeries);
        else
            addLine(series, colour, size.width() * detail);
        ++index;
    }
    if (m_figure.cloud)
        new CloudPlottable(*this, *m_figure.cloud, theme);
    for (const double x : std::as_const(m_figure.marks)) {
        auto* mark = new QCPItemStraightLine(this);
        mark->point1->setCoords(x, 1);
        mark->point2->setCoords(x, 2);
        mark->setLayer("axes");
        mark->setPen(QPen(m_figure.raster ? Qt::white : theme.muted, 1, Qt::DashLine));
    }
    arrangeLegend(size.width());

    if (const auto fixed = m_zoom ? m_zoom->y : m_figure.y.range) {
        yAxis->setRange(fixed->from, fixed->to);
    } else if (m_figure.raster) {
        yAxis->setRange(m_figure.raster->y.from, m_figure.raster->y.to);
    } else {
        yAxis->setRange(m_figure.y.logarithmic ? 0.1 : 0, 1);
        yAxis->rescale();
        const bool standsOnZero = barSeries > 0 && yAxis->range().lower == 0;
        yAxis->scaleRange(m_figure.cloud ? 1 : 1.08);
        if (standsOnZero)
            yAxis->setRangeLower(0);
    }
    if (m_figure.raster) {
        dress(*colourScale().axis(), {m_figure.raster->title}, theme, small);
        addRaster(*this, colourScale(), *m_figure.raster, (size - aroundAxes) * detail);
    }
    addCaptions(theme, small, size - aroundAxes);
}

QCPColorScale& PlotCanvas::colourScale() {
    if (!m_colourScale) {
        plotLayout()->addElement(0, 1, m_colourScale = new QCPColorScale(this));
        plotLayout()->setColumnSpacing(0);
        m_colourScale->setBarWidth(10);
        axisRect()->setMinimumMargins({0, 8, 10, 0});
        auto* alike = new QCPMarginGroup(this);
        axisRect()->setMarginGroup(QCP::msTop | QCP::msBottom, alike);
        m_colourScale->setMarginGroup(QCP::msTop | QCP::msBottom, alike);
    }
    return *m_colourScale;
}

void PlotCanvas::addCaptions(const Theme& theme, const QFont& font, QSize size) {
    const auto shareOf = [](const QCPAxis* axis, double value) {
        const auto scaled = [axis](double place) {
            return axis->scaleType() == QCPAxis::stLogarithmic ? std::log(place) : place;
        };
        return Range{scaled(axis->range().lower), scaled(axis->range().upper)}.fractionOf(scaled(value));
    };
    QList<QRectF> taken;
    for (const auto& [place, text] : std::as_const(m_figure.captions)) {
        QRectF room({}, QFontMetricsF(font).size(0, text));
        room.moveCenter(
            {size.width() * shareOf(xAxis, place.x()), size.height() * shareOf(yAxis, place.y())});
        if (std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(room); }))
            continue;
        taken << room;
        auto* caption = new QCPItemText(this);
        caption->position->setCoords(place);
        caption->setPositionAlignment(Qt::AlignHCenter | Qt::AlignBottom);
        caption->setText(text);
        caption->setFont(font);
        caption->setColor(theme.text);
    }
}

void PlotCanvas::addLine(const Series& series, const QColor& colour, int columns) {
    const std::vector<qsizetype> kept = pointsToDraw(series, view(), columns, m_figure.x.logarithmic);
    const auto graphOf = [&](const QList<double>& values) {
        QVector<QCPGraphData> points;
        for (const qsizetype index : kept)
            if (!std::isnan(drawable(series.x[index], m_figure.x)))
                points.append({series.x[index], drawable(values[index], m_figure.y)});
        QCPGraph* graph = addGraph();
        graph->setName({});
        graph->setAdaptiveSampling(false);
        graph->data()->set(points, true);
        graph->setPen(Qt::NoPen);
        return graph;
    };
    if (!series.low.empty()) {
        QCPGraph* band = graphOf(series.low);
        band->setBrush(withAlpha(colour, 0.2));
        band->setChannelFillGraph(graphOf(series.high));
    }
    // Qt is slow to stroke a jagged line that is wider than a pixel.
    const bool thin = series.style == Style::Faint || isJagged(series.y, kept);
    QCPGraph* line = graphOf(series.y);
    line->setPen(QPen(withAlpha(colour, series.style == Style::Faint ? 0.25 : 1), thin ? 0 : 1.8,
                      series.style == Style::Dashed ? Qt::DashLine : Qt::SolidLine));
    if ((series.style == Style::Dotted && std::ssize(kept) < columns / 8) || series.x.size() == 1)
        line->setScatterStyle({QCPScatterStyle::ssDisc, 4});
    if (series.style != Style::Faint)
        line->setName(series.name);
}

void PlotCanvas::addBars(const Series& series, const QColor& colour, int place, int count) {
    const double width = 0.82 * barSpacing(series) / count;
    auto* bars = new QCPBars(xAxis, yAxis);
    bars->setName(series.name);
    bars->setWidth(width);
    bars->setPen(Qt::NoPen);
    bars->setBrush(colour);
    auto* whiskers = new QCPErrorBars(xAxis, yAxis);
    whiskers->setDataPlottable(bars);
    whiskers->setPen(legend->textColor());
    whiskers->setSymbolGap(0);
    for (qsizetype index = 0; index < series.x.size(); ++index) {
        const double y = drawable(series.y[index], m_figure.y);
        if (std::isnan(y))
            continue;
        bars->addData(series.x[index] + width * (place - (count - 1) / 2.0), y);
        if (!series.low.empty())
            whiskers->addData(y - series.low[index], series.high[index] - y);
    }
}

void PlotCanvas::arrangeLegend(int width) {
    constexpr int besideName = 44; // pixels of an entry's sample and its gaps
    const QFontMetrics metrics(legend->font());
    QList<QCPAbstractPlottable*> named;
    int widest = 0;
    for (int index = 0; index < plottableCount(); ++index) {
        QCPAbstractPlottable* drawn = plottable(index);
        if (drawn->name().isEmpty())
            continue;
        drawn->setName(
            metrics.elidedText(drawn->name().simplified(), Qt::ElideMiddle, width / 2 - besideName));
        widest = std::max(widest, metrics.horizontalAdvance(drawn->name()));
        named << drawn;
    }
    legend->simplify();
    legend->setWrap(std::max(1, width / (widest + besideName)));
    legend->setMaximumSize(named.size() * (widest + besideName) + 8, QWIDGETSIZE_MAX);
    legend->setFillOrder(QCPLayoutGrid::foColumnsFirst);
    legend->setMargins(named.empty() ? QMargins() : QMargins(8, 2, 0, 2));
    legend->setVisible(!named.empty());
    for (QCPAbstractPlottable* drawn : named)
        drawn->addToLegend();
}

QString PlotCanvas::valuesAt(double x) const {
    QStringList lines;
    for (const Series& series : m_figure.series) {
        if (series.x.empty())
            continue;
        qsizetype index = std::lower_bound(series.x.begin(), series.x.end() - 1, x) - series.x.begin();
        if (index > 0 && x - series.x[index - 1] < series.x[index] - x)
            --index;
        const auto& labels = m_figure.x.labels;
        const auto label = std::ranges::find(labels, series.x[index], &std::pair<double, QString>::first);
        const QString place =
            label == labels.end() ? QString::number(series.x[index], 'g', 8) : label->second;
        const QString value = tr("%1 at %2").arg(QString::number(series.y[index], 'g', 4), place);
        lines << (series.name.isEmpty() ? value : series.name + ": " + value);
    }
    return lines.empty() ? QString() : Qt::convertFromPlainText(lines.join('\n'), Qt::WhiteSpacePre);
}

QByteArray PlotCanvas::picture(PictureFormat format) const {
    PlotCanvas page;
    page.m_figure = m_figure;
    page.m_zoom = m_zoom;
    page.compose(Theme::light(), pictureSize, pictureDetail);
    const auto drawOn = [&page](QPaintDevice& device) {
        QCPPainter painter(&device);
        painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNonCosmetic);
        painter.setWindow(QRect({}, pictureSize));
        page.toPainter(&painter, pictureSize.width(), pictureSize.height());
    };
    constexpr int unitsPerInch = 96;
    return drawPicture(format, QSizeF(pictureSize) / unitsPerInch, unitsPerInch * pictureDetail,
                       m_figure.title, drawOn);
}

} // namespace pitchlens
