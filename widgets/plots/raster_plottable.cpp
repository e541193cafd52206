#include "plots/raster_plottable.h"

#include "colour_map.h"

namespace pitchlens {

void addRaster(QCustomPlot& plot, QCPColorScale& scale, const Raster& raster, QSize pixels) {
    const QCPRange x = plot.xAxis->range(), y = plot.yAxis->range();
    const Raster shown =
        raster.reduced({x.lower, x.upper}, {y.lower, y.upper}, pixels.width(), pixels.height());
    const auto centres = [](Range edges, int cells) {
        return QCPRange(edges.at(0.5 / cells), edges.at(1 - 0.5 / cells));
    };
    auto* map = new QCPColorMap(plot.xAxis, plot.yAxis);
    map->setName({});
    map->setInterpolate(false);
    map->data()->setSize(shown.columns(), shown.rows);
    map->data()->setRange(centres(shown.x, shown.columns()), centres(shown.y, shown.rows));
    for (qsizetype cell = 0; cell < shown.values.size(); ++cell)
        map->data()->setCell(cell / shown.rows, cell % shown.rows, shown.values[cell]);

    QCPColorGradient gradient;
    for (int level = 0; level < 256; level += 15)
        gradient.setColorStopAt(level / 255.0, colourMaps()[0].colours[level]);
    scale.setGradient(gradient);
    scale.setDataRange({raster.levels.from, raster.levels.to});
    map->setColorScale(&scale);
}

} // namespace pitchlens
