#include "datasets/track_browser.h"

#include "controls.h"
#include "forms.h"
#include "timeline/axes.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>

namespace pitchlens {
namespace {

enum class Field { Name, Split, Length, Notes, Problems };

/// In the order of Problem::Kind.
constexpr const char* problemWords[] = {"missing", "unreadable",      "past the end",
                                        "doubled", "shifted in time", "shifted in pitch"};

/// Without the dataset's folder, which each would begin with.
QString problemsInFull(const Survey& survey, const SurveyRow& row) {
    QStringList lines;
    for (const Problem& problem : row.report.problems)
        lines << QString::fromStdString(problem.message).remove(survey.entry.folder + '/');
    return lines.join('\n');
}

TableCell cellOf(const Survey& survey, const SurveyRow& row, Field field) {
    const TrackReport& report = row.report;
    if (field == Field::Name)
        return {.text = row.name, .tip = row.name};
    if (field == Field::Problems) {
        QStringList words;
        for (const Problem& problem : report.problems)
            words << problemWords[static_cast<int>(problem.kind)];
        words.removeDuplicates();
        return {.text = words.join(", "), .tip = problemsInFull(survey, row), .colour = &Theme::warning};
    }
    if (row.track && field == Field::Split)
        return {.text = QString::fromUtf8(splitName(row.track->split)), .colour = &Theme::muted};
    if (!row.track || !survey.depth)
        return {};
    if (field == Field::Length)
        return {.text = formatTime(report.seconds, 0), .number = report.seconds};
    if (row.track->loadNotes)
        return {.text = QString("%L1").arg(report.noteCount), .number = report.noteCount};
    return {.text = row.track->loadF0 ? QObject::tr("curve") : "–", .colour = &Theme::muted};
}

/// The last part takes the room that the others leave.
QWidget* stacked(const QWidgetList& parts) {
    auto* whole = new QWidget;
    auto* column = new QVBoxLayout(whole);
    column->setContentsMargins({});
    column->setSpacing(0);
    for (QWidget* part : parts)
        column->addWidget(part, part == parts.last() ? 1 : 0);
    return whole;
}

} // namespace

TrackBrowser::TrackBrowser()
    : m_search(new QLineEdit),
      m_problemCount(withRole(new QPushButton, "link")),
      m_table(new DataTable(tr("Tracks"))),
      m_name(withRole(new ElidedLabel, "title")),
      m_open(withRole(new QPushButton(tr("Open in Transcribe")), "link")),
      m_problems(wrappedLabel({}, "warning")),
      m_preview(new TrackPreview) {
    setChildrenCollapsible(false);
    setHandleWidth(1);
    addWidget(makeList());
    addWidget(makePreview());
    setSizes({QWIDGETSIZE_MAX / 2, QWIDGETSIZE_MAX / 2});
}

QWidget* TrackBrowser::makeList() {
    m_search->setAccessibleName(tr("Search"));
    m_search->setPlaceholderText(tr("Search names, splits and problems"));
    m_problemCount->setToolTip(tr("Put the tracks with problems first"));
    connect(m_search, &QLineEdit::textChanged, m_table, &DataTable::search);
    connect(m_problemCount, &QPushButton::clicked, this, &TrackBrowser::showProblemsFirst);
    connect(m_table, &DataTable::choiceChanged, this, &TrackBrowser::showChoice);
    connect(m_table, &DataTable::rowOpened, this, &TrackBrowser::openRow);
    return stacked({controlBar(m_search, m_problemCount), m_table});
}

QWidget* TrackBrowser::makePreview() {
    m_problems->setContentsMargins(10, 6, 10, 6);
    m_problems->setTextInteractionFlags(Qt::TextSelectableByMouse);
    connect(m_open, &QPushButton::clicked, this, [this] { openRow(*m_table->chosenRow()); });
    return stacked({controlBar(m_name, m_open), m_problems, m_preview});
}

void TrackBrowser::setSurvey(SurveyPointer survey) {
    const SurveyPointer earlier = std::exchange(m_survey, std::move(survey));
    const bool isAnother = !earlier || earlier->dataset != m_survey->dataset;
    if (isAnother) {
        m_table->clearSelection();
        m_search->clear();
    }
    m_table->setContents(
        {{tr("Track")}, {tr("Split")}, {tr("Length"), true}, {tr("Notes"), true}, {tr("Problems")}},
        m_survey->rows.size(), [survey = m_survey](int row, int column) {
            return cellOf(*survey, survey->rows[row], static_cast<Field>(column));
        });
    if (isAnother)
        m_table->chooseFirstRow();
    showChoice();

    std::size_t problems = 0;
    for (const SurveyRow& row : m_survey->rows)
        problems += row.report.problems.size();
    m_problemCount->setText(problems > 0 ? countedText(problems, "problem") : tr("No problems found"));
    m_problemCount->setEnabled(problems > 0);
    m_problemCount->setVisible(problems > 0 || m_survey->depth);
}

void TrackBrowser::showChoice() {
    const std::optional<int> chosen = m_table->chosenRow();
    const SurveyRow row = chosen ? m_survey->rows[*chosen] : SurveyRow{.name = tr("Choose a track")};
    m_name->setText(row.name);
    m_open->setEnabled(row.track != nullptr);
    m_problems->setText(problemsInFull(*m_survey, row));
    m_problems->setVisible(!row.report.problems.empty());
    if (std::exchange(m_previewed, row.track) != row.track)
        m_preview->setTrack(row.track);
}

void TrackBrowser::openRow(int row) {
    if (const Track* track = m_survey->rows[row].track)
        Q_EMIT trackOpened(*track);
}

void TrackBrowser::showProblemsFirst() {
    m_search->clear();
    m_table->sortByColumn(static_cast<int>(Field::Problems), Qt::DescendingOrder);
    m_table->chooseFirstRow();
}

} // namespace pitchlens
