#include "datasets/dataset_summary.h"

#include "controls.h"
#include "forms.h"

#include "music/pitch.h"

#include <QFormLayout>

namespace pitchlens {
namespace {

constexpr int mostPolyphony = 10; // more notes at once share its bar

QString lengthText(double seconds) {
    if (seconds >= 3600)
        return QObject::tr("%1 h").arg(seconds / 3600, 0, 'f', 1);
    return seconds >= 60 ? QObject::tr("%1 min").arg(seconds / 60, 0, 'f', 1)
                         : QObject::tr("%1 s").arg(qRound(seconds));
}

/// Of one split, or of all.
QString sizeText(const Survey& survey, std::optional<Split> split) {
    std::size_t tracks = 0;
    double seconds = 0;
    for (const SurveyRow& row : survey.rows)
        if (row.track && (!split || row.track->split == split)) {
            ++tracks;
            seconds += row.report.seconds;
        }
    return countedText(tracks, "track") + (seconds > 0 ? ", " + lengthText(seconds) : "");
}

QString originText(const Dataset& dataset) {
    if (std::ranges::none_of(dataset.tracks, &Track::isLabelled))
        return QObject::tr("none");
    return QString::fromUtf8(originName(dataset.manifest.origin));
}

/// Per cent of the sum, with a bar of no height in each gap.
QList<Series> sharesOf(const std::map<int, double>& seconds) {
    if (seconds.empty())
        return {};
    double total = 0;
    for (const auto& [bin, amount] : seconds)
        total += amount;
    Series bars{.style = Series::Style::Bars};
    for (int bin = seconds.begin()->first; bin <= seconds.rbegin()->first; ++bin) {
        bars.x << bin;
        bars.y << (seconds.contains(bin) ? 100 * seconds.at(bin) / total : 0);
    }
    return {bars};
}

Figure pitchFigure(const std::map<int, double>& byKey) {
    return {.title = QObject::tr("Pitch"),
            .x = byKey.empty() ? keyAxis(36, 84) : keyAxis(byKey.begin()->first, byKey.rbegin()->first),
            .y = {.title = QObject::tr("% of note time")},
            .series = sharesOf(byKey)};
}

Figure polyphonyFigure(const std::map<int, double>& byPolyphony) {
    std::map<int, double> pooled;
    for (const auto& [count, seconds] : byPolyphony)
        pooled[std::min(count, mostPolyphony)] += seconds;
    Axis counts{.title = QObject::tr("Notes at once"), .range = Range{0.4, mostPolyphony + 0.6}};
    for (int count = 1; count <= mostPolyphony; ++count)
        counts.labels.append({count, QString::number(count) + (count == mostPolyphony ? "+" : "")});
    return {.title = QObject::tr("Polyphony"),
            .x = counts,
            .y = {.title = QObject::tr("% of the time")},
            .series = sharesOf(pooled)};
}

} // namespace

Axis keyAxis(int lowest, int highest) {
    const int margin = std::max(1, (14 - (highest - lowest)) / 2); // so that some C is in view
    Axis axis{.title = QObject::tr("Key"), .range = Range::between(lowest - margin, highest + margin)};
    for (int key = 0; key <= highest + margin; key += 12)
        axis.labels.append({key, QString::fromStdString(keyName(key))});
    return axis;
}

DatasetSummary::DatasetSummary() : m_facts(new QFormLayout), m_pitches(new Plot), m_polyphony(new Plot) {
    auto* facts = withRole(new QFrame, "plot");
    facts->setLayout(m_facts);
    facts->setFixedWidth(17 * fontMetrics().height());
    m_facts->setContentsMargins(12, 11, 12, 8);
    m_facts->setHorizontalSpacing(14);
    m_facts->setVerticalSpacing(7);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 8, 8, 8);
    row->setSpacing(8);
    row->addWidget(facts);
    row->addWidget(m_pitches, 4);
    row->addWidget(m_polyphony, 3);
    setFixedHeight(13 * fontMetrics().height() + 8);
}

void DatasetSummary::setSurvey(const Survey& survey) {
    const Dataset& dataset = *survey.dataset;
    QStringList sources;
    for (const std::string& source : dataset.manifest.sources)
        sources << QString::fromStdString(source);
    while (m_facts->rowCount() > 0)
        m_facts->removeRow(0);
    addFact(tr("Layout"), QString::fromStdString(dataset.layout));
    addFact(tr("Labels"), originText(dataset), sources.join('\n'));
    addFact(tr("In all"), sizeText(survey, {}));
    addFact(tr("Split"), dataset.hasOfficialSplit ? tr("official") : tr("by seed 0"));
    addFact(tr("Train"), sizeText(survey, Split::Train));
    addFact(tr("Validation"), sizeText(survey, Split::Validation));
    addFact(tr("Test"), sizeText(survey, Split::Test));
    m_pitches->setFigure(pitchFigure(survey.statistics.byKey));
    m_polyphony->setFigure(polyphonyFigure(survey.statistics.byPolyphony));
}

void DatasetSummary::addFact(const QString& name, const QString& value, const QString& tip) {
    auto* label = new ElidedLabel;
    label->setText(value);
    label->setToolTip(plainTip(tip.isEmpty() ? value : tip));
    m_facts->addRow(plainLabel(name, "muted"), label);
}

} // namespace pitchlens
