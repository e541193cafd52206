#pragma once

#include "timeline/note_layer.h"

#include "metrics/note_comparison.h"

namespace pitchlens {

/// A model's notes with those of a reference: hits, false notes and misses, each in its own style.
class ComparisonLayer : public Layer {
public:
    enum class Direction { Forward, Back };

    struct Difference {
        Note note;
        bool isMiss = false; ///< or else a false note
    };

    ComparisonLayer();

    /// Null while nothing is compared.
    const std::shared_ptr<const NoteComparison>& comparison() const { return m_comparison; }
    void setComparison(std::shared_ptr<const NoteComparison> comparison);

    NoteLayer& part(NoteStyle style) { return m_parts[static_cast<int>(style)]; }

    /// For use over a picture, which is then faded towards this colour of its ground.
    void setGround(std::optional<QColor> colour);

    std::optional<Range> pitchExtent() const;

    /// Finds the next miss or false note that is shown, and rings it. It starts from the ringed one if that
    /// is at `seconds`, so that each note of a chord has its turn.
    std::optional<Difference> step(double seconds, Direction direction);

    void paint(QPainter& painter, const Mapping& mapping, const Theme& theme) override;

private:
    std::shared_ptr<const NoteComparison> m_comparison;
    std::array<NoteLayer, 4> m_parts{NoteLayer(NoteStyle::Solid), NoteLayer(NoteStyle::Hatched),
                                     NoteLayer(NoteStyle::Dashed), NoteLayer(NoteStyle::Outline)};
    std::optional<QColor> m_ground;
    std::optional<Difference> m_ringed;
};

} // namespace pitchlens
