#pragma once

#include "timeline/layer.h"

#include "music/markup.h"

namespace pitchlens {

/// For a band: named sections, over a green line where the notes have been checked.
class SectionLayer : public Layer {
public:
    void setSections(std::vector<Section> sections, std::vector<Range> checked);

    void paint(QPainter& painter, const Mapping& mapping, const Theme& theme) override;

private:
    std::vector<Section> m_sections;
    std::vector<Range> m_checked;
};

/// Bar lines and, where there is room, beats.
class BeatLayer : public Layer {
public:
    enum class Style {
        Handles, ///< for a band: with the bars' numbers
        Grid     ///< faint, for a pane
    };

    explicit BeatLayer(Style style) : m_style(style) {}

    void setBeats(Beats beats);

    void paint(QPainter& painter, const Mapping& mapping, const Theme& theme) override;

private:
    Style m_style;
    Beats m_beats;
};

} // namespace pitchlens
