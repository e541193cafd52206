#include "timeline/timeline.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QSplitter>

namespace pitchlens {

Timeline::Timeline(Viewport& viewport, Tool& tool, Tool* paneTool)
    : m_viewport(viewport),
      m_tool(paneTool ? *paneTool : tool),
      m_overview(new Overview(viewport)),
      m_panes(new QSplitter(Qt::Vertical)) {
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName(tr("Timeline"));
    m_panes->setChildrenCollapsible(false);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_overview);
    column->addWidget(new Ruler(viewport, tool));
    column->addWidget(m_panes, 1);
}

void Timeline::addBand(Band* band) {
    static_cast<QBoxLayout*>(layout())->insertWidget(layout()->count() - 2, band);
}

void Timeline::setPanes(const std::vector<std::vector<Layer*>>& panes) {
    while (m_panes->count() > 0)
        delete m_panes->widget(0);
    for (const auto& layers : panes) {
        auto* pane = new Pane(m_viewport, m_tool, layers);
        connect(pane, &Pane::pointed, this, [this, pane] { Q_EMIT pointed(pane); });
        m_panes->addWidget(pane);
    }
    m_panes->setSizes(QList<int>(m_panes->count(), QWIDGETSIZE_MAX / m_panes->count()));
}

void Timeline::keyPressEvent(QKeyEvent* event) {
    constexpr double step = 0.1; // pages
    switch (event->key()) {
    case Qt::Key_Left:
        return m_viewport.scrollTime(-step);
    case Qt::Key_Right:
        return m_viewport.scrollTime(step);
    case Qt::Key_PageUp:
        return m_viewport.scrollTime(step - 1);
    case Qt::Key_PageDown:
        return m_viewport.scrollTime(1 - step);
    case Qt::Key_Up:
        return m_viewport.scrollPitch(step);
    case Qt::Key_Down:
        return m_viewport.scrollPitch(-step);
    default:
        QWidget::keyPressEvent(event);
    }
}

} // namespace pitchlens
