#include "training/run_page.h"

#include "controls.h"
#include "data_table.h"
#include "forms.h"
#include "notice_board.h"
#include "path_text.h"
#include "training/curves_view.h"
#include "training/media_view.h"
#include "training/run_comparison.h"
#include "workspace.h"

#include <QAction>
#include <QBoxLayout>
#include <QDir>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QTabWidget>

namespace pitchlens {
namespace {

constexpr qint64 logBytes = 128 << 10;

/// "They differ in rate (0.01 | 0.02), seed (1 | 2)"
QString differences(const std::vector<RunSummary>& runs) {
    QStringList parts;
    for (const ComparedSetting& setting : compareRuns(runs)) {
        const bool holdsPaths = setting.values.join("").contains('/'); // too long for a line
        if (setting.differs())
            parts << (holdsPaths ? setting.name
                                 : QString("%1 (%2)").arg(setting.name, setting.values.join(" | ")));
    }
    return parts.empty() ? RunPage::tr("Their settings are the same")
                         : RunPage::tr("They differ in %1").arg(parts.join(", "));
}

QWidget* withCaption(QWidget* table, const QString& caption) {
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(0, 0, 0, 8);
    column->addWidget(table, 1);
    column->addWidget(plainLabel(caption, "muted"), 0, Qt::AlignHCenter);
    return page;
}

} // namespace

RunPage::RunPage(const QList<QAction*>& commands, Links& links)
    : m_name(withRole(new ElidedLabel, "title")),
      m_state(wrappedLabel({}, "muted")),
      m_progress(new QProgressBar),
      m_notices(new NoticeBoard),
      m_tabs(new QTabWidget),
      m_results(new DataTable(tr("Results"))),
      m_curves(new CurvesView),
      m_settings(new DataTable(tr("Settings"))),
      m_log(new QPlainTextEdit),
      m_media(new MediaView) {
    m_progress->setTextVisible(false);
    m_log->setReadOnly(true);
    m_log->setAccessibleName(tr("Log"));
    m_log->setPlaceholderText(tr("Nothing has been logged yet."));
    m_tabs->addTab(withCaption(m_results, tr("Per cent: mean ± standard deviation over seeds")),
                   tr("Results"));
    m_tabs->addTab(m_curves, tr("Curves"));
    m_tabs->addTab(m_settings, tr("Settings"));
    m_tabs->addTab(m_log, tr("Log"));
    m_tabs->addTab(m_media, tr("Audio and Images"));
    m_tabs->setTabVisible(Media, false);
    connect(m_media, &MediaView::soundChosen, &links,
            [&links](const std::filesystem::path& file) { links.showRecording({file}); });

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(makeHeader(commands));
    layout->addWidget(m_progress);
    layout->addWidget(m_notices);
    layout->addWidget(m_tabs, 1);
}

QWidget* RunPage::makeHeader(const QList<QAction*>& commands) {
    auto* header = withRole(new QFrame, "top");
    auto* words = new QVBoxLayout;
    words->setSpacing(2);
    words->addWidget(m_name);
    words->addWidget(m_state);
    auto* row = new QHBoxLayout(header);
    row->setContentsMargins(14, 8, 14, 8);
    row->addLayout(words, 1);
    for (QAction* command : commands) {
        QPushButton* button = actionButton(command, command == commands.last() ? "primary" : "");
        row->addWidget(button);
        button->setToolTip(command->toolTip());
        button->setVisible(command->isEnabled());
        connect(command, &QAction::enabledChanged, button, &QWidget::setVisible);
    }
    return header;
}

void RunPage::setRuns(const std::vector<RunSummary>& runs) {
    const RunSummary& first = runs.front();
    const bool hadResults = m_tabs->isTabVisible(Results);
    m_tabs->setTabVisible(Results, first.isExperiment());
    m_tabs->setTabVisible(Curves, !first.isExperiment());
    m_tabs->setTabVisible(Settings, !first.isExperiment());
    m_tabs->setTabVisible(Log, runs.size() == 1);
    if (hadResults != first.isExperiment() || !m_tabs->isTabVisible(m_tabs->currentIndex()))
        m_tabs->setCurrentIndex(first.isExperiment() ? Results : Curves);

    showHeader(runs);
    showSettings(runs);
    showResults(first.table.value_or(ExperimentTable()));
    m_curves->setRuns(runs);
    if (runs.size() > 1) {
        m_reading.cancel();
        m_tabs->setTabVisible(Media, false);
    } else if (std::exchange(m_folder, first.launch.folder) != first.launch.folder ||
               !m_reading.isRunning()) {
        readLogAndMedia(first);
    }
}

void RunPage::showHeader(const std::vector<RunSummary>& runs) {
    const RunSummary& first = runs.front();
    const bool alone = runs.size() == 1;
    QStringList names;
    for (const RunSummary& run : runs)
        names << run.name;
    if (first.table && !first.table->title.empty())
        names.first() += ": " + QString::fromStdString(first.table->title);
    m_name->setText(names.join(" | "));
    m_state->setText(alone ? first.fullState() : differences(runs));
    m_progress->setVisible(alone && first.isActive());
    m_progress->setRange(0, 1000);
    m_progress->setValue(first.steps > 0 ? std::min<double>(1000, 1000.0 * first.step / first.steps) : 0);

    const QString failure = alone && first.wentWrong() ? tr("%1: %2").arg(first.name, first.message) : "";
    if (std::exchange(m_failure, failure) == failure)
        return;
    m_notices->withdrawAll();
    if (!failure.isEmpty())
        m_notices->post("cause", NoticeBoard::Kind::Failure, failure);
}

void RunPage::showSettings(const std::vector<RunSummary>& runs) {
    QList<TableColumn> columns{{tr("Setting")}};
    QList<QStringList> rows;
    const QList<ComparedSetting> settings = compareRuns(runs);
    for (const ComparedSetting& setting : settings)
        rows << QStringList(setting.name) + setting.values;
    QStringList folders(tr("folder"));
    for (const RunSummary& run : runs) {
        columns.append({run.name});
        folders << pathText(run.launch.folder);
    }
    rows << folders;
    if (std::exchange(m_settingRows, rows) == rows)
        return;
    const qsizetype differing = std::ranges::count_if(settings, &ComparedSetting::differs);
    m_settings->setContents(columns, rows.size(), [rows, differing](int row, int column) {
        const QString& text = rows[row][column];
        return TableCell{text, {}, text, row < differing ? &Theme::accent : &Theme::text};
    });
    m_settings->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
}

void RunPage::showResults(const ExperimentTable& table) {
    const auto rows = table.cells();
    if (std::exchange(m_resultRows, rows) == rows)
        return;
    const std::size_t firstScore = rows.front().size() - table.scores.size();
    QList<TableColumn> columns;
    for (std::size_t column = 0; column < rows.front().size(); ++column)
        columns.append({QString::fromStdString(rows.front()[column]), column >= firstScore});
    columns.append({tr("Remarks")});
    m_results->setContents(columns, rows.size() - 1, [rows](int row, int column) {
        const QString text = QString::fromStdString(rows[row + 1][column]);
        return TableCell{text, text.section(' ', 0, 0).toDouble(), text};
    });
    m_results->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
}

void RunPage::readLogAndMedia(const RunSummary& run) {
    const auto read = [folder = run.folder(), record = run.record](const Job&) {
        QString log = tailOf(folder.logFile(), logBytes);
        if (log.isEmpty() && !record.path.empty())
            log = tailOf(record.errorFile(), logBytes);
        QStringList steps;
        const QDir media(folder.mediaFolder(0).parent_path());
        for (const QFileInfo& step : media.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name))
            steps << step.filePath();
        return std::pair(log, steps);
    };
    m_reading.start(read, [this](const std::pair<QString, QStringList>& found) {
        showLog(found.first);
        m_media->setSteps(found.second);
        m_tabs->setTabVisible(Media, !found.second.empty());
    });
}

void RunPage::showLog(const QString& text) {
    const QString before = std::exchange(m_logText, text);
    if (before == text)
        return;
    if (!before.isEmpty() && text.startsWith(before)) { // the selection stays, and the view follows the end
        m_log->appendPlainText(text.mid(before.size()).trimmed());
    } else {
        m_log->setPlainText(text.trimmed());
        m_log->moveCursor(QTextCursor::End);
    }
}

} // namespace pitchlens
