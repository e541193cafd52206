#pragma once

#include "filters/bank_source.h"

class QBoxLayout;
class QLabel;

namespace pitchlens {

class Plot;

/// A whole bank above one of its filters.
class BankColumn : public QWidget {
    Q_OBJECT

public:
    BankColumn();

    /// It must have an analysis.
    void setBank(const ShownBank& bank);
    const ShownBank& bank() const { return m_bank; }

    /// From 0, by centroid.
    void setFilter(int filter);

    /// Beside another column there is room for only one plot in a row.
    void setNarrow(bool narrow);

Q_SIGNALS:
    void filterChosen(int filter);
    void listeningWanted(const pitchlens::Taps& taps, int rate);
    void exportWanted();

private:
    ShownBank m_bank;
    int m_filter = 0;
    Plot* m_image;
    Plot* m_taps;
    Plot* m_response;
    QLabel* m_measures;
    QBoxLayout* m_details;
};

} // namespace pitchlens
