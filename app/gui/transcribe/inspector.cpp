#include "transcribe/inspector.h"

#include "forms.h"
#include "preferences.h"
#include "timeline/axes.h"
#include "transcribe/probability_slider.h"

#include "music/tuning.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QProgressBar>
#include <QPushButton>

namespace pitchlens {
namespace {

constexpr double millisecond = 0.001;
constexpr int longestShortestNote = 500; // ms
constexpr int narrowestRange = 20;       // dB, at full contrast
constexpr int widestRange = 100;

QIcon swatchOf(const ColourMap& map) {
    const QImage ramp(reinterpret_cast<const uchar*>(map.colours.data()), map.colours.size(), 1,
                      QImage::Format_RGB32);
    return QPixmap::fromImage(ramp.scaled(144, 48));
}

} // namespace

Inspector::Inspector(Transcriber& transcriber, Layers& layers, QWidget* curvePanel, QWidget* referencePanel)
    : m_transcriber(transcriber),
      m_layers(layers),
      m_column(new QVBoxLayout),
      m_models(comboBox(tr("Model"))),
      m_channels(comboBox(tr("Channel"))),
      m_status(withRole(new ElidedLabel, "muted")),
      m_progress(new QProgressBar),
      m_stopOrStart(withRole(new QPushButton, "link")) {
    withRole(this, "right");
    m_column->setContentsMargins(16, 4, 16, 10);
    m_column->setSpacing(6);
    addModelSection();
    addThresholdSection();
    addHeading(tr("Pitch curve"));
    m_column->addWidget(curvePanel);
    addHeading(tr("Compare"));
    m_column->addWidget(referencePanel);
    addDisplaySection();
    m_column->addStretch();

    auto* content = new QWidget;
    content->setLayout(m_column);
    setWidget(content);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFixedWidth(16 * fontMetrics().height() + 24);
}

void Inspector::setModels(const std::vector<std::string>& names, const std::string& wanted) {
    const QString choice = QString::fromStdString(wanted.empty() ? model() : wanted);
    m_models->clear();
    for (const std::string& name : names)
        m_models->addItem(QString::fromStdString(name));
    if (!wanted.empty() && m_models->findText(choice) < 0)
        m_models->addItem(choice);
    m_models->setCurrentIndex(std::max(0, m_models->findText(choice)));
    m_models->setEnabled(m_models->count() > 0);
}

std::string Inspector::model() const {
    return m_models->currentText().toStdString();
}

void Inspector::setChannels(int count, Channel chosen) {
    m_channels->clear();
    m_channels->addItem(count == 1 ? tr("Mono") : tr("Mix"));
    if (count == 2)
        m_channels->addItems({tr("Left"), tr("Right")});
    for (int channel = 1; count > 2 && channel <= count; ++channel)
        m_channels->addItem(QString::number(channel));
    m_channels->setCurrentIndex(chosen && *chosen + 1 < m_channels->count() ? *chosen + 1 : 0);
    m_channels->setEnabled(count > 1);
}

Channel Inspector::channel() const {
    return m_channels->currentIndex() > 0 ? Channel(m_channels->currentIndex() - 1) : std::nullopt;
}

void Inspector::addHeading(const QString& text, QWidget* extra) {
    auto* row = new QHBoxLayout;
    row->addWidget(plainLabel(text.toUpper(), "section"), 1);
    if (extra)
        row->addWidget(extra);
    m_column->addSpacing(6);
    m_column->addLayout(row);
}

void Inspector::addModelSection() {
    m_models->setPlaceholderText(tr("None installed"));
    m_status->setObjectName("status");
    m_progress->setRange(0, 100);
    m_progress->setTextVisible(false);
    for (QWidget* passing : std::initializer_list<QWidget*>{m_progress, m_stopOrStart}) {
        QSizePolicy policy = passing->sizePolicy();
        policy.setRetainSizeWhenHidden(true); // so that the sliders do not move under the pointer
        passing->setSizePolicy(policy);
    }
    addHeading(tr("Transcription"), m_stopOrStart);
    m_column->addLayout(labelled(m_models));
    m_column->addLayout(labelled(m_channels));
    m_column->addWidget(m_status);
    m_column->addWidget(m_progress);

    connect(m_models, &QComboBox::activated, this, &Inspector::transcriptionWanted);
    connect(m_channels, &QComboBox::activated, this, &Inspector::channelChosen);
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
    connect(&m_transcriber, &Transcriber::stateChanged, this, &Inspector::showStatus);
    connect(&m_layers.notes, &Layer::changed, this, &Inspector::showStatus);
    showStatus();
}

void Inspector::addThresholdSection() {
    auto* reset = withRole(new QPushButton(tr("Reset")), "link");
    reset->setToolTip(tr("Return to this model's own settings"));
    reset->setEnabled(false);
    connect(reset, &QPushButton::clicked, this,
            [this] { m_transcriber.setThresholds(m_transcriber.defaultThresholds()); });
    connect(&m_transcriber, &Transcriber::thresholdsChanged, reset, [this, reset] {
        reset->setEnabled(m_transcriber.thresholds() != m_transcriber.defaultThresholds());
    });
    addHeading(tr("Notes"), reset);

    addThreshold(
        probabilitySlider(tr("Onset threshold")), &Thresholds::onset, percent,
        tr("How sure the model must be that a note starts.\nLower finds more notes and more repeats."));
    addThreshold(
        probabilitySlider(tr("Sounding threshold")), &Thresholds::sounding, percent,
        tr("How sure the model must be that a note goes on.\nLower gives longer and fainter notes."));
    addThreshold(new NamedSlider(tr("Shortest note"), 0, longestShortestNote,
                                 [](int value) { return tr("%1 ms").arg(value); }),
                 &Thresholds::shortestNote, millisecond, tr("Notes shorter than this are left out."));
}

void Inspector::addThreshold(NamedSlider* slider, double Thresholds::* field, double unit,
                             const QString& help) {
    slider->setToolTip(help);
    m_column->addWidget(slider);
    connect(slider, &NamedSlider::moved, this, [this, field, unit](int value) {
        Thresholds thresholds = m_transcriber.thresholds();
        thresholds.*field = value * unit;
        m_transcriber.setThresholds(thresholds);
    });
    const auto show = [this, slider, field, unit] {
        slider->setValue(qRound(m_transcriber.thresholds().*field / unit));
        slider->setEnabled(m_transcriber.store() != nullptr);
    };
    connect(&m_transcriber, &Transcriber::thresholdsChanged, slider, show);
    connect(&m_transcriber, &Transcriber::storeChanged, slider, show);
    show();
}

void Inspector::addDisplaySection() {
    addHeading(tr("Display"));
    auto* pair = new QHBoxLayout;
    m_column->addLayout(pair);
    const auto addSwitch = [](QBoxLayout* place, const QString& name, Layer& layer, const QString& help) {
        auto* box = new QCheckBox(name);
        box->setToolTip(help);
        box->setChecked(layer.isVisible());
        connect(box, &QCheckBox::toggled, &layer, &Layer::setVisible);
        place->addWidget(box);
        return box;
    };
    QCheckBox* notes =
        addSwitch(pair, tr("Notes"), m_layers.notes, tr("The line in a note is its exact pitch."));
    connect(notes, &QCheckBox::toggled, &m_layers.comparison, &Layer::setVisible);
    addSwitch(pair, tr("Spectrogram"), m_layers.spectrogram, tr("The strength of each pitch in the sound."));
    addSwitch(m_column, tr("Model's activations"), m_layers.activations,
              tr("What the model heard, before any threshold:\ngreen where a key sounds, orange where a note "
                 "starts."));

    QComboBox* maps = comboBox(tr("Colours"));
    maps->setIconSize({36, 12});
    for (const ColourMap& map : colourMaps())
        maps->addItem(swatchOf(map), map.name);
    connect(maps, &QComboBox::currentIndexChanged, this, [this](int index) {
        m_layers.spectrogram.setColourMap(colourMaps()[index]);
        Preferences().setValue("colourMap", colourMaps()[index].name);
    });
    maps->setCurrentText(Preferences().value("colourMap").toString());
    m_column->addSpacing(2);
    m_column->addLayout(labelled(maps));

    // Its values are negated ranges, so that right is more contrast.
    auto* contrast = new NamedSlider(tr("Contrast"), -widestRange, -narrowestRange,
                                     [](int value) { return tr("top %1 dB").arg(-value); });
    contrast->setToolTip(tr("How far below the loudest sound the colours reach."));
    contrast->setValue(-qRound(m_layers.spectrogram.dynamicRange()));
    connect(contrast, &NamedSlider::moved, this,
            [this](int value) { m_layers.spectrogram.setDynamicRange(-value); });
    m_column->addWidget(contrast);
}

void Inspector::showStatus() {
    using State = Transcriber::State;
    const State state = m_transcriber.state();
    const qlonglong count = std::ssize(m_layers.notes.notes());
    const QString notes = count == 1 ? tr("1 note") : tr("%L1 notes").arg(count);
    const bool knowsTuning =
        count > 0 && (!m_transcriber.store() || m_transcriber.store()->model().decoderOptions().isFine);
    const QString tuning =
        knowsTuning ? "  ·  " + QString::fromStdString(describeTuning(m_layers.notes.tuning())) : "";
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
