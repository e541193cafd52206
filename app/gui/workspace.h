#pragma once

#include "services.h"

#include <QWidget>

class QMenu;

namespace pitchlens {

/// What the main window offers each workspace.
struct Shell {
    Services services;
    QAction* open = nullptr;
    QAction* openDemo = nullptr;

    // A workspace appends to these menus as it is built.
    QMenu* fileMenu = nullptr;
    QMenu* viewMenu = nullptr;
    QMenu* playbackMenu = nullptr;
};

/// One page of the main window. Its QWidget::actions() are offered only while it is the current one, and its
/// window title becomes the main window's.
class Workspace : public QWidget {
    Q_OBJECT

public:
    /// Starts to open a file or folder, or returns false if that is not of its kind.
    virtual bool open(const QString& path) = 0;

Q_SIGNALS:
    void opened(const QString& path);
};

} // namespace pitchlens
