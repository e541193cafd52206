#include "transcribe/threshold_sliders.h"

#include "forms.h"

#include <QBoxLayout>

namespace pitchlens {

NamedSlider* probabilitySlider(const QString& name) {
    return new NamedSlider(name, qRound(Thresholds::lowestProbability / percent),
                           qRound(Thresholds::highestProbability / percent),
                           [](int value) { return QString::number(value * percent, 'f', 2); });
}

ThresholdSliders::ThresholdSliders() {
    constexpr int longestShortestNote = 500; // ms
    panelColumn(this);
    add({probabilitySlider(tr("Onset threshold")), &Thresholds::onset, percent},
        tr("How sure the model must be that a note starts.\nLower finds more notes and more repeats."));
    add({probabilitySlider(tr("Sounding threshold")), &Thresholds::sounding, percent},
        tr("How sure the model must be that a note goes on.\nLower gives longer and fainter notes."));
    add({new NamedSlider(tr("Shortest note"), 0, longestShortestNote,
                         [](int value) { return tr("%1 ms").arg(value); }),
         &Thresholds::shortestNote, 0.001},
        tr("Notes shorter than this are left out."));
    setThresholds({});
}

void ThresholdSliders::setThresholds(const Thresholds& thresholds) {
    m_thresholds = thresholds;
    for (const auto& [slider, field, unit] : m_entries)
        slider->setValue(qRound(m_thresholds.*field / unit));
}

void ThresholdSliders::add(const Entry& entry, const QString& help) {
    m_entries.push_back(entry);
    entry.slider->setToolTip(help);
    layout()->addWidget(entry.slider);
    connect(entry.slider, &NamedSlider::moved, this, [this, entry](int value) {
        m_thresholds.*entry.field = value * entry.unit;
        Q_EMIT moved(Thresholds(m_thresholds));
    });
}

} // namespace pitchlens
