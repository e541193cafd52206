#include "evaluation/score_page.h"

#include "controls.h"
#include "forms.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>

namespace pitchlens {
namespace {

constexpr int mostOverallRows = 7; // in view at once

TableCell cellOf(const std::optional<MeanScore>& score, bool isDifference) {
    TableCell cell{.text = QString::fromStdString(formatScore(score, isDifference))};
    if (score)
        cell.number = score->mean;
    if (score && score->interval)
        cell.tip = QObject::tr("The mean of %L1 tracks").arg(score->tracks);
    if (isDifference) {
        const bool isClear =
            score && score->interval && (score->interval->low > 0 || score->interval->high < 0);
        cell.colour = isClear ? &Theme::accent : &Theme::muted;
    }
    return cell;
}

void fill(DataTable& view, const ScoreTable& table) {
    QList<TableColumn> columns{{QString::fromStdString(table.rowTitle)}};
    for (const ScoreTable::Column& column : table.columns) {
        const QString system = column.system.empty() ? "" : '\n' + QString::fromStdString(column.system);
        columns.append(
            {QString::fromUtf8(column.measure.title) + system, true,
             QString::fromUtf8(column.measure.key) + ": " + QString::fromUtf8(column.measure.definition)});
    }
    view.setContents(columns, table.rows.size(), [table](int row, int column) {
        const ScoreTable::Row& scores = table.rows[row];
        if (column == 0)
            return TableCell{.text = QString::fromStdString(scores.name),
                             .tip = QString::fromStdString(scores.name)};
        return cellOf(scores.cells[column - 1],
                      scores.isDifference || table.columns[column - 1].isDifference);
    });
}

} // namespace

ScorePage::ScorePage()
    : m_allMeasures(new QCheckBox(tr("All measures"))),
      m_overall(new DataTable(tr("Overall scores"))),
      m_tracks(new DataTable(tr("Scores by track"))) {
    auto* legend = withRole(new ElidedLabel, "muted");
    legend->setText(tr("Per cent, with 95 % intervals over tracks. A difference is coloured if its paired "
                       "interval leaves out 0."));
    auto* search = new QLineEdit;
    search->setAccessibleName(tr("Search"));
    search->setPlaceholderText(tr("Search tracks"));
    auto* open = withRole(new QPushButton(tr("Open in Transcribe")), "link");
    open->setEnabled(false);
    m_overall->setSelectionMode(QAbstractItemView::NoSelection);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_overall);
    column->addWidget(controlBar(legend, m_allMeasures));
    column->addSpacing(10);
    column->addWidget(controlBar(search, open));
    column->addWidget(m_tracks, 1);

    connect(m_allMeasures, &QCheckBox::toggled, this, &ScorePage::fillTables);
    connect(search, &QLineEdit::textChanged, m_tracks, &DataTable::search);
    connect(m_tracks, &DataTable::rowOpened, this, &ScorePage::openRow);
    connect(open, &QPushButton::clicked, this, [this] { openRow(*m_tracks->chosenRow()); });
    connect(m_tracks, &DataTable::choiceChanged, open,
            [this, open] { open->setEnabled(m_tracks->chosenRow().has_value()); });
}

void ScorePage::setResults(ResultsPointer results) {
    m_results = std::move(results);
    m_tracks->clearSelection();
    fillTables();
    m_tracks->chooseFirstRow();
}

ScoreTable ScorePage::asShown(const ScoreTable& table) const {
    return m_allMeasures->isChecked() ? table : table.headlines();
}

void ScorePage::fillTables() {
    const ScoreTable tracks = asShown(m_results->tracks);
    m_trackColumns = tracks.columns;
    fill(*m_tracks, tracks);
    fill(*m_overall, asShown(m_results->overall));
    const int rows = std::min<int>(m_results->overall.rows.size(), mostOverallRows);
    m_overall->setFixedHeight(m_overall->horizontalHeader()->sizeHint().height() +
                              rows * m_overall->verticalHeader()->defaultSectionSize() +
                              m_overall->horizontalScrollBar()->sizeHint().height());
}

void ScorePage::openRow(int row) {
    const int column = m_tracks->currentIndex().column();
    Q_EMIT trackOpened(m_results->tracks.rows[row].name,
                       column > 0 ? m_trackColumns[column - 1].estimator : 0);
}

} // namespace pitchlens
