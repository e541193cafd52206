#pragma once

#include "plots/cloud.h"
#include "plots/raster.h"
#include "support/range.h"

#include <QColor>
#include <QList>
#include <QString>

#include <optional>

namespace pitchlens {

struct Theme;

/// Values against a rising x. Copies share their numbers. A y that is not finite leaves a gap.
struct Series {
    enum class Style {
        Line,
        Dashed,
        Dotted, ///< a line with a dot at each point
        Faint,  ///< left out of the legend: raw values behind their smoothed line
        Bars,   ///< several series of bars stand side by side
    };

    QString name; ///< without one it is left out of the legend
    QList<double> x;
    QList<double> y;
    Style style = Style::Line;
    std::optional<int> colour; ///< for seriesColour(); by default the series' place in its figure
    QList<double> low;         ///< with `high`, an interval for each y: a band on a line, whiskers on bars
    QList<double> high;
};

struct Axis {
    QString title;                            ///< with its unit: "Error (cents)"
    std::optional<Range> range;               ///< by default that of the data
    bool logarithmic = false;                 ///< values of 0 and less then leave gaps
    QList<std::pair<double, QString>> labels; ///< in place of numbered ticks: categories, note names
    bool isNumbered = true;                   ///< false where the values mean nothing
};

/// What a Plot shows. All its text is plain.
struct Figure {
    QString title;
    Axis x;
    Axis y;
    QList<Series> series;
    QList<double> marks;          ///< vertical lines, such as the threshold in use
    std::optional<Cloud> cloud;   ///< in place of series
    std::optional<Raster> raster; ///< likewise
    QList<std::pair<QPointF, QString>>
        captions; ///< each above its point, unless an earlier one is in the way
};

/// Colours that colour-blind readers can tell apart. They repeat after eight.
QColor seriesColour(int index, const Theme& theme);

/// Every point of every series, a row each.
std::string formatCsv(const Figure& figure);

/// The points of a line that decide how it looks over `view` when drawn `columns` pixels wide: the lowest and
/// highest in each column, the ends, and one beyond each edge. Their indices, in order.
std::vector<qsizetype> pointsToDraw(const Series& series, Range view, int columns, bool logarithmicX = false);

} // namespace pitchlens
