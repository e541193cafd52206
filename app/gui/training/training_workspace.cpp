#include "training/training_workspace.h"

#include "controls.h"
#include "dialogs.h"
#include "forms.h"
#include "notice_board.h"
#include "path_text.h"
#include "training/experiment_form.h"
#include "training/run_control.h"
#include "training/run_form.h"
#include "training/run_list.h"
#include "training/run_page.h"

#include "support/files.h"

#include <QAction>
#include <QBoxLayout>
#include <QFileDialog>
#include <QPushButton>
#include <QSpinBox>
#include <QStackedWidget>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

constexpr int surveyMilliseconds = 700;
constexpr int mostSteps = 1'000'000'000;

bool isExperimentFile(const fs::path& path) {
    return hasEnding(path, ".yaml") || hasEnding(path, ".yml");
}

/// A run inside an experiment has a title, and is known by its step's folder.
QString shortName(const RunSummary& run) {
    return run.isInExperiment() ? pathText(run.launch.folder.parent_path().filename()) : run.name;
}

} // namespace

TrainingWorkspace::TrainingWorkspace(const Shell& shell) : m_shell(shell) {
    setWindowTitle(tr("Training"));
}

void TrainingWorkspace::prepare() {
    using Self = TrainingWorkspace;
    m_unlist = addCommand(tr("Remove from List"), tr("Its folder stays on the disk"), &Self::unlist);
    m_clone = addCommand(tr("Clone…"), tr("Fill in a new run with its settings"), &Self::clone);
    m_startNow = addCommand(tr("Start Now"), tr("Share the device with what runs there"), &Self::startNow);
    m_stop = addCommand(tr("Stop"), tr("It saves first, and can be resumed"), &Self::stop);
    m_resume = addCommand(tr("Resume"), tr("Go on from what was saved last"), &Self::resume);
    m_trainFurther = addCommand(tr("Train Further…"), tr("Give it more steps"), &Self::trainFurther);
    m_showFilters = addCommand(tr("Show Filters"), tr("Also while it trains"), &Self::showFilters);
    m_use =
        addCommand(tr("Use in Transcribe"), tr("Add its best model to your models"), &Self::useInTranscribe);

    QAction* newRun = makeAction(this, tr("New Run"), {}, {QKeySequence::New});
    QAction* newExperiment = makeAction(this, tr("New Experiment"));
    QAction* openRun = makeAction(this, tr("Open a Run…"));
    connect(newRun, &QAction::triggered, this, [this] { useFolder({}); });
    connect(newExperiment, &QAction::triggered, this, [this] {
        m_experimentForm->begin();
        showForm(m_experimentForm);
    });
    connect(openRun, &QAction::triggered, this, &TrainingWorkspace::chooseFolder);

    m_list = new RunList;
    m_notices = new NoticeBoard;
    m_welcome =
        welcomePage("training", tr("Train a model of your own"),
                    tr("Choose a recipe and a dataset, and watch it learn. A tiny run takes seconds."),
                    {actionButton(newRun), actionButton(newExperiment), actionButton(openRun)},
                    tr("Runs go on when this window is closed."));
    m_runPage =
        new RunPage({m_unlist, m_clone, m_startNow, m_stop, m_resume, m_trainFurther, m_showFilters, m_use},
                    *m_shell.links);
    m_runForm = new RunForm(m_shell);
    m_experimentForm = new ExperimentForm;
    m_pages = new QStackedWidget;
    for (QWidget* page : QWidgetList{m_welcome, m_runPage, m_runForm, m_experimentForm})
        m_pages->addWidget(page);
    for (const LaunchForm* form : QList<LaunchForm*>{m_runForm, m_experimentForm}) {
        connect(form, &LaunchForm::accepted, this, &TrainingWorkspace::start);
        connect(form, &LaunchForm::cancelled, this, &TrainingWorkspace::closeForm);
    }
    connect(m_list, &RunList::itemSelectionChanged, this, [this] {
        if (!m_list->selectedItems().empty())
            closeForm();
    });

    auto* column = new QVBoxLayout;
    column->addWidget(m_notices);
    column->addWidget(m_pages, 1);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(m_sidebar = makeSidebar({newRun, newExperiment, openRun}));
    row->addLayout(column, 1);
    m_sidebar->hide();

    m_nextSurvey.setSingleShot(true);
    m_nextSurvey.setInterval(surveyMilliseconds);
    connect(&m_nextSurvey, &QTimer::timeout, this, &TrainingWorkspace::survey);
    connect(&m_surveying, &BackgroundTask::failed, this,
            [this](const QString& cause) { m_notices->post("action", NoticeBoard::Kind::Failure, cause); });
}

QAction* TrainingWorkspace::addCommand(const QString& text, const QString& tip, Command command) {
    auto* action = new QAction(text, this);
    action->setToolTip(tip);
    connect(action, &QAction::triggered, this, [this, command] {
        if (const std::vector<RunSummary> runs = m_list->chosen(); runs.size() == 1)
            (this->*command)(runs.front());
    });
    return action;
}

QWidget* TrainingWorkspace::makeSidebar(const QList<QAction*>& beginnings) {
    auto* sidebar = withRole(new QFrame, "left");
    sidebar->setFixedWidth(14 * fontMetrics().height());
    auto* column = new QVBoxLayout(sidebar);
    column->setContentsMargins(8, 10, 8, 8);
    for (QAction* action : beginnings)
        column->addWidget(actionButton(action));
    column->addSpacing(4);
    column->addWidget(m_list, 1);
    column->addWidget(wrappedLabel(
        tr("Ctrl-click runs to overlay them. Training goes on when this window is closed."), "hint"));
    return sidebar;
}

bool TrainingWorkspace::claims(const QString& path) const {
    const RunFolder folder{path.toStdString()};
    return isExperimentFile(folder.path) ||
           (QFileInfo(folder.configFile()).exists() && QFileInfo(folder.metricsFile()).exists());
}

void TrainingWorkspace::open(const QString& path) {
    if (isExperimentFile(path.toStdString()) && !QFileInfo(path).isDir()) {
        m_experimentForm->begin(path);
        return showForm(m_experimentForm);
    }
    const fs::path folder = QFileInfo(path).filesystemCanonicalFilePath();
    if (m_list->choose(folder))
        return closeForm();
    act([folder] { listRun(folder); },
        [this, folder, path] {
            m_wanted = folder;
            Q_EMIT opened(path);
        });
}

void TrainingWorkspace::useFolder(const fs::path& folder) {
    m_runForm->begin(folder);
    showForm(m_runForm);
}

void TrainingWorkspace::chooseFolder() {
    const QString folder =
        QFileDialog::getExistingDirectory(this, tr("Open a Run's Folder"), QDir::homePath());
    if (!folder.isEmpty())
        open(folder);
}

void TrainingWorkspace::showEvent(QShowEvent*) {
    survey();
}

void TrainingWorkspace::hideEvent(QHideEvent*) {
    m_nextSurvey.stop();
}

void TrainingWorkspace::survey() {
    m_surveying.start([](const Job&) { return surveyRuns(); },
                      [this](std::vector<RunSummary> runs) {
                          showRuns(std::move(runs));
                          if (isVisible())
                              m_nextSurvey.start();
                      });
}

void TrainingWorkspace::showRuns(std::vector<RunSummary> runs) {
    for (RunSummary& run : runs) {
        if (!run.isActive())
            m_stopping.erase(run.launch.folder);
        else if (m_stopping.contains(run.launch.folder))
            run.stage = Stage::Stopping;
    }
    m_sidebar->setVisible(!runs.empty());
    m_list->setRuns(std::move(runs));
    if (m_list->choose(std::exchange(m_wanted, {})) || !qobject_cast<LaunchForm*>(m_pages->currentWidget()))
        closeForm();
}

void TrainingWorkspace::showForm(QWidget* form) {
    m_list->clearSelection();
    m_pages->setCurrentWidget(form);
}

void TrainingWorkspace::closeForm() {
    if (m_list->count() == 0)
        return m_pages->setCurrentWidget(m_welcome);
    if (m_list->selectedItems().empty())
        m_list->setCurrentRow(std::max(0, m_list->currentRow()), QItemSelectionModel::ClearAndSelect);
    showChosen();
    if (m_pages->currentWidget() != m_runPage && isAncestorOf(window()->focusWidget()))
        m_list->setFocus(); // or the page's first button would get it, which may remove or stop the run
    m_pages->setCurrentWidget(m_runPage);
}

void TrainingWorkspace::showChosen() {
    std::vector<RunSummary> runs = m_list->chosen();
    const bool alone = runs.size() == 1;
    if (std::ranges::all_of(runs, &RunSummary::isExperiment))
        runs.resize(1);
    else
        std::erase_if(runs, std::mem_fn(&RunSummary::isExperiment));
    const RunSummary& run = runs.front();
    const bool isOwn = alone && !run.isInExperiment();
    const bool canGoOn =
        run.stage == Stage::Stopped || run.stage == Stage::Failed || run.stage == Stage::Crashed;
    m_unlist->setEnabled(isOwn && !run.isActive());
    m_clone->setEnabled(alone && run.config);
    m_startNow->setEnabled(isOwn && run.stage == Stage::Queued);
    m_stop->setEnabled(isOwn && (run.stage == Stage::Queued || run.stage == Stage::Running));
    m_resume->setEnabled(isOwn && canGoOn);
    m_trainFurther->setEnabled(isOwn && run.stage == Stage::Finished && run.config);
    m_showFilters->setEnabled(alone && run.config &&
                              m_shell.services.models.learnsFilters(run.config->recipe));
    m_use->setEnabled(alone && !run.model.empty() && m_shell.services.models.transcribes(run.model.string()));
    m_runPage->setRuns(runs);
}

void TrainingWorkspace::act(std::function<void()> work, std::function<void()> then) {
    m_notices->withdrawAll();
    auto* task = new BackgroundTask; // of its own, as a later action must not cancel it
    task->setParent(this);
    connect(task, &BackgroundTask::failed, this, [this, task](const QString& cause) {
        task->deleteLater();
        m_stopping.clear();
        m_notices->post("action", NoticeBoard::Kind::Failure, cause);
    });
    task->start([this, task, work = std::move(work), then = std::move(then)](const TaskJob& job) {
        work();
        job.post([this, task, then] {
            task->deleteLater();
            if (then)
                then();
            survey();
        });
    });
}

void TrainingWorkspace::start(const Launch& launch) {
    act([launch, program = m_shell.services.cliProgram] { startLaunch(launch, program); },
        [this, launch] { m_wanted = launch.folder; });
}

void TrainingWorkspace::startNow(const RunSummary& run) {
    act([run] { run.record.skipQueue(); });
}

void TrainingWorkspace::stop(const RunSummary& run) {
    m_stop->setEnabled(false);
    m_stopping.insert(run.launch.folder);
    act([run] { stopRun(run); });
}

void TrainingWorkspace::resume(const RunSummary& run) {
    start(resumption(run));
}

void TrainingWorkspace::trainFurther(const RunSummary& run) {
    FormDialog dialog(this, tr("Train “%1” further").arg(run.name),
                      tr("It has taken %L1 steps. A cosine or trapezoid schedule is stretched to the new "
                         "length, so its rate jumps back up.")
                          .arg(run.steps),
                      tr("Train"));
    auto* steps = new QSpinBox;
    steps->setRange(std::min<std::int64_t>(run.steps + 1, mostSteps), mostSteps);
    steps->setValue(std::min<std::int64_t>(2 * run.steps, mostSteps));
    dialog.addField(tr("Steps in all"), steps);
    if (dialog.ask([] {}))
        start(resumption(run, steps->value()));
}

void TrainingWorkspace::clone(const RunSummary& run) try {
    m_runForm->beginClone(*run.config, shortName(run));
    showForm(m_runForm);
} catch (const std::exception& failure) {
    m_notices->post("action", NoticeBoard::Kind::Failure, failure.what());
}

void TrainingWorkspace::unlist(const RunSummary& run) {
    act([run] { fs::remove_all(run.record.path); },
        [this, run] {
            m_notices->post("action", NoticeBoard::Kind::Information,
                            tr("“%1” is no longer listed. Its files were left in %2.")
                                .arg(run.name, pathText(run.launch.folder)));
        });
}

void TrainingWorkspace::showFilters(const RunSummary& run) {
    m_shell.links->showPage(Page::Filters, run.launch.folder);
}

void TrainingWorkspace::useInTranscribe(const RunSummary& run) {
    std::string name = shortName(run).toStdString();
    const ModelSource& models = m_shell.services.models;
    const std::map<std::string, bool> isShipped = models.shippedByName();
    if (isShipped.contains(name) && isShipped.at(name))
        name += "-run";
    const bool replaces = isShipped.contains(name);
    if (replaces && !confirm(this, tr("You have a model named “%1”. Replace it?").arg(name.c_str()),
                             tr("This run's model will take its place."), tr("Replace")))
        return;
    act([models, run, name, replaces] { models.import(run.model, name, replaces); },
        [this, name] {
            m_shell.links->announceModels(name);
            m_shell.links->showPage(Page::Transcribe);
        });
}

} // namespace pitchlens
