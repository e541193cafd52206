#pragma once

#include "data_table.h"
#include "evaluation/results.h"

class QCheckBox;

namespace pitchlens {

/// The overall scores above those of each track.
class ScorePage : public QWidget {
    Q_OBJECT

public:
    ScorePage();

    void setResults(ResultsPointer results);

    /// With the measures that the user has chosen to see.
    ScoreTable asShown(const ScoreTable& table) const;

Q_SIGNALS:
    /// `estimator` is the one whose column the user is in.
    void trackOpened(const std::string& track, std::size_t estimator);

private:
    void fillTables();
    void openRow(int row);

    ResultsPointer m_results;
    std::vector<ScoreTable::Column> m_trackColumns;
    QCheckBox* m_allMeasures;
    DataTable* m_overall;
    DataTable* m_tracks;
};

} // namespace pitchlens
