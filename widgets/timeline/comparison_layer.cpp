#include "timeline/comparison_layer.h"

#include <QPainter>

namespace pitchlens {
namespace {

constexpr double fading = 0.5;
constexpr double ringDistance = 4; // pixels

} // namespace

ComparisonLayer::ComparisonLayer() {
    for (const NoteLayer& layer : m_parts)
        connect(&layer, &Layer::changed, this, &Layer::changed);
}

void ComparisonLayer::setComparison(std::shared_ptr<const NoteComparison> comparison) {
    m_comparison = std::move(comparison);
    m_ringed.reset();
    const auto parts = m_comparison ? m_comparison : std::make_shared<NoteComparison>();
    part(NoteStyle::Solid).setNotes({parts, &parts->hits});
    part(NoteStyle::Hatched).setNotes({parts, &parts->falseNotes});
    part(NoteStyle::Dashed).setNotes({parts, &parts->misses});
    part(NoteStyle::Outline).setNotes({parts, &parts->others});
}

void ComparisonLayer::setGround(std::optional<QColor> colour) {
    if (std::exchange(m_ground, colour) != colour)
        Q_EMIT changed();
}

std::optional<Range> ComparisonLayer::pitchExtent() const {
    std::optional<Range> all;
    for (const NoteLayer& layer : m_parts)
        if (const auto extent = layer.pitchExtent())
            all = extent->joined(all.value_or(*extent));
    return all;
}

std::optional<ComparisonLayer::Difference> ComparisonLayer::step(double seconds, Direction direction) {
    const bool forward = direction == Direction::Forward;
    const auto start =
        m_ringed && m_ringed->note.onset == seconds ? placeOf(m_ringed->note) : std::pair(seconds, -1.0);
    std::optional<Difference> nearest;
    for (const NoteStyle style : {NoteStyle::Dashed, NoteStyle::Hatched}) {
        const Notes& notes = part(style).notes();
        const auto [first, last] = std::ranges::equal_range(notes, start, {}, placeOf);
        if (!part(style).isVisible() || (forward ? last == notes.end() : first == notes.begin()))
            continue;
        const Note& note = forward ? *last : *std::prev(first);
        if (!nearest || (placeOf(note) < placeOf(nearest->note)) == forward)
            nearest = {note, style == NoteStyle::Dashed};
    }
    if (nearest) {
        m_ringed = nearest;
        Q_EMIT changed();
    }
    return nearest;
}

void ComparisonLayer::paint(QPainter& painter, const Mapping& mapping, const Theme& theme) {
    const Theme& colours = !m_ground ? theme : m_ground->lightnessF() < 0.5 ? Theme::dark() : Theme::light();
    if (m_ground)
        painter.fillRect(mapping.area, withAlpha(*m_ground, fading));
    for (const NoteStyle style :
         {NoteStyle::Outline, NoteStyle::Solid, NoteStyle::Dashed, NoteStyle::Hatched}) {
        if (!part(style).isVisible())
            continue;
        painter.save();
        part(style).paint(painter, mapping, colours);
        painter.restore();
    }
    if (!m_ringed)
        return;
    const QRectF box = mapping.boxOf({m_ringed->note.onset, m_ringed->note.offset},
                                     mapping.laneOf(mapping.keyAt(m_ringed->note.pitch)));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colours.text, 1.5));
    painter.drawRoundedRect(box.adjusted(-ringDistance, -ringDistance, ringDistance, ringDistance),
                            ringDistance, ringDistance);
}

} // namespace pitchlens
