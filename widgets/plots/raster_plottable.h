#pragma once

#include "plots/raster.h"

#include <qcustomplot.h>

namespace pitchlens {

/// Adds the part of a raster that is in view to a plot whose axes have their ranges, at `pixels` or fewer
/// cells.
void addRaster(QCustomPlot& plot, QCPColorScale& scale, const Raster& raster, QSize pixels);

} // namespace pitchlens
