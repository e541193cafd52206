#include "plots/figure.h"

#include "support/csv.h"
#include "theme.h"

#include <fmt/format.h>

#include <cmath>

namespace pitchlens {
namespace {

std::string numberCell(const QList<double>& values, qsizetype index) {
    return index < values.size() && std::isfinite(values[index]) ? fmt::format("{}", values[index]) : "";
}

std::string xCell(const Axis& axis, const Series& series, qsizetype index) {
    const bool categories = axis.labels.size() >= series.x.size();
    const auto label = std::ranges::find(axis.labels, series.x[index], &std::pair<double, QString>::first);
    return categories && label != axis.labels.end() ? csvText(label->second.toStdString())
                                                    : numberCell(series.x, index);
}

std::string formatCloud(const Cloud& cloud) {
    std::string table = "group,x,y\n";
    for (qsizetype point = 0; point < cloud.points.size(); ++point)
        table += fmt::format("{},{:.7g},{:.7g}\n",
                             csvText(cloud.groups[cloud.groupOfPoint[point]].name.toStdString()),
                             cloud.points[point].x(), cloud.points[point].y());
    return table;
}

std::string formatRaster(const Figure& figure) {
    const Raster& raster = *figure.raster;
    std::string table =
        fmt::format("{},{},{}\n", csvText(figure.x.title.toStdString()),
                    csvText(figure.y.title.toStdString()), csvText(raster.title.toStdString()));
    for (int column = 0; column < raster.columns(); ++column)
        for (int row = 0; row < raster.rows; ++row)
            table += fmt::format("{:.7g},{:.7g},{:.4g}\n", raster.x.at((column + 0.5) / raster.columns()),
                                 raster.y.at((row + 0.5) / raster.rows),
                                 raster.values[column * raster.rows + row]);
    return table;
}

} // namespace

QColor seriesColour(int index, const Theme& theme) {
    // Okabe and Ito's palette. On a dark ground its two blues change places, and its black is white.
    constexpr QRgb onLight[] = {0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7,
                                0xd55e00, 0x56b4e9, 0x222222, 0xbdb21c};
    constexpr QRgb onDark[] = {0x56b4e9, 0xe69f00, 0x009e73, 0xcc79a7,
                               0xd55e00, 0x0072b2, 0xdddddd, 0xf0e442};
    return (&theme == &Theme::dark() ? onDark : onLight)[index % std::size(onLight)];
}

std::string formatCsv(const Figure& figure) {
    if (figure.cloud)
        return formatCloud(*figure.cloud);
    if (figure.raster)
        return formatRaster(figure);
    const bool intervals = std::ranges::any_of(figure.series, [](const Series& s) { return !s.low.empty(); });
    std::string table = fmt::format("series,{},{}{}\n", csvText(figure.x.title.toStdString()),
                                    csvText(figure.y.title.toStdString()), intervals ? ",low,high" : "");
    for (const Series& series : figure.series) {
        const std::string name = csvText(series.name.toStdString());
        for (qsizetype index = 0; index < series.x.size(); ++index) {
            table +=
                fmt::format("{},{},{}", name, xCell(figure.x, series, index), numberCell(series.y, index));
            if (intervals)
                table += fmt::format(",{},{}", numberCell(series.low, index), numberCell(series.high, index));
            table += '\n';
        }
    }
    return table;
}

std::vector<qsizetype> pointsToDraw(const Series& series, Range view, int columns, bool logarithmicX) {
    const QList<double>& x = series.x;
    const QList<double>& y = series.y;
    std::vector<qsizetype> kept;
    const auto keep = [&](qsizetype index) {
        if (index >= 0 && index < x.size() && (kept.empty() || index > kept.back()))
            kept.push_back(index);
    };
    qsizetype next = std::ranges::lower_bound(x, view.from) - x.begin();
    keep(next - 1);
    keep(next);
    for (int column = 1; column <= columns; ++column) {
        const double share = static_cast<double>(column) / columns;
        const double edge = logarithmicX ? view.from * std::pow(view.to / view.from, share) : view.at(share);
        const qsizetype end = std::upper_bound(x.begin() + next, x.end(), edge) - x.begin();
        if (end == next)
            continue;
        qsizetype lowest = next;
        qsizetype highest = next;
        double least = INFINITY;
        double most = -INFINITY;
        for (; next < end; ++next) {
            if (y[next] < least)
                least = y[lowest = next];
            if (y[next] > most)
                most = y[highest = next];
        }
        keep(std::min(lowest, highest));
        keep(std::max(lowest, highest));
    }
    keep(next - 1);
    keep(next);
    return kept;
}

} // namespace pitchlens
