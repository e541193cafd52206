#pragma once

#include "controls.h"
#include "transcribe/document.h"
#include "transcribe/transcriber.h"

class QBoxLayout;
class QComboBox;
class QProgressBar;
class QPushButton;

namespace pitchlens {

/// The inspector's page for what is transcribed and how far, the thresholds and the pitch curve.
class ModelPanel : public QWidget {
    Q_OBJECT

public:
    ModelPanel(Transcriber& transcriber, const Document& document, QWidget* curvePanel);

    void addSection(const QString& title, QWidget* fields, QWidget* link = nullptr);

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
    void addModelSection();
    void addThresholdSection();
    void showStatus();

    Transcriber& m_transcriber;
    const Document& m_document;
    QBoxLayout* m_column;
    QComboBox* m_models;
    QComboBox* m_channels;
    QLabel* m_status;
    QProgressBar* m_progress;
    QPushButton* m_stopOrStart;
};

} // namespace pitchlens
