#include "plots/raster.h"

#include <cmath>

namespace pitchlens {
namespace {

/// The cells along one axis that are in view, in groups.
struct Groups {
    Groups(Range all, int cells, Range view, int most) : total(cells) {
        const auto cellAt = [&](double place) {
            return std::clamp(all.fractionOf(place) * cells, 0.0, cells - 1.0);
        };
        first = static_cast<int>(cellAt(view.from));
        const int span = static_cast<int>(cellAt(view.to)) + 1 - first;
        size = (span + most - 1) / most;
        count = (span + size - 1) / size;
        edges = {all.at(static_cast<double>(first) / cells),
                 all.at(static_cast<double>(first + count * size) / cells)};
    }

    int end() const { return std::min(total, first + count * size); }

    int total, first, size, count;
    Range edges;
};

} // namespace

Raster Raster::reduced(Range viewX, Range viewY, int mostColumns, int mostRows) const {
    const Groups across(x, columns(), viewX, std::max(mostColumns, 1)),
        up(y, rows, viewY, std::max(mostRows, 1));
    Raster result{up.count, QList<float>(across.count * up.count, -INFINITY), across.edges, up.edges, levels,
                  title};
    for (int column = across.first; column < across.end(); ++column) {
        float* highest = result.values.data() + (column - across.first) / across.size * up.count;
        const float* cells = values.constData() + static_cast<qsizetype>(column) * rows;
        for (int row = up.first; row < up.end(); row += up.size, ++highest)
            *highest =
                std::max(*highest, *std::max_element(cells + row, cells + std::min(row + up.size, rows)));
    }
    return result;
}

} // namespace pitchlens
