#include "timeline/note_layer.h"

#include "plots/figure.h"
#include "timeline/axes.h"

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

QRectF exactBoxOf(const Note& note, const Mapping& mapping) {
    return mapping.boxOf({note.onset, note.offset}, mapping.laneOf(mapping.keyAt(note.pitch)));
}

/// On a screen it lies on whole pixels, so that its edges are sharp, and is cut just beyond the view.
QRectF boxOf(const Note& note, const Mapping& mapping) {
    const QRectF exact = exactBoxOf(note, mapping);
    if (mapping.isPage())
        return exact & mapping.area;
    const int left = qRound(std::max(exact.left(), mapping.area.left() - 4));
    const int right = qRound(std::min(exact.right(), mapping.area.right() + 4));
    const int top = qRound(exact.top());
    return QRect(left, top, std::max(1, right - left), std::max(1, qRound(exact.bottom()) - top));
}

void paintCurve(QPainter& painter, const Note& note, const QRectF& box, const Mapping& mapping,
                QColor colour) {
    const Range span{box.left() + 2, box.right() - 1};
    const int steps = note.bend.empty() ? 1 : std::ceil(span.length() / (mapping.isPage() ? 0.5 : curveStep));
    QPolygonF curve;
    for (int step = 0; step <= steps; ++step) {
        const double x = span.at(static_cast<double>(step) / steps);
        curve.append({x, std::clamp(mapping.yOf(note.pitchAt(mapping.timeAt(x))), mapping.area.top(),
                                    mapping.area.bottom())});
    }
    const bool isDoubled = !mapping.isPage() && mapping.laneHeight() >= lowestTallLane;
    painter.setPen(QPen(colour, mapping.isPage() ? 0.6 : 0)); // wider smooth lines are many times slower
    painter.drawPolyline(isDoubled ? curve.translated(-0.25, -0.25) : curve);
    if (isDoubled)
        painter.drawPolyline(curve.translated(0.25, 0.25));
}

void paintLabel(QPainter& painter, const Note& note, const QRectF& box, const Mapping& mapping,
                const Theme& theme) {
    constexpr double widest = 160;
    const double left = std::max(box.left(), mapping.area.left());
    const QString text = painter.fontMetrics().elidedText(QString::fromStdString(note.label), Qt::ElideRight,
                                                          std::min(widest, mapping.area.right() - left - 6));
    const QSizeF size(painter.fontMetrics().horizontalAdvance(text) + 6, painter.fontMetrics().height());
    const QRectF tag(
        {left, box.top() - size.height() < mapping.area.top() ? box.bottom() : box.top() - size.height()},
        size);
    painter.fillRect(tag, withAlpha(theme.panel, 0.85));
    painter.setPen(theme.text);
    painter.drawText(tag, Qt::AlignCenter | Qt::TextSingleLine, text);
}

} // namespace

void NoteLayer::setNotes(std::shared_ptr<const Notes> notes) {
    m_notes = std::move(notes);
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
    return Range{lowest->pitch - 0.5, highest->pitch + 0.5};
}

std::vector<const Note*> NoteLayer::notesIn(const Mapping& mapping) const {
    const int lowest = mapping.keyAt(mapping.pitch.from);
    const int highest = mapping.keyAt(mapping.pitch.to);
    const auto over = std::ranges::lower_bound(m_latestOffset, mapping.time.from) - m_latestOffset.begin();
    std::vector<const Note*> notes;
    for (auto note = m_notes->begin() + over; note != m_notes->end() && note->onset <= mapping.time.to;
         ++note)
        if (const int key = mapping.keyAt(note->pitch);
            note->offset >= mapping.time.from && key >= lowest && key <= highest)
            notes.push_back(&*note);
    return notes;
}

const Note* NoteLayer::noteAt(const Mapping& mapping, QPointF point) const {
    constexpr double reach = 3; // pixels
    Mapping nearby = mapping;
    nearby.time = {mapping.timeAt(point.x() - reach), mapping.timeAt(point.x() + reach)};
    nearby.pitch = {mapping.pitchAt(point.y() + 1), mapping.pitchAt(point.y() - 1)};
    const std::vector<const Note*> notes = notesIn(nearby);
    if (!isVisible() || notes.empty())
        return nullptr;
    return std::ranges::min(notes, {}, [&](const Note* note) { // a short one may lie on a long one
        return std::pair(!exactBoxOf(*note, mapping).contains(point), note->duration());
    });
}

NoteLook NoteLayer::lookFor(const Note& note, const Mapping& mapping, const Theme& theme) const {
    if (m_style == NoteStyle::Candidate)
        return {
            NoteStyle::Dashed, withAlpha(m_overlayColour.value_or(theme.accent), 0.65), Qt::transparent, {}};
    if (m_style != NoteStyle::Solid)
        return lookOf(m_style, theme);
    const QColor colour = note.part > 0 ? seriesColour(note.part + 1, m_overlayColour ? Theme::dark() : theme)
                                        : m_overlayColour.value_or(theme.accent);
    if (note.isCorrected && !mapping.isPage())
        return {m_style, m_overlayColour ? Qt::white : colour.darker(160), colour,
                colour.lightnessF() > 0.45 ? Qt::black : Qt::white};
    return m_overlayColour ? overlayLook(colour, mapping.laneHeight() >= lowestTallLane)
                           : NoteLook{m_style, colour, withAlpha(colour, 0.45), theme.text};
}

QColor NoteLayer::plainColour(const NoteLook& look) const {
    return m_style == NoteStyle::Selected
               ? look.fill.color()
               : withAlpha(look.edge, look.edge.alphaF() * (m_overlayColour ? 0.6 : 0.9));
}

void NoteLayer::paint(QPainter& painter, const Mapping& mapping, const Theme& theme) {
    const std::vector<const Note*> notes = notesIn(mapping);
    if (notes.size() > mostDetailedNotes && !mapping.isPage())
        return paintAsImage(painter, mapping, notes, theme);
    if (m_style == NoteStyle::Selected) // a rim, which shows on the brightest picture
        for (const Note* note : notes)
            painter.fillRect(boxOf(*note, mapping).adjusted(-2, -2, 2, 2), lookOf(m_style, theme).fill);
    std::vector<std::tuple<const Note*, QRectF, QColor>> detailed;
    const NoteLook common = lookFor({}, mapping, theme);
    for (const Note* note : notes) {
        const NoteLook look = m_style == NoteStyle::Solid ? lookFor(*note, mapping, theme) : common;
        const QRectF box = boxOf(*note, mapping);
        if (box.width() < narrowestDetailedNote || box.height() < 3) {
            const auto [firstHalf, endHalf] = halvesOf(m_style);
            const double half = std::floor(box.height() / 2);
            painter.fillRect(box.adjusted(0, firstHalf * half, 0, (endHalf - 2) * half), plainColour(look));
        } else {
            paintNoteBox(painter, box, look, mapping.isPage() ? 0.5 : 1);
            detailed.emplace_back(note, box, look.curve);
        }
    }
    painter.setRenderHint(QPainter::Antialiasing);
    useAxisFont(painter);
    for (const auto& [note, box, colour] : detailed) {
        if (colour.isValid() && mapping.laneHeight() >= lowestDetailedLane)
            paintCurve(painter, *note, box, mapping, colour);
        if (!note->label.empty() && m_style == NoteStyle::Solid)
            paintLabel(painter, *note, box, mapping, theme);
    }
}

/// For crowds: two pixel rows per key, stretched over the lanes.
void NoteLayer::paintAsImage(QPainter& painter, const Mapping& mapping, std::span<const Note* const> notes,
                             const Theme& theme) const {
    const int lowest = mapping.keyAt(mapping.pitch.from);
    const int highest = mapping.keyAt(mapping.pitch.to);
    QImage image(std::ceil(mapping.area.width()), 2 * (highest - lowest + 1),
                 QImage::Format_ARGB32_Premultiplied);
    image.fill(0);
    const auto columnAt = [&](double seconds) {
        return static_cast<int>(
            std::clamp(mapping.time.fractionOf(seconds) * image.width(), 0.0, image.width() - 1.0));
    };
    std::vector<QRgb> pixels; // by part
    const auto [firstHalf, endHalf] = halvesOf(m_style);
    for (const Note* note : notes) {
        while (std::ssize(pixels) <= note->part)
            pixels.push_back(qPremultiply(
                plainColour(lookFor({.part = static_cast<int>(pixels.size())}, mapping, theme)).rgba()));
        for (int half = firstHalf; half < endHalf; ++half) {
            auto* row =
                reinterpret_cast<QRgb*>(image.scanLine(2 * (highest - mapping.keyAt(note->pitch)) + half));
            std::fill(row + columnAt(note->onset), row + columnAt(note->offset) + 1, pixels[note->part]);
        }
    }
    painter.drawImage(mapping.boxOf(mapping.time, mapping.laneOf(lowest).joined(mapping.laneOf(highest))),
                      image);
}

} // namespace pitchlens
