#pragma once

#include <QColor>
#include <QString>

#include <array>
#include <span>

namespace pitchlens {

/// A colour for each value of a byte.
using ColourTable = std::array<QRgb, 256>;

/// Colours from quiet to loud whose perceived lightness changes in equal steps, so that they keep their
/// order for colour-blind readers and in a grey print.
struct ColourMap {
    QString name;
    ColourTable colours;
    QColor overlay; ///< stands out against the map, for what is drawn over it
};

/// The first is the default.
std::span<const ColourMap> colourMaps();

/// By its name in any letter case; null if there is none.
const ColourMap* findColourMap(const QString& name);

} // namespace pitchlens
