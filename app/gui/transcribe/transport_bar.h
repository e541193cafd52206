#pragma once

#include "controls.h"
#include "transcribe/player.h"
#include "workspace.h"

namespace pitchlens {

/// The player's buttons and clock, and the readout of what is under the pointer.
class TransportBar : public QFrame {
    Q_OBJECT

public:
    /// Its actions belong to `workspace` and appear in `menu`.
    TransportBar(Player& player, Viewport& viewport, Workspace* workspace, QMenu* menu);

    void setReadout(const QString& text) { m_readout->setText(text); }

private:
    void connectActions();
    void showState();
    void showTimes();

    Player& m_player;
    Viewport& m_viewport;
    QAction* m_play;
    QAction* m_toStart;
    QAction* m_loop;
    QAction* m_follow;
    QLabel* m_clock = plainLabel({}, "clock");
    QLabel* m_extent = plainLabel({}, "muted");
    QLabel* m_problem = withRole(new ElidedLabel, "warning");
    QLabel* m_readout = new ElidedLabel;
};

} // namespace pitchlens
