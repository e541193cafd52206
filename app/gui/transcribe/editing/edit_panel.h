#pragma once

#include "controls.h"
#include "transcribe/desk.h"

class QBoxLayout;
class QComboBox;
class QDoubleSpinBox;
class QLineEdit;
class QPushButton;

namespace pitchlens {

/// The inspector's page for the selected notes, the tuning, the beats and what has been checked.
class EditPanel : public QWidget {
    Q_OBJECT

public:
    EditPanel(Desk& desk, QAction* estimateBeats, QAction* fineTune);

    /// Until the label has been entered.
    void focusLabel();

private:
    void addNoteFields();
    void addTuningField();
    void addBeatFields(QAction* estimate);
    void choosePart(int part);
    void describePart(int part);
    void showSelection();
    void showMarks();

    Desk& m_desk;
    QBoxLayout* m_column;
    QLabel* m_selected = withRole(new ElidedLabel, "muted");
    QWidget* m_noteFields = new QWidget;
    QDoubleSpinBox* m_velocity;
    QLineEdit* m_label;
    QComboBox* m_parts;
    QDoubleSpinBox* m_concertPitch;
    QPushButton* m_estimateTuning;
    QLabel* m_tempo = withRole(new ElidedLabel, "muted");
    QComboBox* m_metre;
    QComboBox* m_snap;
    QLabel* m_checked;
};

} // namespace pitchlens
