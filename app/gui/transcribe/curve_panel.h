#pragma once

#include "controls.h"
#include "transcribe/pitch_follower.h"

class QCheckBox;
class QComboBox;

namespace pitchlens {

/// The inspector's part for the pitch curve. Its options show once a model is chosen.
class CurvePanel : public QWidget {
    Q_OBJECT

public:
    explicit CurvePanel(PitchFollower& follower);

    /// Keeps the choice if it is among them. `wanted`, which may also be a file or empty, becomes the choice.
    void setModels(const std::vector<std::string>& names, const std::optional<std::string>& wanted);

    /// Empty for none.
    std::string model() const;

    /// Whether the notes are to come from the curve.
    bool isSolo() const;

    /// Without a signal.
    void setSolo(bool solo);

Q_SIGNALS:
    void modelChosen();
    void optionsChosen();
    void soloChosen();

private:
    void showState();

    PitchFollower& m_follower;
    QComboBox* m_models;
    QWidget* m_options = new QWidget;
    QLabel* m_status = withRole(new ElidedLabel, "muted");
    NamedSlider* m_voicing;
    QCheckBox* m_smooth;
    QCheckBox* m_solo;
};

} // namespace pitchlens
