#pragma once

#include "datasets/dataset_summary.h"
#include "datasets/track_browser.h"
#include "notice_board.h"
#include "task_bar.h"

namespace pitchlens {

/// One dataset: it opens and checks it in the background, and shows each step's results as they come.
class DatasetView : public QWidget {
    Q_OBJECT

public:
    /// The shell must outlive it.
    explicit DatasetView(const Shell& shell);

    /// Takes up what was found earlier, unless the entry's options have changed.
    void showDataset(const DatasetEntry& entry);

    /// Stops any check, and drops what is known of that folder.
    void forget(const QString& folder);

Q_SIGNALS:
    void labellingWanted(const pitchlens::DatasetEntry& source);

private:
    QWidget* makeHeader();
    void restart();
    void showSurvey(const SurveyPointer& survey);
    void advise(const Survey& survey);
    void deepen();
    void askForOptions();
    void openInTranscribe(const Track& track);

    const Shell& m_shell;
    DatasetEntry m_entry;
    QMap<QString, SurveyPointer> m_surveys; ///< by folder
    BackgroundTask m_linking;

    QAction* m_options;
    QAction* m_label;
    QAction* m_evaluate;
    QAction* m_train;
    QAction* m_restart;
    QAction* m_goOn;
    QLabel* m_title;
    QLabel* m_folder;
    TaskBar* m_checking = new TaskBar;
    NoticeBoard* m_notices = new NoticeBoard;
    DatasetSummary* m_summary = new DatasetSummary;
    TrackBrowser* m_browser = new TrackBrowser;
};

} // namespace pitchlens
