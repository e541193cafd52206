#include "evaluation/evaluation_workspace.h"

#include "controls.h"
#include "evaluation/order_panel.h"
#include "evaluation/results_view.h"
#include "forms.h"
#include "notice_board.h"
#include "path_text.h"
#include "task_bar.h"

#include <QGridLayout>
#include <QMenu>
#include <QPushButton>
#include <QStackedWidget>

namespace pitchlens {

EvaluationWorkspace::EvaluationWorkspace(const Shell& shell)
    : m_shell(shell), m_evaluate(makeAction(this, tr("&Evaluate"), {}, {QKeySequence("Ctrl+Return")})) {
    setWindowTitle(tr("Evaluation"));
    shell.fileMenu->addAction(m_evaluate);
    connect(m_evaluate, &QAction::triggered, this, &EvaluationWorkspace::evaluate);
}

void EvaluationWorkspace::prepare() {
    m_panel = new OrderPanel(m_shell, m_evaluate);
    m_scoring = new TaskBar;
    m_notices = new NoticeBoard;
    m_results = new ResultsView(*m_shell.links);

    auto* toDatasets = new QPushButton(tr("Go to Datasets"));
    connect(toDatasets, &QPushButton::clicked, this, [this] { m_shell.links->showPage(Page::Datasets); });
    const QString headline = tr("Find out how well a model hears");
    m_sheets = new QStackedWidget;
    m_sheets->addWidget(welcomePage("evaluation", headline,
                                    tr("Scoring needs recordings with labels, and there are none yet."),
                                    {toDatasets}, tr("There you can add a folder, or generate a dataset.")));
    m_sheets->addWidget(welcomePage(
        "evaluation", headline, tr("Choose a dataset on the left, and tick the models to score."),
        {actionButton(m_evaluate)}, tr("Each further model is compared with the first, track by track.")));
    m_sheets->addWidget(m_results);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(m_panel, 0, 0, 3, 1);
    grid->addWidget(m_scoring, 0, 1);
    grid->addWidget(m_notices, 1, 1);
    grid->addWidget(m_sheets, 2, 1);
    grid->setRowStretch(2, 1);

    connect(m_shell.datasets, &DatasetList::changed, this, &EvaluationWorkspace::showAdvice);
    connect(m_scoring, &TaskBar::failed, this,
            [this](const QString& cause) { m_notices->post("scoring", NoticeBoard::Kind::Failure, cause); });
    showAdvice();
}

void EvaluationWorkspace::useFolder(const std::filesystem::path& folder) {
    m_shell.datasets->add(pathText(folder));
    m_panel->chooseDataset(pathText(folder));
}

void EvaluationWorkspace::showAdvice() {
    if (m_sheets->currentIndex() != SomeResults)
        m_sheets->setCurrentIndex(m_shell.datasets->entries().empty() ? NoDataset : NoResults);
}

void EvaluationWorkspace::evaluate() {
    const EvaluationOrder order = m_panel->order();
    m_notices->withdrawAll();
    m_scoring->start(
        tr("Scoring on “%1”…").arg(order.dataset.name()),
        [order, models = m_shell.services.models](const Job& job) { return carryOut(order, models, job); },
        [this](ResultsPointer results) {
            m_results->setResults(std::move(results), m_scoring->warnings());
            m_sheets->setCurrentIndex(SomeResults);
        });
}

} // namespace pitchlens
