#include "timeline/layers.h"

namespace pitchlens {

void Layers::setMarks(const Marks& marks) {
    sections.setSections(marks.sections, marks.checked);
    beats.setBeats(marks.beats);
    grid.setBeats(marks.beats);
    lanes.setTicked(marks.beats.times.empty());
}

std::vector<std::vector<Layer*>> Layers::panes(bool isStacked) {
    Layer* roll = comparison.comparison() ? static_cast<Layer*>(&comparison) : &notes;
    if (isStacked)
        return {{&spectrogram, &curve}, {&lanes, &activations, &grid, &candidates, roll, &selection}};
    return {{&spectrogram, &activations, &grid, &candidates, roll, &selection, &curve}};
}

void Layers::colourNotes(bool isStacked) {
    const bool overPicture = !isStacked && spectrogram.isVisible();
    const ColourMap& map = spectrogram.colourMap();
    for (NoteLayer* layer : {&notes, &candidates})
        layer->setOverlayColour(overPicture ? std::optional(map.overlay) : std::nullopt);
    comparison.setGround(overPicture ? std::optional<QColor>(map.colours.front()) : std::nullopt);
}

std::optional<Range> Layers::pitchExtent() const {
    return joined({notes.pitchExtent(), comparison.pitchExtent(), curve.pitchExtent()});
}

} // namespace pitchlens
