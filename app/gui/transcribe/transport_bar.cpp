#include "transcribe/transport_bar.h"

#include "timeline/axes.h"

#include <QAction>
#include <QBoxLayout>
#include <QMenu>

namespace pitchlens {

TransportBar::TransportBar(Player& player, Viewport& viewport, Workspace* workspace, QMenu* menu)
    : m_player(player),
      m_viewport(viewport),
      m_play(makeAction(workspace, tr("&Play or Pause"), {}, {Qt::Key_Space})),
      m_toStart(makeAction(workspace, tr("Go to &Start"), "to-start", {Qt::Key_Home})),
      m_loop(makeAction(workspace, tr("&Loop the Selection"), "loop", {Qt::Key_L})),
      m_follow(makeAction(workspace, tr("&Follow the Cursor"), "follow", {Qt::Key_F})) {
    withRole(this, "bottom");
    menu->addActions({m_play, m_toStart, m_loop, m_follow});
    menu->insertSeparator(m_loop);
    connectActions();

    QToolButton* playButton = withRole(toolButton(m_play), "round");
    playButton->setFixedSize(34, 34);
    m_clock->setObjectName("clock");
    m_readout->setObjectName("readout");
    m_readout->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_readout->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 6, 14, 6);
    for (QWidget* button : {toolButton(m_toStart), playButton, toolButton(m_loop), toolButton(m_follow)})
        row->addWidget(button);
    for (QWidget* label : {m_clock, m_extent, m_problem}) {
        row->addSpacing(6);
        row->addWidget(label);
    }
    row->addWidget(m_readout, 1);

    connect(&player, &Player::stateChanged, this, &TransportBar::showState);
    for (const auto change : {&Viewport::cursorChanged, &Viewport::selectionChanged, &Viewport::rangeChanged})
        connect(&viewport, change, this, &TransportBar::showTimes);
    showState();
}

void TransportBar::connectActions() {
    for (QAction* toggle : {m_loop, m_follow}) {
        toggle->setCheckable(true);
        toggle->setChecked(true);
    }
    m_play->setAutoRepeat(false);
    connect(m_play, &QAction::triggered, this,
            [this] { m_player.isPlaying() ? m_player.pause() : m_player.play(); });
    connect(m_toStart, &QAction::triggered, this, [this] {
        m_viewport.seek(m_viewport.selection().value_or(Range{}).from);
        m_viewport.reveal(m_viewport.cursor());
    });
    connect(m_loop, &QAction::toggled, &m_player, &Player::setLooping);
    connect(m_follow, &QAction::toggled, &m_player, &Player::setFollowing);
}

void TransportBar::showState() {
    m_play->setIcon(themedIcon(m_player.isPlaying() ? "pause" : "play", &Theme::onAccent));
    m_problem->setText(m_player.problem());
}

void TransportBar::showTimes() {
    m_clock->setText(formatTime(m_viewport.cursor(), 1));
    const auto selection = m_viewport.selection();
    m_extent->setText(
        selection ? tr("%1 – %2 selected").arg(formatTime(selection->from, 2), formatTime(selection->to, 2))
                  : tr("of %1").arg(formatTime(m_viewport.duration(), 1)));
}

} // namespace pitchlens
