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
    case NoteStyle::Selected:
        return {style, Qt::black, QColor(0xffe14d), Qt::black};
    default:
        return {style, theme.accent, withAlpha(theme.accent, 0.45), theme.text};
    }
}

NoteLook overlayLook(QColor colour, bool tall) {
    return {NoteStyle::Solid, colour, QColor::fromHsvF(colour.hsvHueF(), 1, 0.62F, tall ? 0.62F : 0.88F),
            Qt::white};
}

void paintNoteBox(QPainter& painter, const QRectF& box, const NoteLook& look, double line) {
    const double inner = box.height() - 2 * line;
    painter.fillRect(box.adjusted(2 * line, line, -line, -line), look.fill);
    painter.fillRect(QRectF(box.left(), box.top() + line, 2 * line, inner),
                     look.edge); // the onset is heavier
    painter.fillRect(QRectF(box.right() - line, box.top() + line, line, inner), look.edge);

    const bool dashed = look.style == NoteStyle::Dashed;
    const double thickness = dashed && inner > 4 && look.edge.alpha() == 255 ? 2 * line : line;
    const double length = box.width() - 2 * line;
    const int end = qCeil(length);
    for (int start = 0; start < end; start += dashed ? dashSpacing : end) {
        const QSizeF size(std::min<double>(dashed ? dashLength : length, length - start), thickness);
        for (const double y : {box.top(), box.bottom() - thickness})
            painter.fillRect(QRectF({box.left() + line + start, y}, size), look.edge);
    }
}

} // namespace pitchlens
