#pragma once

#include "datasets/survey.h"
#include "plots/plot.h"

class QFormLayout;

namespace pitchlens {

/// The axis of a figure over these keys and those between, with a label at each C.
Axis keyAxis(int lowest, int highest);

/// A dataset at a glance: its layout, labels and splits, and histograms of pitch and polyphony.
class DatasetSummary : public QWidget {
    Q_OBJECT

public:
    DatasetSummary();

    void setSurvey(const Survey& survey);

private:
    void addFact(const QString& name, const QString& value, const QString& tip = {});

    QFormLayout* m_facts;
    Plot* m_pitches;
    Plot* m_polyphony;
};

} // namespace pitchlens
