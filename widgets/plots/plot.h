#pragma once

#include "background_task.h"
#include "plots/figure.h"

#include <QFrame>

class QLabel;

namespace pitchlens {

class NoticeBoard;
class PlotCanvas;

/// A figure in the theme's colours, under its title and a menu that exports it. Dragging zooms in, a double
/// click zooms out, and resting the pointer shows values. Lines may have millions of points. A cloud has
/// CloudGestures instead.
class Plot : public QFrame {
    Q_OBJECT

public:
    explicit Plot(Figure figure = {});

    /// Keeps the user's zoom, unless the axes are others.
    void setFigure(Figure figure);
    const Figure& figure() const;

    /// The part of the x axis that is in view.
    Range view() const;
    void showAll();

Q_SIGNALS:
    /// In the axes' units.
    void clicked(QPointF place);

    /// The user has chosen these points of the cloud, or none.
    void picked(const QList<int>& points);

private:
    void askToExport(int format);

    QLabel* m_title;
    NoticeBoard* m_notices;
    PlotCanvas* m_canvas;
    BackgroundTask m_saving;
};

} // namespace pitchlens
