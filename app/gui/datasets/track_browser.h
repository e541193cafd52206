#pragma once

#include "data_table.h"
#include "datasets/survey.h"
#include "datasets/track_preview.h"

#include <QSplitter>

class QLabel;
class QLineEdit;
class QPushButton;

namespace pitchlens {

/// A searchable table of a dataset's tracks and their problems, beside a preview of the chosen one.
class TrackBrowser : public QSplitter {
    Q_OBJECT

public:
    TrackBrowser();

    /// A deeper survey of the same dataset leaves the choice and the preview as they are.
    void setSurvey(SurveyPointer survey);

Q_SIGNALS:
    void trackOpened(const pitchlens::Track& track);

private:
    QWidget* makeList();
    QWidget* makePreview();
    void showChoice();
    void openRow(int row);
    void showProblemsFirst();

    SurveyPointer m_survey;
    const Track* m_previewed = nullptr;
    QLineEdit* m_search;
    QPushButton* m_problemCount;
    DataTable* m_table;
    QLabel* m_name;
    QPushButton* m_open;
    QLabel* m_problems;
    TrackPreview* m_preview;
};

} // namespace pitchlens
