#include "training/experiment_form.h"

#include "forms.h"

#include "experiments/experiment_plan.h"
#include "support/error.h"
#include "support/locations.h"
#include "support/text.h"

#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace pitchlens {

ExperimentForm::ExperimentForm()
    : LaunchForm(tr("New experiment")),
      m_files(comboBox(tr("File"))),
      m_title(wrappedLabel({}, "muted")),
      m_inputRows(new QFormLayout) {
    auto* other = new QPushButton(tr("Another File…"));
    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    row->addWidget(m_files, 1);
    row->addWidget(other);
    QFormLayout* column = addColumn(1);
    column->parentWidget()->setMaximumWidth(48 * fontMetrics().height());
    addSection(column, tr("Experiment"));
    column->addRow(tr("File"), row);
    addHint(column, m_title);
    column->addRow(m_inputRows);
    addDeviceAndFolder(column);

    const QDir shipped(resourceFolder() / "experiments");
    for (const QFileInfo& file : shipped.entryInfoList({"*.yaml"}, QDir::Files, QDir::Name))
        m_files->addItem(file.fileName(), file.canonicalFilePath());
    connect(m_files, &QComboBox::activated, this, &ExperimentForm::load);
    connect(other, &QPushButton::clicked, this, [this] {
        const QString file = QFileDialog::getOpenFileName(this, tr("Open an Experiment"), QDir::homePath(),
                                                          tr("Experiments (*.yaml *.yml)"));
        if (!file.isEmpty())
            begin(file);
    });
}

void ExperimentForm::begin(const QString& file) {
    if (!file.isEmpty()) {
        if (m_files->findData(file) < 0)
            m_files->addItem(QFileInfo(file).fileName(), file);
        m_files->setCurrentIndex(m_files->findData(file));
    }
    load();
}

void ExperimentForm::load() {
    const QFileInfo file(m_files->currentData().toString());
    m_experiment.reset();
    m_inputs.clear();
    while (m_inputRows->rowCount() > 0)
        m_inputRows->removeRow(0);
    try {
        m_experiment = readExperiment(file.filesystemFilePath());
        for (const auto& [name, description] : m_experiment->inputs) {
            m_inputs[name] = addPathField(m_inputRows, QString::fromStdString(name), [this] {
                return QFileDialog::getExistingDirectory(this, tr("Choose an Input"), QDir::homePath());
            });
            m_inputs[name]->setPlaceholderText(QString::fromStdString(description));
        }
    } catch (const Error& mistake) {
        m_problem = mistake.what();
    }
    m_title->setText(m_experiment ? QString::fromStdString(m_experiment->title) : QString());
    suggestName(file.completeBaseName());
    check();
}

std::optional<QString> ExperimentForm::complete(Launch& launch) const {
    if (!m_experiment)
        throw Error(m_problem);
    launch.experiment = m_experiment->file;
    launch.arguments = {"experiment", launch.experiment.string()};
    for (const auto& [name, field] : m_inputs) {
        if (field->text().trimmed().isEmpty())
            throw Error("fill in the input '" + name + "'");
        launch.inputs[name] = typedPath(field->text());
        launch.arguments.insert(launch.arguments.end(),
                                {"--input", name + '=' + launch.inputs[name].string()});
    }
    launch.arguments.insert(launch.arguments.end(),
                            {"--device", launch.device, "--output", launch.folder.string()});

    const ExperimentPlan plan = planExperiment(*m_experiment, launch.folder, launch.inputs);
    if (exists(launch.folder) && !is_empty(launch.folder) && !exists(plan.lockFile()))
        throw Error(launch.folder, "holds something else: choose another name");
    const std::size_t toDo = plan.steps.size() - std::ranges::count_if(plan.steps, &PlannedStep::isDone);
    return tr("%1 to do, for a table of %2")
        .arg(counted(toDo, "step").c_str(), counted(plan.rows.size(), "row").c_str());
}

} // namespace pitchlens
