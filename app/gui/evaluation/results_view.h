#pragma once

#include "background_task.h"
#include "dialogs.h"
#include "evaluation/score_page.h"
#include "workspace.h"

class QComboBox;
class QLabel;
class QMenu;
class QTabWidget;

namespace pitchlens {

class NoticeBoard;
class Plot;

/// An evaluation's tables and plots, a tab for each topic that it has something on, and their export.
class ResultsView : public QWidget {
    Q_OBJECT

public:
    /// `links` must outlive it.
    explicit ResultsView(Links& links);

    /// `warnings` tell of the files that could not be used.
    void setResults(ResultsPointer results, const QString& warnings);

private:
    QWidget* makeHeader();
    QWidget* makeErrorPage();
    void addTableExports(QMenu* menu, const QString& title, const char* stem, ScoreTable Results::* table);
    void exportText(const char* stem, const FileType& type, std::function<std::string()> makeText);
    void showErrorsByPitch();
    void openInTranscribe(const std::string& name, std::size_t estimator);

    Links& m_links;
    ResultsPointer m_results;
    BackgroundTask m_linking;
    BackgroundTask m_saving;

    QLabel* m_title;
    QLabel* m_details;
    NoticeBoard* m_notices;
    QTabWidget* m_tabs;
    ScorePage* m_scores;
    QComboBox* m_kinds;
    Plot* m_byKind;
    Plot* m_byPitch;
    QList<Plot*> m_thresholdPlots;
    QList<Plot*> m_f0Plots;
};

} // namespace pitchlens
