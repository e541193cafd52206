#include "transcribe/measuring/histogram_page.h"

#include "forms.h"
#include "timeline/axes.h"

#include "measuring/pitch_histogram.h"
#include "support/error.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>

namespace pitchlens {
namespace {

enum Source { AllNotes, SelectedNotes, Curve };

constexpr int middleC = 60;

QString pitchClassName(int key) {
    return QString::fromStdString(keyName(middleC + key)).chopped(1);
}

Figure figureOf(const PitchHistogram& histogram, const HistogramOptions& options) {
    const Scale& scale = options.scale;
    const QString tonic = options.isFolded ? pitchClassName(scale.tonic)
                                           : QString::fromStdString(keyName(middleC + scale.tonic));
    Figure figure{
        .title = QObject::tr("Pitches from %1 to %2")
                     .arg(formatTime(options.passage.from, 0), formatTime(options.passage.to, 0)),
        .x = {QObject::tr("Cents above %1 (dashed: %2)").arg(tonic, QString::fromStdString(scale.name))},
        .y = {QObject::tr("Seconds")},
        .series = {{.x = {histogram.cents.begin(), histogram.cents.end()},
                    .y = {histogram.seconds.begin(), histogram.seconds.end()},
                    .style = Series::Style::Bars}},
        .marks = {histogram.degrees.begin(), histogram.degrees.end()}};
    if (options.isFolded && histogram.degrees.size() <= 24)
        for (const double degree : histogram.degrees)
            figure.x.labels.append({degree, QString::number(qRound(degree))});
    return figure;
}

} // namespace

HistogramPage::HistogramPage(Desk& desk)
    : m_desk(desk),
      m_source(comboBox(tr("Of"))),
      m_scale(comboBox(tr("Scale"))),
      m_tonic(comboBox(tr("Tonic"))),
      m_folded(new QCheckBox(tr("Fold to the octave"))) {
    m_source->addItems({tr("The notes"), tr("The selected notes"), tr("The pitch curve")});
    for (int key = 0; key < 12; ++key)
        m_tonic->addItem(pitchClassName(key));
    m_folded->setChecked(true);
    auto* fields = new QWidget;
    fields->setFixedWidth(15.5 * fontMetrics().height());
    QBoxLayout* column = panelColumn(fields);
    for (QComboBox* field : {m_source, m_scale, m_tonic})
        column->addLayout(labelled(field, 2.6));
    column->addWidget(m_folded);
    column->addStretch();
    auto* row = new QHBoxLayout(this);
    row->addWidget(m_plot, 1);
    row->addWidget(fields);

    connect(m_source, &QComboBox::activated, this, &HistogramPage::refresh);
    connect(m_folded, &QCheckBox::toggled, this, &HistogramPage::refresh);
    connect(m_scale, &QComboBox::activated, this, &HistogramPage::chooseScale);
    connect(m_tonic, &QComboBox::activated, this, [this](int key) {
        m_desk.document.mark(tr("Tonic"), [key](Marks& marks) { marks.scale.tonic = key; });
    });
}

void HistogramPage::refresh() {
    const Document& document = m_desk.document;
    const Scale& scale = document.marks().scale;
    m_scale->clear();
    m_scale->addItem(tr("Equal temperament"));
    if (scale != Scale{.tonic = scale.tonic})
        m_scale->addItem(QString::fromStdString(scale.name));
    m_scale->setCurrentIndex(m_scale->count() - 1);
    m_scale->addItem(tr("A Scala file…"));
    m_tonic->setCurrentIndex(scale.tonic);

    m_counting.start(
        [options = HistogramOptions{m_desk.passage(), document.tuning(), scale, m_folded->isChecked()},
         notes = m_source->currentIndex() == SelectedNotes ? document.selection() : document.notes(),
         curve = m_source->currentIndex() == Curve ? document.curve() : nullptr](const Job&) {
            Figure figure =
                figureOf(curve ? histogramOf(*curve, options) : histogramOf(*notes, options), options);
            if (curve && curve->empty())
                figure.title = tr("There is no pitch curve: choose a tracker on the Model page");
            return figure;
        },
        [this](Figure figure) { m_plot->setFigure(std::move(figure)); });
}

void HistogramPage::chooseScale(int item) {
    const auto use = [this](Scale scale) {
        scale.tonic = m_tonic->currentIndex();
        m_desk.document.mark(tr("Scale"), [&](Marks& marks) { marks.scale = scale; });
    };
    try {
        const QString file = item + 1 < m_scale->count()
                                 ? QString()
                                 : QFileDialog::getOpenFileName(this, tr("Choose a Scale"), QDir::homePath(),
                                                                tr("Scala scales (*.scl *.SCL)"));
        if (!file.isEmpty())
            use(readScala(file.toStdString()));
        else if (item == 0)
            use({});
    } catch (const Error& error) {
        m_desk.complain(error.what());
    }
    refresh();
}

} // namespace pitchlens
