#include "notice_board.h"

#include "controls.h"
#include "theme.h"

#include <QAction>
#include <QBoxLayout>

namespace pitchlens {
namespace {

struct Look {
    const char* name; ///< of the icon, and the value of the style sheet's `notice` property
    QColor Theme::* colour;
};

constexpr Look looks[] = {
    {"information", &Theme::accent}, {"warning", &Theme::warning}, {"failure", &Theme::error}};

} // namespace

NoticeBoard::NoticeBoard() {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
}

void NoticeBoard::post(const QString& topic, Kind kind, const QString& text, QAction* remedy) {
    withdraw(topic);
    const Look& look = looks[static_cast<int>(kind)];
    auto* notice = new QFrame;
    notice->setProperty("notice", look.name);

    auto* message = plainLabel(text);
    message->setWordWrap(true);
    message->setMinimumWidth(1); // a long path must not widen the window
    message->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* dismiss = makeAction(notice, tr("Dismiss"), "close");
    connect(dismiss, &QAction::triggered, this, [this, topic] { withdraw(topic); });

    auto* row = new QHBoxLayout(notice);
    row->setContentsMargins(12, 4, 8, 4);
    row->setSpacing(10);
    row->addWidget(new IconLabel(themedIcon(look.name, look.colour), 18));
    row->addWidget(message, 1);
    if (remedy)
        row->addWidget(withRole(toolButton(remedy, Qt::ToolButtonTextOnly), "framed"));
    row->addWidget(toolButton(dismiss));
    layout()->addWidget(notice);
    m_notices[topic] = notice;
}

void NoticeBoard::withdraw(const QString& topic) {
    if (QWidget* notice = m_notices.take(topic)) {
        notice->hide();
        notice->deleteLater();
    }
}

void NoticeBoard::withdrawAll() {
    while (!m_notices.isEmpty())
        withdraw(QString(m_notices.firstKey()));
}

} // namespace pitchlens
