#include "transcribe/measuring/measures_view.h"

#include "plots/plot.h"
#include "transcribe/measuring/histogram_page.h"
#include "transcribe/measuring/note_table.h"

namespace pitchlens {
namespace {

Figure tempoFigure(const Marks& marks) {
    Figure figure{.title = marks.beats.hasTempo()
                               ? QObject::tr("Tempo")
                               : QObject::tr("Tempo: there are no beats yet; Ctrl+B estimates them"),
                  .x = {QObject::tr("Time (s)")},
                  .y = {QObject::tr("Beats a minute")}};
    const std::vector<double>& times = marks.beats.times;
    Series each{QObject::tr("From beat to beat")}, bars{QObject::tr("Over a bar")};
    each.style = Series::Style::Dotted;
    for (const auto& [series, span] : {std::pair{&each, 1}, {&bars, marks.beats.metre.beatsPerBar()}}) {
        for (std::size_t beat = span; beat < times.size(); ++beat) {
            series->x << (times[beat] + times[beat - span]) / 2;
            series->y << 60 * span / (times[beat] - times[beat - span]);
        }
        if (!series->x.empty())
            figure.series << *series;
    }
    for (const Section& section : marks.sections)
        figure.marks << section.time.from;
    return figure;
}

} // namespace

MeasuresView::MeasuresView(Desk& desk) : m_desk(desk) {
    setAccessibleName(tr("Measures"));
}

void MeasuresView::showEvent(QShowEvent* event) {
    QTabWidget::showEvent(event);
    m_refresh.start();
    if (count() > 0)
        return;
    auto* table = new NoteTable(m_desk);
    auto* histogram = new HistogramPage(m_desk);
    auto* tempo = new Plot;
    addTab(table, tr("Note table"));
    addTab(histogram, tr("Pitch histogram"));
    addTab(tempo, tr("Tempo curve"));
    connect(tempo, &Plot::clicked, this, [this](QPointF place) {
        m_desk.viewport.seek(place.x());
        m_desk.viewport.reveal(m_desk.viewport.cursor());
    });

    m_refresh.setSingleShot(true);
    connect(&m_refresh, &QTimer::timeout, this, [=, this] {
        if (table->isVisible())
            table->refresh();
        if (histogram->isVisible())
            histogram->refresh();
        if (tempo->isVisible())
            tempo->setFigure(tempoFigure(m_desk.document.marks()));
    });
    const auto soon = [this] { m_refresh.start(); };
    for (const auto change : {&Document::notesChanged, &Document::curveChanged, &Document::marksChanged,
                              &Document::selectionChanged})
        connect(&m_desk.document, change, this, soon);
    connect(&m_desk.viewport, &Viewport::selectionChanged, this, soon);
    connect(this, &QTabWidget::currentChanged, this, soon);
}

} // namespace pitchlens
