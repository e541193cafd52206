#include "colour_map.h"

#include "support/range.h"

#include <QtMath>

#include <vector>

namespace pitchlens {
namespace {

struct Tint {
    double chroma = 0;
    double hue = 0; ///< degrees
};

int srgbFromLinear(double linear) {
    const double value = std::clamp(linear, 0.0, 1.0);
    return qRound(255 * (value < 0.0031308 ? 12.92 * value : 1.055 * std::pow(value, 1 / 2.4) - 0.055));
}

/// From Björn Ottosson's Oklab colour space, in polar form.
QRgb srgbFromOklab(double lightness, Tint tint) {
    const double a = tint.chroma * std::cos(qDegreesToRadians(tint.hue));
    const double b = tint.chroma * std::sin(qDegreesToRadians(tint.hue));
    const double l = std::pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
    const double m = std::pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
    const double s = std::pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
    return qRgb(srgbFromLinear(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
                srgbFromLinear(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
                srgbFromLinear(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s));
}

/// Lightness runs straight through its range while the tint passes evenly through `tints`.
ColourTable ramp(Range lightness, const std::vector<Tint>& tints) {
    ColourTable table;
    for (std::size_t index = 0; index < table.size(); ++index) {
        const double fraction = index / 255.0;
        const double place = fraction * (tints.size() - 1);
        const std::size_t before = std::min(static_cast<std::size_t>(place), tints.size() - 2);
        const Tint tint{std::lerp(tints[before].chroma, tints[before + 1].chroma, place - before),
                        std::lerp(tints[before].hue, tints[before + 1].hue, place - before)};
        table[index] = srgbFromOklab(lightness.at(fraction), tint);
    }
    return table;
}

} // namespace

std::span<const ColourMap> colourMaps() {
    static const ColourMap maps[] = {
        {"Ember",
         ramp({0.15, 0.97},
              {{0.02, 275}, {0.1, 292}, {0.15, 325}, {0.18, 368}, {0.17, 402}, {0.14, 432}, {0.07, 462}}),
         0x62dcff},
        {"Lagoon",
         ramp({0.16, 0.96}, {{0.03, 275}, {0.09, 265}, {0.085, 230}, {0.11, 185}, {0.16, 145}, {0.13, 108}}),
         0xff9c6b},
        {"Charcoal", ramp({0.14, 0.99}, {{}, {}}), 0xffb52e},
        {"Paper", ramp({0.995, 0.12}, {{}, {}}), 0x0b7be0}};
    return maps;
}

const ColourMap* findColourMap(const QString& name) {
    for (const ColourMap& map : colourMaps())
        if (map.name.compare(name, Qt::CaseInsensitive) == 0)
            return &map;
    return nullptr;
}

} // namespace pitchlens
