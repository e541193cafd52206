#include "filters/bank_source.h"

#include "controls.h"
#include "evaluation/results.h"
#include "forms.h"

#include "runs/run_folder.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>

namespace pitchlens {
namespace {

constexpr int surveyMilliseconds = 1000;
constexpr int browsingItems = 2; // the list's last: a model file, a run folder

} // namespace

BankSource::BankSource(const Shell& shell, const QString& name)
    : m_shell(shell),
      m_sources(comboBox(name)),
      m_steps(new NamedSlider(tr("Checkpoint"), 0, 0, [this](int index) {
          return index < std::ssize(m_checkpoints) ? m_checkpoints[index].name : QString();
      })) {
    m_sources->addItem(tr("None"), "");
    m_sources->addItems({tr("A model file…"), tr("A run folder…")});
    m_steps->hide();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_sources);
    column->addWidget(m_steps);

    connect(m_sources, &QComboBox::activated, this, &BankSource::browse);
    connect(m_steps, &NamedSlider::moved, this, &BankSource::load);
    connect(shell.links, &Links::modelsChanged, this, &BankSource::fillModels);
    connect(&m_nextSurvey, &QTimer::timeout, this, [this] {
        if (isVisible())
            survey();
    });
    connect(&m_loading, &BackgroundTask::failed, this, [this](const QString& cause) {
        m_shown = {};
        Q_EMIT changed();
        Q_EMIT failed(cause);
    });
    m_nextSurvey.start(surveyMilliseconds);
    fillModels();
}

void BankSource::choose(const QString& source) {
    if (m_sources->findData(source) < 0) {
        const int place = m_sources->count() - browsingItems;
        m_sources->insertItem(place, shortName(source), source);
        m_sources->setItemData(place, plainTip(source), Qt::ToolTipRole);
    }
    m_sources->setCurrentIndex(m_sources->findData(source));
    m_checkpoints.clear();
    m_loading.cancel();
    m_tried = {.name = "none of them"};
    survey();
}

void BankSource::fillModels() {
    for (const std::string& name : m_shell.services.models.filterNames())
        if (const QString text = QString::fromStdString(name); m_sources->findData(text) < 0)
            m_sources->insertItem(1, text, text);
}

void BankSource::browse() {
    if (m_sources->currentData().isValid())
        return choose(m_sources->currentData().toString());
    m_nextSurvey.stop();
    choose(m_sources->currentIndex() + 1 == m_sources->count()
               ? QFileDialog::getExistingDirectory(this, tr("Choose a Run"), QDir::homePath())
               : QFileDialog::getOpenFileName(this, tr("Choose a Model"), QDir::homePath(),
                                              tr("Models (*.safetensors)")));
    m_nextSurvey.start();
}

void BankSource::survey() {
    const bool follows = m_steps->value() + 1 >= std::ssize(m_checkpoints);
    const RunFolder run{m_sources->currentData().toString().toStdString()};
    std::error_code absent;
    const bool isRun = run.path.is_absolute() && is_directory(run.path, absent);
    m_checkpoints.clear();
    if (isRun) {
        for (const auto& [step, file] : run.snapshots())
            m_checkpoints.push_back({tr("step %L1").arg(step), file.string()});
        if (const auto saved = last_write_time(run.latestModel(), absent); !absent || m_checkpoints.empty())
            m_checkpoints.push_back({tr("latest"), run.latestModel().string(), saved});
    } else {
        m_checkpoints.push_back({{}, run.path.string()});
    }
    const int last = static_cast<int>(m_checkpoints.size()) - 1;
    m_steps->setHighest(last);
    m_steps->setValue(follows ? last : std::min(m_steps->value(), last));
    m_steps->setVisible(isRun);
    load();
}

void BankSource::load() {
    m_loading.whenFree([this] { read(); });
}

void BankSource::read() {
    const Checkpoint wanted = m_checkpoints[m_steps->value()];
    if (std::exchange(m_tried, wanted) == wanted)
        return;
    const QString name = m_sources->currentText() + (wanted.name.isEmpty() ? "" : ", " + wanted.name);
    m_loading.start(
        [model = wanted.model, read = m_shell.services.models.loadFilters](const Job&) {
            return model.empty() ? nullptr : std::make_shared<const BankAnalysis>(analyseBank(read(model)));
        },
        [this, name, model = wanted.model](std::shared_ptr<const BankAnalysis> analysis) {
            m_shown = {name, model, std::move(analysis)};
            Q_EMIT changed();
        });
}

} // namespace pitchlens
