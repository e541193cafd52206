#include "timeline/note_layer.h"

#include "music/pitch.h"
#include "music/tuning.h"

#include <QPainter>

namespace pitchlens {
namespace {

constexpr std::size_t mostDetailedNotes = 1000;
constexpr double lowestDetailedLane = 5; // pixels
constexpr double lowestTallLane = 16;
constexpr double narrowestDetailedNote = 5;
constexpr double curveStep = 2;

/// Notes too small for a pattern differ by the halves of the lane that they fill: from and up to, downwards.
std::pair<int, int> halvesOf(NoteStyle style) {
    return {style == NoteStyle::Dashed ? 1 : 0, style == NoteStyle::Hatched ? 1 : 2};
}

QPolygonF curveOf(const Note& note, const QRect& box, const Mapping& mapping) {
    const double left = box.left() + 2;
    const double right = box.right();
    const int steps = note.bend.empty() ? 1 : std::ceil((right - left) / curveStep);
    QPolygonF curve;
    for (int step = 0; step <= steps; ++step) {
        const double x = std::lerp(left, right, static_cast<double>(step) / steps);
        curve.append({x, mapping.yOf(note.pitchAt(mapping.timeAt(x)))});
    }
    return curve;
}

} // namespace

void NoteLayer::setNotes(std::shared_ptr<const Notes> notes, std::optional<double> tuning) {
    m_notes = std::move(notes);
    m_tuning = tuning ? *tuning : estimateTuning(*m_notes);
    m_latestOffset.clear();
    for (const Note& note : *m_notes)
        m_latestOffset.push_back(std::max(note.offset, m_latestOffset.empty() ? 0 : m_latestOffset.back()));
    Q_EMIT changed();
}

void NoteLayer::setOverlayColour(std::optional<QColor> colour) {
    if (std::exchange(m_overlayColour, colour) != colour)
        Q_EMIT changed();
}

std::optional<Range> NoteLayer::pitchExtent() const {
    if (m_notes->empty())
        return {};
    const auto [lowest, highest] = std::ranges::minmax_element(*m_notes, {}, &Note::pitch);
    return Range{laneOf(keyOf(*lowest, m_tuning)).from, laneOf(keyOf(*highest, m_tuning)).to};
}

void NoteLayer::paint(QPainter& painter, const Mapping& mapping, const Theme& theme) {
    const bool tall = mapping.laneHeight() >= lowestTallLane;
    const NoteLook look = m_overlayColour ? overlayLook(*m_overlayColour, tall) : lookOf(m_style, theme);
    const QColor plain = withAlpha(look.edge, look.edge.alphaF() * (m_overlayColour ? 0.6 : 0.9));
    const std::vector<const Note*> notes = notesInView(mapping);
    if (notes.size() > mostDetailedNotes) {
        paintAsImage(painter, mapping, notes, plain);
        return;
    }
    std::vector<QPolygonF> curves;
    for (const Note* note : notes) {
        const QRect box = boxOf(*note, mapping);
        if (box.width() < narrowestDetailedNote || box.height() < 3) {
            const auto [firstHalf, endHalf] = halvesOf(m_style);
            const int half = box.height() / 2;
            painter.fillRect(box.adjusted(0, firstHalf * half, 0, (endHalf - 2) * half), plain);
            continue;
        }
        paintNoteBox(painter, box, look);
        if (look.curve.isValid() && mapping.laneHeight() >= lowestDetailedLane)
            curves.push_back(curveOf(*note, box, mapping));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(look.curve, 0)); // a hairline: wider smooth lines are many times slower
    for (const QPolygonF& curve : curves) {
        painter.drawPolyline(tall ? curve.translated(-0.25, -0.25) : curve);
        if (tall)
            painter.drawPolyline(curve.translated(0.25, 0.25));
    }
}

std::vector<const Note*> NoteLayer::notesInView(const Mapping& mapping) const {
    const int lowest = nearestKey(mapping.pitch.from);
    const int highest = nearestKey(mapping.pitch.to);
    const auto over = std::ranges::lower_bound(m_latestOffset, mapping.time.from) - m_latestOffset.begin();
    std::vector<const Note*> notes;
    for (auto note = m_notes->begin() + over; note != m_notes->end() && note->onset <= mapping.time.to;
         ++note)
        if (const int key = keyOf(*note, m_tuning);
            note->offset >= mapping.time.from && key >= lowest && key <= highest)
            notes.push_back(&*note);
    return notes;
}

/// For crowds: two pixel rows per key, stretched over the lanes.
void NoteLayer::paintAsImage(QPainter& painter, const Mapping& mapping, std::span<const Note* const> notes,
                             QColor colour) const {
    const int lowest = nearestKey(mapping.pitch.from);
    const int highest = nearestKey(mapping.pitch.to);
    QImage image(std::ceil(mapping.area.width()), 2 * (highest - lowest + 1),
                 QImage::Format_ARGB32_Premultiplied);
    image.fill(0);
    const auto columnAt = [&](double seconds) {
        return static_cast<int>(
            std::clamp(mapping.time.fractionOf(seconds) * image.width(), 0.0, image.width() - 1.0));
    };
    const QRgb pixel = qPremultiply(colour.rgba());
    const auto [firstHalf, endHalf] = halvesOf(m_style);
    for (const Note* note : notes) {
        for (int half = firstHalf; half < endHalf; ++half) {
            auto* row =
                reinterpret_cast<QRgb*>(image.scanLine(2 * (highest - keyOf(*note, m_tuning)) + half));
            std::fill(row + columnAt(note->onset), row + columnAt(note->offset) + 1, pixel);
        }
    }
    painter.drawImage(mapping.boxOf(mapping.time, {lowest - 0.5, highest + 0.5}), image);
}

/// On whole pixels, so that its edges are sharp, and cut to just beyond the view.
QRect NoteLayer::boxOf(const Note& note, const Mapping& mapping) const {
    const QRectF exact = mapping.boxOf({note.onset, note.offset}, laneOf(keyOf(note, m_tuning)));
    const int left = qRound(std::max(exact.left(), mapping.area.left() - 4));
    const int right = qRound(std::min(exact.right(), mapping.area.right() + 4));
    const int top = qRound(exact.top());
    return {left, top, std::max(1, right - left), std::max(1, qRound(exact.bottom()) - top)};
}

} // namespace pitchlens
