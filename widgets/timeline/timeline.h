#pragma once

#include "timeline/overview.h"
#include "timeline/pane.h"

class QSplitter;

namespace pitchlens {

/// An overview, a ruler and panes of layers, one above the other. The arrow keys move the view.
class Timeline : public QWidget {
    Q_OBJECT

public:
    /// The viewport and the tools must outlive the timeline's last event. The panes may have their own.
    Timeline(Viewport& viewport, Tool& tool, Tool* paneTool = nullptr);

    /// Above the ruler.
    void addBand(Band* band);

    Overview& overview() { return *m_overview; }

    /// The layers of each pane, from the top one down.
    void setPanes(const std::vector<std::vector<Layer*>>& panes);

Q_SIGNALS:
    /// See Pane::pointer().
    void pointed(const pitchlens::Pane* pane);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    Viewport& m_viewport;
    Tool& m_tool;
    Overview* m_overview;
    QSplitter* m_panes;
};

} // namespace pitchlens
