#include "transcribe/curve_panel.h"

#include "forms.h"
#include "transcribe/threshold_sliders.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>

namespace pitchlens {

CurvePanel::CurvePanel(PitchFollower& follower)
    : m_follower(follower),
      m_models(comboBox(tr("Tracker"))),
      m_voicing(probabilitySlider(tr("Voicing threshold"))),
      m_smooth(new QCheckBox(tr("Smooth"))),
      m_solo(new QCheckBox(tr("Solo: notes from the curve"))) {
    m_models->setToolTip(tr("Follows the pitch of one voice or instrument."));
    m_voicing->setToolTip(tr("How sure the model must be that there is a pitch.\nLower leaves fewer gaps."));
    m_smooth->setToolTip(tr("Passes over brief leaps and gaps. Vibrato and slides stay."));
    m_solo->setToolTip(tr("For one voice or instrument: one note at a time,\nin place of the note model's."));

    QBoxLayout* options = panelColumn(m_options);
    for (QWidget* option : std::initializer_list<QWidget*>{m_status, m_voicing, m_smooth, m_solo})
        options->addWidget(option);
    QBoxLayout* column = panelColumn(this);
    column->addLayout(labelled(m_models));
    column->addWidget(m_options);

    connect(m_models, &QComboBox::activated, this, &CurvePanel::modelChosen);
    connect(m_solo, &QCheckBox::clicked, this, &CurvePanel::soloChosen);
    const auto useOptions = [this] {
        Q_EMIT optionsChosen();
        m_follower.setOptions({m_voicing->value() * percent, m_smooth->isChecked()});
    };
    connect(m_voicing, &NamedSlider::moved, this, useOptions);
    connect(m_smooth, &QCheckBox::clicked, this, useOptions);
    connect(&follower, &PitchFollower::stateChanged, this, &CurvePanel::showState);
    connect(&follower, &PitchFollower::progressed, this, [this](double fraction) {
        m_status->setText(tr("Following the pitch… %1 %").arg(qRound(fraction / percent)));
    });
    connect(&follower, &PitchFollower::failed, this, [this] { m_status->setText(tr("No curve")); });
    connect(&follower, &PitchFollower::curveChanged, this, [this](const auto& curve) {
        const double voiced = std::ranges::count(*curve, true, &F0Point::voiced);
        m_status->setText(voiced == 0
                              ? tr("No pitch was found")
                              : tr("Voiced %1 % of the time").arg(qRound(voiced / curve->size() / percent)));
    });
    showState();
}

void CurvePanel::setModels(const std::vector<std::string>& names, const std::optional<std::string>& wanted) {
    const QString choice = QString::fromStdString(wanted.value_or(model()));
    m_models->clear();
    m_models->addItem(tr("None"));
    for (const std::string& name : names)
        m_models->addItem(QString::fromStdString(name), QString::fromStdString(name));
    if (wanted && !wanted->empty() && m_models->findData(choice) < 0)
        m_models->addItem(choice, choice);
    m_models->setCurrentIndex(std::max(0, m_models->findData(choice)));
}

std::string CurvePanel::model() const {
    return m_models->currentData().toString().toStdString();
}

bool CurvePanel::isSolo() const {
    return m_solo->isChecked() && !model().empty();
}

void CurvePanel::setSolo(bool solo) {
    m_solo->setChecked(solo);
}

void CurvePanel::showState() {
    m_options->setVisible(!model().empty());
    m_voicing->setValue(qRound(m_follower.options().voicing / percent));
    m_smooth->setChecked(m_follower.options().smooth);
    m_voicing->setEnabled(m_follower.isComplete());
    m_smooth->setEnabled(m_follower.isComplete());
}

} // namespace pitchlens
