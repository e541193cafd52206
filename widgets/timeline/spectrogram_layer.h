#pragma once

#include "timeline/tiled_layer.h"

namespace pitchlens {

/// A recording's spectrogram. The top of the colour map is the loudest level met so far, so a quiet take
/// looks like a loud one.
class SpectrogramLayer : public TiledLayer {
public:
    void setRecording(const std::filesystem::path& file, Channel channel, double duration);

    /// `map` must outlive the layer.
    void setColourMap(const ColourMap& map);
    const ColourMap& colourMap() const { return *m_map; }

    /// How many decibels the colour map spans: fewer give more contrast.
    void setDynamicRange(double decibels);
    double dynamicRange() const { return m_dynamicRange; }

    /// Relative to a full-scale sinusoid; nothing where it is not known yet.
    std::optional<double> decibelsAt(const Mapping& mapping, QPointF point) const;

    void paint(QPainter& painter, const Mapping& mapping, const Theme& theme) override;

private:
    const ColourMap* m_map = &colourMaps().front();
    double m_dynamicRange = 45;
};

} // namespace pitchlens
