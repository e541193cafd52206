#pragma once

#include "theme.h"

#include <QBrush>

class QPainter;

namespace pitchlens {

/// Each has its own pattern as well as its own colour.
enum class NoteStyle {
    Solid,     ///< a model's notes; in a comparison, its hits
    Hatched,   ///< false notes
    Dashed,    ///< misses
    Outline,   ///< the other notes of a reference
    Candidate, ///< just under the thresholds
    Selected
};

struct NoteLook {
    NoteStyle style = NoteStyle::Solid;
    QColor edge;
    QBrush fill;
    QColor curve; ///< invalid where none is drawn
};

NoteLook lookOf(NoteStyle style, const Theme& theme);

/// Solid, over a picture. A tall note lets the picture show through; a thin one must hide it to be seen.
NoteLook overlayLook(QColor colour, bool tall);

/// `line` is the width of its edges.
void paintNoteBox(QPainter& painter, const QRectF& box, const NoteLook& look, double line = 1);

} // namespace pitchlens
