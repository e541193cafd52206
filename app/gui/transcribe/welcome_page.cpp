#include "transcribe/welcome_page.h"

#include "controls.h"
#include "theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QPushButton>

namespace pitchlens {

QWidget* makeWelcomePage(const Shell& shell) {
    auto* open = withRole(new QPushButton(QObject::tr("Open a recording…")), "primary");
    auto* demo = new QPushButton(QObject::tr("Try the demo piece"));
    QObject::connect(open, &QPushButton::clicked, shell.open, &QAction::trigger);
    QObject::connect(demo, &QPushButton::clicked, shell.openDemo, &QAction::trigger);
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(open);
    buttons->addWidget(demo);
    buttons->addStretch();

    auto* card = withRole(new QFrame, "card");
    auto* column = new QVBoxLayout(card);
    column->setContentsMargins(56, 44, 56, 40);
    column->setSpacing(10);
    const auto addCentred = [column](QWidget* widget) { column->addWidget(widget, 0, Qt::AlignHCenter); };
    addCentred(new IconLabel(themedIcon("pitchlens"), 84));
    column->addSpacing(8);
    addCentred(plainLabel(QObject::tr("See the notes in a recording"), "headline"));
    addCentred(plainLabel(
        QObject::tr("Pitchlens finds them, draws them over the sound and exports them as MIDI."), "muted"));
    column->addSpacing(14);
    column->addLayout(buttons);
    column->addSpacing(14);
    addCentred(plainLabel(QObject::tr("You can also drop an audio or video file on this window."), "muted"));

    auto* page = new QWidget;
    (new QVBoxLayout(page))->addWidget(card, 0, Qt::AlignCenter);
    return page;
}

} // namespace pitchlens
