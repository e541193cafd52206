#include "embeddings/map_panel.h"

#include "controls.h"
#include "evaluation/results.h"
#include "forms.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QPushButton>
#include <QSpinBox>

namespace pitchlens {
namespace {

constexpr int figurePitches = 20;
constexpr int figureFrames = 5000;

QSpinBox* spinBox(const QString& name, int lowest, int highest, int value, const QString& tip) {
    auto* box = new QSpinBox;
    box->setAccessibleName(name);
    box->setRange(lowest, highest);
    box->setValue(value);
    box->setToolTip(tip);
    box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    return box;
}

void addPath(QComboBox* box, const QString& path) {
    box->insertItem(box->count() - 1, shortName(path), path);
    box->setItemData(box->count() - 2, plainTip(path), Qt::ToolTipRole);
}

/// Lists `first` for no path unless it is empty, then the paths, then `last`. A chosen file stays chosen.
void refill(QComboBox* box, const QString& first, const QStringList& paths, const QString& last) {
    const QString chosen = box->currentData().toString();
    box->clear();
    if (!first.isEmpty())
        box->addItem(first, "");
    box->addItem(last);
    for (const QString& path : paths)
        addPath(box, path);
    if (!paths.contains(chosen) && QFileInfo(chosen).isFile())
        addPath(box, chosen);
    box->setCurrentIndex(std::max(0, box->findData(chosen)));
}

} // namespace

MapPanel::MapPanel(const Shell& shell, QAction* draw, QAction* showFigure)
    : m_shell(shell),
      m_source(comboBox(tr("Source"))),
      m_frames(spinBox(tr("Frames"), 10, SampleOptions::mostFrames, SampleOptions().frames,
                       tr("How many to take at random"))),
      m_pitches(spinBox(tr("Pitches"), 0, 128, 0, tr("Only frames of the so many commonest pitches"))),
      m_monophonic(new QCheckBox(tr("Only single notes"))),
      m_choices{{{comboBox(tr("Model")), comboBox(tr("Layer"))},
                 {comboBox(tr("Second model")), comboBox(tr("Second layer"))}}},
      m_method(comboBox(tr("Method"))),
      m_perplexity(spinBox(tr("Perplexity"), MapOptions::lowestPerplexity, MapOptions::highestPerplexity,
                           static_cast<int>(MapOptions().perplexity),
                           tr("About how many neighbours each point keeps near"))),
      m_seed(spinBox(tr("Seed"), 0, INT_MAX, 0, tr("The same seed gives the same frames and the same map"))) {
    withRole(this, "left");
    setFixedWidth(17 * fontMetrics().height());
    m_frames->setSingleStep(1000);
    m_pitches->setSpecialValueText(tr("All"));
    m_monophonic->setToolTip(tr("Only frames in which the labels have exactly one note"));
    m_method->addItems({tr("t-SNE"), tr("PCA")});

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(14, 14, 15, 12);
    column->setSpacing(7);
    const auto addRow = [&](QWidget* field, const QString& name = {}) {
        column->addLayout(labelled(field, 5, name));
    };
    column->addWidget(plainLabel(tr("FRAMES"), "section"));
    column->addWidget(m_source);
    addRow(m_frames);
    addRow(m_pitches);
    column->addWidget(m_monophonic);
    column->addSpacing(10);
    column->addWidget(plainLabel(tr("MODELS"), "section"));
    for (const ModelChoice& choice : m_choices) {
        addRow(choice.model, &choice == &m_choices.front() ? tr("Model") : tr("Beside it"));
        addRow(choice.layer, tr("Layer"));
        connect(choice.model, &QComboBox::activated, this, [this, &choice] {
            browse(choice.model, tr("Choose a Model"), tr("Models (*.safetensors)"));
        });
        connect(choice.model, &QComboBox::currentIndexChanged, this, [this, &choice] { fillLayers(choice); });
    }
    column->addSpacing(10);
    column->addWidget(plainLabel(tr("MAP"), "section"));
    for (QWidget* field : std::initializer_list<QWidget*>{m_method, m_perplexity, m_seed})
        addRow(field);
    column->addStretch();
    column->addWidget(actionButton(showFigure, "link"), 0, Qt::AlignLeft);
    column->addWidget(actionButton(draw, "primary"));

    connect(m_source, &QComboBox::activated, this,
            [this] { browse(m_source, tr("Choose a Recording"), {}); });
    connect(m_method, &QComboBox::currentIndexChanged, this,
            [this](int method) { m_perplexity->setEnabled(method == 0); });
    connect(shell.datasets, &DatasetList::changed, this, &MapPanel::fillSources);
    connect(shell.links, &Links::modelsChanged, this, &MapPanel::fillModels);
    fillSources();
    fillModels();
}

MapOrder MapPanel::order() const {
    const QString path = m_source->currentData().toString();
    const int listed = m_shell.datasets->indexOf(path);
    const auto seed = static_cast<std::uint64_t>(m_seed->value());
    MapOrder order{path.isEmpty() || listed < 0 ? DatasetEntry{path} : m_shell.datasets->entries()[listed],
                   {m_frames->value(), m_monophonic->isChecked(), m_pitches->value(), seed},
                   {m_method->currentIndex() == 0, static_cast<double>(m_perplexity->value()), seed}};
    for (const auto& [model, layer] : m_choices)
        if (const QString name = model->currentData().toString(); !name.isEmpty())
            order.layers.push_back({name.toStdString(), layer->currentText().toStdString()});
    return order;
}

void MapPanel::chooseFigure() {
    m_frames->setValue(figureFrames);
    m_pitches->setValue(figurePitches);
    m_monophonic->setChecked(true);
    m_method->setCurrentIndex(0);
    m_perplexity->setValue(static_cast<int>(MapOptions().perplexity));
    for (const auto& [choice, name] : {std::pair{m_choices[0], "pa-dac"}, {m_choices[1], "dac"}}) {
        choice.model->setCurrentIndex(std::max(0, choice.model->findData(name)));
        choice.layer->setCurrentIndex(0);
    }
}

void MapPanel::fillSources() {
    QStringList folders;
    for (const DatasetEntry& entry : m_shell.datasets->entries())
        folders << entry.folder;
    refill(m_source, tr("Generated notes"), folders, tr("A recording…"));
}

void MapPanel::fillModels() {
    QStringList names;
    for (const std::string& name : m_shell.services.models.embeddingNames())
        names << QString::fromStdString(name);
    for (const ModelChoice& choice : m_choices) {
        const QString layer = choice.layer->currentText();
        refill(choice.model, &choice == m_choices.data() ? "" : tr("None"), names, tr("A file…"));
        choice.layer->setCurrentText(layer);
    }
}

void MapPanel::fillLayers(const ModelChoice& choice) const {
    choice.layer->clear();
    if (const QString name = choice.model->currentData().toString(); !name.isEmpty())
        for (const std::string& layer : m_shell.services.models.layers(name.toStdString()))
            choice.layer->addItem(QString::fromStdString(layer));
    choice.layer->setEnabled(choice.layer->count() > 0);
}

void MapPanel::browse(QComboBox* box, const QString& title, const QString& filter) {
    if (box->currentData().isValid())
        return;
    const QString file = QFileDialog::getOpenFileName(this, title, QDir::homePath(), filter);
    if (!file.isEmpty() && box->findData(file) < 0)
        addPath(box, file);
    box->setCurrentIndex(file.isEmpty() ? 0 : box->findData(file));
}

} // namespace pitchlens
