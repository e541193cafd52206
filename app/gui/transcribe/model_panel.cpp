#include "transcribe/model_panel.h"

#include "forms.h"
#include "timeline/axes.h"
#include "transcribe/desk.h"
#include "transcribe/threshold_sliders.h"

#include "music/tuning.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QProgressBar>
#include <QPushButton>

namespace pitchlens {

ModelPanel::ModelPanel(Transcriber& transcriber, const Document& document, QWidget* curvePanel)
    : m_transcriber(transcriber),
      m_document(document),
      m_column(panelColumn(this)),
      m_models(comboBox(tr("Model"))),
      m_channels(comboBox(tr("Channel"))),
      m_status(withRole(new ElidedLabel, "muted")),
      m_progress(new QProgressBar),
      m_stopOrStart(withRole(new QPushButton, "link")) {
    addModelSection();
    addThresholdSection();
    addSection(tr("Pitch curve"), curvePanel);
}

void ModelPanel::addSection(const QString& title, QWidget* fields, QWidget* link) {
    m_column->addLayout(heading(title, link));
    m_column->addWidget(fields);
}

void ModelPanel::setModels(const std::vector<std::string>& names, const std::string& wanted) {
    const QString choice = QString::fromStdString(wanted.empty() ? model() : wanted);
    m_models->clear();
    for (const std::string& name : names)
        m_models->addItem(QString::fromStdString(name));
    if (!wanted.empty() && m_models->findText(choice) < 0)
        m_models->addItem(choice);
    m_models->setCurrentIndex(std::max(0, m_models->findText(choice)));
    m_models->setEnabled(m_models->count() > 0);
}

std::string ModelPanel::model() const {
    return m_models->currentText().toStdString();
}

void ModelPanel::setChannels(int count, Channel chosen) {
    m_channels->clear();
    m_channels->addItem(count == 1 ? tr("Mono") : tr("Mix"));
    if (count == 2)
        m_channels->addItems({tr("Left"), tr("Right")});
    for (int channel = 1; count > 2 && channel <= count; ++channel)
        m_channels->addItem(QString::number(channel));
    m_channels->setCurrentIndex(chosen && *chosen + 1 < m_channels->count() ? *chosen + 1 : 0);
    m_channels->setEnabled(count > 1);
}

Channel ModelPanel::channel() const {
    return m_channels->currentIndex() > 0 ? Channel(m_channels->currentIndex() - 1) : std::nullopt;
}

void ModelPanel::addModelSection() {
    m_models->setPlaceholderText(tr("None installed"));
    m_status->setObjectName("status");
    m_progress->setRange(0, 100);
    m_progress->setTextVisible(false);
    for (QWidget* passing : std::initializer_list<QWidget*>{m_progress, m_stopOrStart}) {
        QSizePolicy policy = passing->sizePolicy();
        policy.setRetainSizeWhenHidden(true); // so that the sliders do not move under the pointer
        passing->setSizePolicy(policy);
    }
    m_column->addLayout(heading(tr("Transcription"), m_stopOrStart));
    m_column->addLayout(labelled(m_models));
    m_column->addLayout(labelled(m_channels));
    m_column->addWidget(m_status);
    m_column->addWidget(m_progress);

    connect(m_models, &QComboBox::activated, this, &ModelPanel::transcriptionWanted);
    connect(m_channels, &QComboBox::activated, this, &ModelPanel::channelChosen);
    connect(m_stopOrStart, &QPushButton::clicked, this, [this] {
        if (m_transcriber.state() == Transcriber::State::Running)
            m_transcriber.cancel();
        else
            Q_EMIT transcriptionWanted();
    });
    connect(&m_transcriber, &Transcriber::progressed, this, [this](double fraction) {
        m_progress->setValue(std::min(100.0, fraction / percent));
        showStatus();
    });
    connect(&m_transcriber, &Transcriber::stateChanged, this, &ModelPanel::showStatus);
    connect(&m_document, &Document::notesChanged, this, &ModelPanel::showStatus);
    showStatus();
}

void ModelPanel::addThresholdSection() {
    auto* reset = withRole(new QPushButton(tr("Reset")), "link");
    reset->setToolTip(tr("Return to this model's own settings"));
    reset->setEnabled(false);
    connect(reset, &QPushButton::clicked, this,
            [this] { m_transcriber.setThresholds(m_transcriber.defaultThresholds()); });
    auto* sliders = new ThresholdSliders;
    sliders->setEnabled(false);
    connect(sliders, &ThresholdSliders::moved, &m_transcriber, &Transcriber::setThresholds);
    for (const auto change : {&Transcriber::thresholdsChanged, &Transcriber::storeChanged})
        connect(&m_transcriber, change, this, [this, reset, sliders] {
            sliders->setThresholds(m_transcriber.thresholds());
            sliders->setEnabled(m_transcriber.store() != nullptr);
            reset->setEnabled(sliders->isEnabled() &&
                              m_transcriber.thresholds() != m_transcriber.defaultThresholds());
        });
    addSection(tr("Notes"), sliders, reset);
}

void ModelPanel::showStatus() {
    using State = Transcriber::State;
    const State state = m_transcriber.state();
    const std::size_t count = m_document.notes()->size();
    const QString notes = countOfNotes(count);
    const bool knowsTuning =
        count > 0 && (!m_transcriber.store() || m_transcriber.store()->model().decoderOptions().isFine);
    const QString tuning =
        knowsTuning ? "  ·  " + QString::fromStdString(describeTuning(m_document.tuning())) : "";
    if (state == State::Running)
        m_status->setText(tr("Transcribing… %1 %").arg(m_progress->value()));
    else if (state == State::Stopped)
        m_status->setText(tr("Stopped at %1, %2").arg(formatTime(m_transcriber.secondsDone(), 0), notes));
    else
        m_status->setText(state == State::Complete || count > 0 ? notes + tuning : tr("Not transcribed"));
    m_progress->setVisible(state == State::Running);
    m_stopOrStart->setVisible(state == State::Running || state == State::Stopped);
    m_stopOrStart->setText(state == State::Running ? tr("Cancel") : tr("Start again"));
}

} // namespace pitchlens
