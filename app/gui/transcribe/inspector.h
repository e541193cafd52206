#pragma once

#include "controls.h"
#include "transcribe/recording_view.h"
#include "transcribe/transcriber.h"

#include <QScrollArea>

class QBoxLayout;
class QComboBox;
class QProgressBar;
class QPushButton;

namespace pitchlens {

/// The panel at the side: what is transcribed and how far, the thresholds, the pitch curve, the reference,
/// and how the layers look.
class Inspector : public QScrollArea {
    Q_OBJECT

public:
    Inspector(Transcriber& transcriber, Layers& layers, QWidget* curvePanel, QWidget* referencePanel);

    /// Keeps the choice if it is among them. `wanted`, which may also be a file, becomes the choice.
    void setModels(const std::vector<std::string>& names, const std::string& wanted = {});

    /// Empty if there is none.
    std::string model() const;

    void setChannels(int count, Channel chosen);
    Channel channel() const;

Q_SIGNALS:
    /// The user has chosen a model, or asks to start again.
    void transcriptionWanted();
    void channelChosen();

private:
    void addHeading(const QString& text, QWidget* extra = nullptr);
    void addModelSection();
    void addThresholdSection();
    void addThreshold(NamedSlider* slider, double Thresholds::* field, double unit, const QString& help);
    void addDisplaySection();
    void showStatus();

    Transcriber& m_transcriber;
    Layers& m_layers;
    QBoxLayout* m_column;
    QComboBox* m_models;
    QComboBox* m_channels;
    QLabel* m_status;
    QProgressBar* m_progress;
    QPushButton* m_stopOrStart;
};

} // namespace pitchlens
