#include "evaluation/results_view.h"

#include "controls.h"
#include "datasets/survey.h"
#include "evaluation/figures.h"
#include "forms.h"
#include "notice_board.h"
#include "path_text.h"
#include "plots/plot.h"

#include "evaluation/report.h"
#include "support/files.h"

#include <QClipboard>
#include <QComboBox>
#include <QGridLayout>
#include <QGuiApplication>
#include <QMenu>
#include <QPushButton>
#include <QTabWidget>

namespace pitchlens {
namespace {

using Notice = NoticeBoard::Kind;

enum Tab { ScoreTab, ThresholdTab, ErrorTab, F0Tab };

// The topics of notices.
constexpr const char* aboutFiles = "files";
constexpr const char* aboutReference = "reference";
constexpr const char* aboutAction = "action";

/// Two plots a row above a remark; of an odd number, the first has a row to itself.
QWidget* plotPage(const QList<Plot*>& plots, const QString& remark, QWidget* control = nullptr) {
    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    grid->setContentsMargins(8, 8, 8, 8);
    grid->setSpacing(8);
    const int lone = plots.size() % 2;
    for (int index = 0; index < plots.size(); ++index)
        if (plots.size() == 2 || index < lone)
            grid->addWidget(plots[index], index, 0, 1, 2);
        else
            grid->addWidget(plots[index], (index + lone) / 2, (index + lone) % 2);
    auto* foot = new QHBoxLayout;
    foot->setContentsMargins(4, 0, 0, 0);
    foot->addWidget(wrappedLabel(remark, "muted"), 1);
    if (control)
        foot->addWidget(control);
    grid->addLayout(foot, 2, 0, 1, 2);
    for (const int line : {0, 1}) {
        grid->setRowStretch(line, 1);
        grid->setColumnStretch(line, 1);
    }
    return page;
}

/// Returns whether there is anything to see.
bool showFigures(const QList<Plot*>& plots, const QList<Figure>& figures) {
    for (int index = 0; index < plots.size(); ++index)
        plots[index]->setFigure(figures[index]);
    return !figures.first().series.isEmpty();
}

} // namespace

ResultsView::ResultsView(Links& links)
    : m_links(links),
      m_title(withRole(new ElidedLabel, "title")),
      m_details(withRole(new ElidedLabel, "muted")),
      m_notices(new NoticeBoard),
      m_tabs(new QTabWidget),
      m_scores(new ScorePage),
      m_kinds(comboBox(tr("Kind of error"))),
      m_byKind(new Plot),
      m_byPitch(new Plot),
      m_thresholdPlots{new Plot, new Plot, new Plot, new Plot},
      m_f0Plots{new Plot, new Plot, new Plot} {
    m_tabs->addTab(m_scores, tr("Scores"));
    m_tabs->addTab(plotPage(m_thresholdPlots,
                            tr("Upright lines mark the models' own thresholds, which the scores use. Choose "
                               "others on validation tracks, never on test tracks.")),
                   tr("Thresholds"));
    m_tabs->addTab(makeErrorPage(), tr("Note Errors"));
    m_tabs->addTab(
        plotPage(m_f0Plots, tr("Over the frames of all tracks. A pitch is right within 50 cents.")),
        tr("f0 Errors"));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(makeHeader());
    column->addWidget(m_notices);
    column->addWidget(m_tabs, 1);

    connect(m_scores, &ScorePage::trackOpened, this, &ResultsView::openInTranscribe);
    for (const BackgroundTask* task : {&m_linking, &m_saving})
        connect(task, &BackgroundTask::failed, this,
                [this](const QString& cause) { m_notices->post(aboutAction, Notice::Failure, cause); });
}

QWidget* ResultsView::makeHeader() {
    auto* copy = new QPushButton(tr("Copy Command"));
    copy->setToolTip(tr("For a terminal: the command that repeats these scores"));
    connect(copy, &QPushButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setText(m_results->order.command());
        m_notices->post(aboutAction, Notice::Information, tr("Copied: %1").arg(m_results->order.command()));
    });

    auto* menu = new QMenu(this);
    addTableExports(menu, tr("Overall Scores"), "scores", &Results::namedOverall);
    addTableExports(menu, tr("Scores by Track"), "track-scores", &Results::namedTracks);
    menu->addAction(tr("Full Report as JSON…"), this, [this] {
        exportText("evaluation", {tr("JSON"), {".json"}}, [results = m_results] {
            return reportAsJson(results->analysis.evaluation, results->dataset, results->order.options(),
                                Results::seed);
        });
    });
    auto* save = new QPushButton(tr("Export…"));
    connect(save, &QPushButton::clicked, menu,
            [menu, save] { menu->popup(save->mapToGlobal(save->rect().bottomLeft())); });

    auto* header = withRole(new QFrame, "top");
    auto* row = new QHBoxLayout(header);
    row->setContentsMargins(14, 6, 14, 6);
    row->addWidget(m_title);
    row->addSpacing(4);
    row->addWidget(m_details, 1);
    row->addWidget(copy);
    row->addWidget(save);
    return header;
}

QWidget* ResultsView::makeErrorPage() {
    m_kinds->addItem(tr("All kinds by pitch"));
    for (const ErrorKind& kind : errorKinds)
        m_kinds->addItem(tr("%1 only").arg(kind.name));
    m_kinds->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    connect(m_kinds, &QComboBox::currentIndexChanged, this, &ResultsView::showErrorsByPitch);
    return plotPage({m_byKind, m_byPitch},
                    tr("Octave: begun in time, one or two octaves off. Split: a further start within a note "
                       "that was found. Other false notes are extra."),
                    m_kinds);
}

void ResultsView::setResults(ResultsPointer results, const QString& warnings) {
    m_results = std::move(results);
    m_title->setText(m_results->order.dataset.name());
    m_details->setText(m_results->description());
    m_notices->withdrawAll();
    if (!warnings.isEmpty())
        m_notices->post(aboutFiles, Notice::Warning, warnings);
    if (m_results->dataset.isModelLabelled())
        m_notices->post(aboutReference, Notice::Warning,
                        tr("The reference is model-labelled: these scores measure agreement with “%1”.")
                            .arg(QString::fromStdString(m_results->dataset.manifest.model)));

    m_scores->setResults(m_results);
    showErrorsByPitch();
    m_tabs->setTabVisible(ThresholdTab, showFigures(m_thresholdPlots, thresholdFigures(*m_results)));
    m_tabs->setTabVisible(ErrorTab, showFigures({m_byKind}, {errorsByKind(*m_results)}));
    m_tabs->setTabVisible(F0Tab, showFigures(m_f0Plots, f0Figures(*m_results)));
    m_tabs->setCurrentIndex(ScoreTab);
}

void ResultsView::showErrorsByPitch() {
    const std::span<const ErrorKind> all = errorKinds;
    const int choice = m_kinds->currentIndex();
    m_byPitch->setFigure(errorsByPitch(*m_results, choice == 0 ? all : all.subspan(choice - 1, 1)));
}

void ResultsView::addTableExports(QMenu* menu, const QString& title, const char* stem,
                                  ScoreTable Results::* table) {
    const auto shown = [this, table] { return m_scores->asShown((*m_results).*table); };
    menu->addAction(tr("%1 as CSV…").arg(title), this, [this, stem, shown] {
        exportText(stem, {tr("CSV"), {".csv"}}, [scores = shown()] { return scores.asCsv(); });
    });
    menu->addAction(tr("%1 as LaTeX…").arg(title), this, [this, stem, shown] {
        const QString remark = tr("Per cent, with 95 % bootstrap intervals for means; %1. Repeat with: %2")
                                   .arg(m_results->description(), m_results->order.command());
        exportText(stem, {tr("LaTeX"), {".tex"}},
                   [scores = shown(), remark] { return scores.asLatex(remark.toStdString()); });
    });
    menu->addSeparator();
}

void ResultsView::exportText(const char* stem, const FileType& type, std::function<std::string()> makeText) {
    const auto target = askWhereToSave(this, tr("Export"), stem, {type});
    if (!target)
        return;
    m_saving.start(
        [file = target->file, makeText = std::move(makeText)](const Job&) {
            writeFile(file, makeText());
            return pathText(file);
        },
        [this](const QString& file) {
            m_notices->post(aboutAction, Notice::Information, tr("Exported to %1").arg(file));
        });
}

void ResultsView::openInTranscribe(const std::string& name, std::size_t estimator) {
    m_linking.start(
        [results = m_results, name, estimator](const Job&) {
            const Dataset& dataset = results->dataset;
            RecordingRequest request =
                requestFor(dataset, *std::ranges::find(dataset.tracks, name, &Track::name));
            request.model = results->order.models.value(estimator).toStdString();
            return request;
        },
        [this](const RecordingRequest& request) { m_links.showRecording(request); });
}

} // namespace pitchlens
