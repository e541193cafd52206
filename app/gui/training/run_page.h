#pragma once

#include "background_task.h"
#include "training/run_summary.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QProgressBar;
class QTabWidget;

namespace pitchlens {

class CurvesView;
class DataTable;
class Links;
class MediaView;
class NoticeBoard;

/// A run, an experiment, or several runs side by side.
class RunPage : public QWidget {
    Q_OBJECT

public:
    /// Each of `commands` has a button while it is enabled. The last is the main one.
    RunPage(const QList<QAction*>& commands, Links& links);

    /// There is at least one. Also reads what they have logged since the last call.
    void setRuns(const std::vector<RunSummary>& runs);

private:
    enum Tab { Results, Curves, Settings, Log, Media };

    QWidget* makeHeader(const QList<QAction*>& commands);
    void showHeader(const std::vector<RunSummary>& runs);
    void showSettings(const std::vector<RunSummary>& runs);
    void showResults(const ExperimentTable& table);
    void readLogAndMedia(const RunSummary& run);
    void showLog(const QString& text);

    QLabel* m_name;
    QLabel* m_state;
    QProgressBar* m_progress;
    NoticeBoard* m_notices;
    QTabWidget* m_tabs;
    DataTable* m_results;
    CurvesView* m_curves;
    DataTable* m_settings;
    QPlainTextEdit* m_log;
    MediaView* m_media;

    // What is shown, so that an unchanged survey leaves selections and scroll positions alone.
    QString m_failure;
    QString m_logText;
    QList<QStringList> m_settingRows;
    std::vector<std::vector<std::string>> m_resultRows;
    std::filesystem::path m_folder;
    BackgroundTask m_reading;
};

} // namespace pitchlens
