#pragma once

#include "embeddings/map_order.h"
#include "workspace.h"

class QStackedWidget;

namespace pitchlens {

class MapPanel;
class MapsView;
class NoticeBoard;
class TaskBar;

/// Maps of what models make of frames of audio.
class EmbeddingsWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit EmbeddingsWorkspace(const Shell& shell);

    void prepare() override;

private:
    void draw();
    void exportFrames(std::size_t side);

    const Shell& m_shell;
    QAction* m_draw;
    QAction* m_showFigure;
    MapPanel* m_panel = nullptr;
    TaskBar* m_drawing = nullptr;
    TaskBar* m_exporting = nullptr;
    NoticeBoard* m_notices = nullptr;
    QStackedWidget* m_sheets = nullptr;
    MapsView* m_maps = nullptr;
};

} // namespace pitchlens
