#pragma once

#include "controls.h"

#include "music/note_decoder.h"

namespace pitchlens {

constexpr double percent = 0.01;

/// For a threshold; its values are per cent.
NamedSlider* probabilitySlider(const QString& name);

class ThresholdSliders : public QWidget {
    Q_OBJECT

public:
    ThresholdSliders();

    const Thresholds& thresholds() const { return m_thresholds; }

    /// Does not count as a move.
    void setThresholds(const Thresholds& thresholds);

Q_SIGNALS:
    void moved(const pitchlens::Thresholds& thresholds);

private:
    struct Entry {
        NamedSlider* slider = nullptr;
        double Thresholds::* field = nullptr;
        double unit = 1;
    };

    void add(const Entry& entry, const QString& help);

    Thresholds m_thresholds;
    std::vector<Entry> m_entries;
};

} // namespace pitchlens
