#pragma once

#include "support/range.h"

#include <QList>
#include <QString>

namespace pitchlens {

/// Values on a grid, shown as colours. Copies share their numbers.
struct Raster {
    int rows = 0;
    QList<float> values; ///< column by column, each from the bottom
    Range x;             ///< the outer edges of the cells
    Range y;
    Range levels;  ///< the ends of the colour scale
    QString title; ///< of that scale, with its unit

    int columns() const { return rows == 0 ? 0 : static_cast<int>(values.size() / rows); }

    /// The cells in view, in at most so many columns and rows. Each is the highest of those that it stands
    /// for, so that thin lines stay.
    Raster reduced(Range viewX, Range viewY, int mostColumns, int mostRows) const;
};

} // namespace pitchlens
