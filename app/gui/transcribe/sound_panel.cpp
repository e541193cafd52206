#include "transcribe/sound_panel.h"

#include "forms.h"
#include "transcribe/threshold_sliders.h"

#include <QBoxLayout>
#include <QCheckBox>

namespace pitchlens {
namespace {

QString inPercent(int value) {
    return value == 0 ? QObject::tr("Off") : QObject::tr("%1 %").arg(value);
}

} // namespace

QWidget* makeSoundPanel(Player& player, Desk& desk, QMenu* menu) {
    const Document& document = desk.document;
    auto* panel = new QWidget;
    QBoxLayout* column = panelColumn(panel);
    const auto changeMix = [&player](auto field, auto value) {
        Mix mix = player.mix();
        mix.*field = value;
        player.setMix(mix);
    };
    const auto addLevel = [&](const QString& name, double Mix::* level) {
        auto* slider = new NamedSlider(name, 0, 100, inPercent);
        slider->setValue(qRound(player.mix().*level / percent));
        QObject::connect(slider, &NamedSlider::moved, &player,
                         [=](int value) { changeMix(level, value * percent); });
        column->addWidget(slider);
        return slider;
    };
    column->addLayout(heading(QObject::tr("Levels")));
    addLevel(QObject::tr("Recording"), &Mix::recordingLevel);
    NamedSlider* notes = addLevel(QObject::tr("Notes"), &Mix::notesLevel);
    NamedSlider* curve = addLevel(QObject::tr("Pitch curve"), &Mix::curveLevel);
    curve->setToolTip(QObject::tr("Needs a tracker, which the Model page offers."));
    QObject::connect(&document, &Document::curveChanged, curve,
                     [curve, &document] { curve->setEnabled(!document.curve()->empty()); });
    auto* split = new QCheckBox(QObject::tr("One in each ear"));
    split->setToolTip(QObject::tr("The recording on the left; the notes and the curve on the right."));
    QObject::connect(split, &QCheckBox::toggled, &player, [=](bool on) { changeMix(&Mix::isSplit, on); });
    column->addWidget(split);

    auto* speed = new NamedSlider(QObject::tr("Speed"), qRound(Pace::speeds.from / percent),
                                  qRound(Pace::speeds.to / percent), inPercent);
    speed->setValue(100);
    auto* keepsPitch = new QCheckBox(QObject::tr("Keep the pitch"));
    keepsPitch->setToolTip(QObject::tr("Otherwise it falls with the speed, as on a tape."));
    keepsPitch->setChecked(true);
    const auto usePace = [=, &player] { player.setPace({speed->value() / 100.0, keepsPitch->isChecked()}); };
    QObject::connect(speed, &NamedSlider::moved, &player, usePace);
    QObject::connect(keepsPitch, &QCheckBox::toggled, &player, usePace);
    column->addLayout(heading(QObject::tr("Slow down")));
    column->addWidget(speed);
    column->addWidget(keepsPitch);

    const auto addMove = [&](const QString& text, const char* keys, NamedSlider* slider, const QString& name,
                             int (*next)(int)) {
        desk.addCommand(menu, text, keys, {}, [=, &desk] {
            slider->setValue(next(slider->value()));
            Q_EMIT slider->moved(slider->value());
            Q_EMIT desk.said(name + ": " + inPercent(slider->value()));
        });
    };
    addMove(QObject::tr("&Hear the Notes, or Not"), "H", notes, QObject::tr("Notes"),
            [](int level) { return level > 0 ? 0 : 100; });
    addMove(QObject::tr("Slo&wer"), "<", speed, QObject::tr("Speed"), [](int value) { return value - 25; });
    addMove(QObject::tr("F&aster"), ">", speed, QObject::tr("Speed"), [](int value) { return value + 25; });
    return panel;
}

} // namespace pitchlens
