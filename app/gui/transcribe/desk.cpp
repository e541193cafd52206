#include "transcribe/desk.h"

#include "controls.h"

#include <QMenu>

namespace pitchlens {

Desk::Desk(QWidget* owner) : workspace(owner) {
    for (const auto change : {&Document::selectionChanged, &Document::curveChanged, &Document::marksChanged})
        connect(&document, change, this, &Desk::enableCommands);
    connect(&viewport, &Viewport::selectionChanged, this, &Desk::enableCommands);
}

QAction* Desk::addCommand(QMenu* menu, const QString& text, const QString& keys, Condition condition,
                          std::function<void()> effect) {
    QAction* action = makeAction(workspace, text, {},
                                 keys.isEmpty() ? QList<QKeySequence>() : QKeySequence::listFromString(keys));
    menu->addAction(action);
    m_commands.emplace_back(action, std::move(condition));
    connect(action, &QAction::triggered, this, [this, effect = std::move(effect)] {
        try {
            effect();
        } catch (const std::exception& error) {
            complain(error.what());
        }
    });
    return action;
}

QMenu* Desk::addMenu(QMenu* parent, const QString& title) const {
    QMenu* menu = parent->addMenu(title);
    workspace->addAction(menu->menuAction());
    return menu;
}

void Desk::enableCommands() {
    for (const auto& [action, condition] : m_commands)
        action->setEnabled(!document.project().audio.empty() && (!condition || condition()));
}

double Desk::snapped(double seconds) const {
    const Beats& beats = document.marks().beats;
    return snapDivisions > 0 && beats.hasTempo() ? beats.snapped(seconds, snapDivisions) : seconds;
}

void Desk::tell(const QString& text, NoticeBoard::Kind kind) const {
    notices->post("command", kind, text);
}

QString countOfNotes(std::size_t count) {
    return count == 1 ? QObject::tr("1 note") : QObject::tr("%L1 notes").arg(count);
}

} // namespace pitchlens
