#pragma once

#include "timeline/layer.h"

#include "music/f0_track.h"

namespace pitchlens {

/// A pitch curve, with gaps where it is unvoiced. It has a dark edge, so that it shows on any picture.
class CurveLayer : public Layer {
public:
    const F0Track& curve() const { return *m_curve; }
    void setCurve(std::shared_ptr<const F0Track> curve);

    /// Of its voiced points; nothing without any.
    std::optional<Range> pitchExtent() const { return m_extent; }

    void paint(QPainter& painter, const Mapping& mapping, const Theme& theme) override;

private:
    void paintAsLines(QPainter& painter, const Mapping& mapping) const;
    std::vector<Range> columnsOf(const Mapping& mapping, int count) const;

    std::shared_ptr<const F0Track> m_curve = std::make_shared<F0Track>();
    std::optional<Range> m_extent;
};

/// The shortest range that holds all those which are there.
std::optional<Range> joined(std::initializer_list<std::optional<Range>> ranges);

} // namespace pitchlens
