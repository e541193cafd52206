#include "timeline/note_look.h"

#include <QPainter>

namespace pitchlens {
namespace {

constexpr int dashLength = 4; // pixels
constexpr int dashSpacing = 7;
constexpr int hatchSpacing = 5;

QImage hatching(QColor lines, QColor ground) {
    QImage tile(hatchSpacing, hatchSpacing, QImage::Format_ARGB32);
    tile.fill(ground);
    for (int row = 0; row < hatchSpacing; ++row)
        for (const int column : {hatchSpacing - row, hatchSpacing - row + 1})
            tile.setPixelColor(column % hatchSpacing, row, lines);
    return tile;
}

} // namespace

NoteLook lookOf(NoteStyle style, const Theme& theme) {
    const QColor hollow = withAlpha(theme.canvas, 0.6);
    switch (style) {
    case NoteStyle::Hatched:
        return {style, theme.error, hatching(theme.error, hollow), {}};
    case NoteStyle::Dashed:
        return {style, theme.warning, hollow, {}};
    case NoteStyle::Outline:
        return {style, withAlpha(theme.text, 0.6), hollow, {}};
    default:
        return {style, theme.accent, withAlpha(theme.accent, 0.45), theme.text};
    }
}

NoteLook overlayLook(QColor colour, bool tall) {
    return {NoteStyle::Solid, colour, QColor::fromHsvF(colour.hsvHueF(), 1, 0.62F, tall ? 0.62F : 0.88F),
            Qt::white};
}

void paintNoteBox(QPainter& painter, const QRect& box, const NoteLook& look) {
    const int inner = box.height() - 2;
    painter.fillRect(box.adjusted(2, 1, -1, -1), look.fill);
    painter.fillRect(box.left(), box.top() + 1, 2, inner, look.edge); // the onset is marked more heavily
    painter.fillRect(box.right(), box.top() + 1, 1, inner, look.edge);

    const bool dashed = look.style == NoteStyle::Dashed;
    const int thickness = dashed && inner > 4 ? 2 : 1;
    for (int x = box.left() + 1; x < box.right(); x += dashed ? dashSpacing : box.width()) {
        const int length = std::min(dashed ? dashLength : box.width(), box.right() - x);
        painter.fillRect(x, box.top(), length, thickness, look.edge);
        painter.fillRect(x, box.bottom() + 1 - thickness, length, thickness, look.edge);
    }
}

} // namespace pitchlens
