#pragma once

#include "plots/plot.h"
#include "transcribe/desk.h"

class QCheckBox;
class QComboBox;

namespace pitchlens {

/// How long each pitch sounds in the passage, against a scale.
class HistogramPage : public QWidget {
    Q_OBJECT

public:
    explicit HistogramPage(Desk& desk);

    void refresh();

private:
    void chooseScale(int item);

    Desk& m_desk;
    Plot* m_plot = new Plot;
    QComboBox* m_source;
    QComboBox* m_scale;
    QComboBox* m_tonic;
    QCheckBox* m_folded;
    BackgroundTask m_counting;
};

} // namespace pitchlens
