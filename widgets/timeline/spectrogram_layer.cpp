#include "timeline/spectrogram_layer.h"

#include <QPainter>

namespace pitchlens {

void SpectrogramLayer::setRecording(const std::filesystem::path& file, Channel channel, double duration) {
    const auto spectrogram = std::make_shared<Spectrogram>(file, channel);
    const VqtSettings& settings = Spectrogram::settings;
    setSource({.grid = settings.grid,
               .duration = duration,
               .rows = settings.binCount,
               .lowestPitch = settings.lowestPitch,
               .rowsPerSemitone = settings.binsPerOctave / 12,
               .compute = std::bind_front(&Spectrogram::levels, spectrogram),
               .sketch = std::bind_front(&Spectrogram::sketch, spectrogram),
               .narrowestSketch = Spectrogram::narrowestSketch});
}

void SpectrogramLayer::setColourMap(const ColourMap& map) {
    m_map = &map;
    Q_EMIT changed();
}

void SpectrogramLayer::setDynamicRange(double decibels) {
    m_dynamicRange = decibels;
    Q_EMIT changed();
}

std::optional<double> SpectrogramLayer::decibelsAt(const Mapping& mapping, QPointF point) const {
    const auto level = valueAt(mapping, point);
    return level ? std::optional(Spectrogram::decibels(*level)) : std::nullopt;
}

void SpectrogramLayer::paint(QPainter& painter, const Mapping& mapping, const Theme&) {
    const double loudest = Spectrogram::decibels(tiles() ? tiles()->highestValue() : 0);
    const double floor = std::max(loudest - m_dynamicRange, Spectrogram::decibels(0));
    ColourTable colours;
    for (int level = 0; level < std::ssize(colours); ++level) {
        const double fraction = (Spectrogram::decibels(level) - floor) / m_dynamicRange;
        colours[level] = m_map->colours[qRound(255 * std::clamp(fraction, 0.0, 1.0))];
    }
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    paintTiles(painter, mapping, colours);
}

} // namespace pitchlens
