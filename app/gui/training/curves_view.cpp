#include "training/curves_view.h"

#include "controls.h"
#include "plots/plot.h"
#include "preferences.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QScrollArea>

namespace pitchlens {
namespace {

constexpr int narrowestPlot = 400;
constexpr int plotHeight = 246;
constexpr int notchesInDecade = 25;

/// The slider's notches stand for memories of 0, then 0.9, 0.99 and 0.999 at equal distances.
double memoryAt(int notch) {
    return 1 - std::pow(10, -static_cast<double>(notch) / notchesInDecade);
}

Figure emptyFigure(const Metric& metric, bool logarithmic) {
    const QString name = QString::fromStdString(metric.name);
    const Axis steps{CurvesView::tr("Step")};
    switch (metric.kind) {
    case MetricKind::Validation:
        return {CurvesView::tr("Validation %1").arg(name),
                steps,
                {.title = name, .logarithmic = logarithmic && name.contains("loss")}};
    case MetricKind::Rate:
        return {CurvesView::tr("Learning rate"), steps, {name}};
    case MetricKind::Speed:
        return {CurvesView::tr("Speed"), steps, {CurvesView::tr("Steps per second")}};
    default:
        return {CurvesView::tr("Training %1").arg(name), steps, {.title = name, .logarithmic = logarithmic}};
    }
}

} // namespace

CurvesView::CurvesView()
    : m_memory(new NamedSlider(
          tr("Smoothing"), 0, 3 * notchesInDecade,
          [](int notch) { return notch ? QString::number(memoryAt(notch), 'f', 3) : tr("off"); })),
      m_logarithmic(new QCheckBox(tr("Logarithmic losses"))),
      m_nothingYet(plainLabel(tr("Curves appear here after the first steps."), "muted")),
      m_grid(new QGridLayout) {
    m_memory->setValue(Preferences().value("smoothing", 10).toInt());
    m_memory->setFixedWidth(220);
    m_logarithmic->setChecked(Preferences().value("logarithmicLosses").toBool());
    const auto remember = [this] {
        Preferences().setValue("smoothing", m_memory->value());
        Preferences().setValue("logarithmicLosses", m_logarithmic->isChecked());
        compose();
    };
    connect(m_memory, &NamedSlider::moved, this, remember);
    connect(m_logarithmic, &QCheckBox::toggled, this, remember);

    auto* controls = new QHBoxLayout;
    controls->setContentsMargins(14, 8, 14, 6);
    controls->setSpacing(24);
    controls->addWidget(m_memory);
    controls->addWidget(m_logarithmic);
    controls->addStretch();
    controls->addWidget(plainLabel(tr("Drag in a plot to zoom; double-click to see it all"), "muted"));

    auto* sheet = new QWidget;
    auto* column = new QVBoxLayout(sheet);
    column->setContentsMargins(12, 0, 12, 12);
    column->addLayout(m_grid);
    column->addWidget(m_nothingYet, 1000, Qt::AlignCenter);
    column->addStretch(1);
    m_grid->setSpacing(8);
    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidgetResizable(true);
    scroller->setWidget(sheet);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(controls);
    layout->addWidget(scroller, 1);
}

void CurvesView::setRuns(const std::vector<RunSummary>& runs) {
    std::vector<Source> sources;
    for (const RunSummary& run : runs) {
        const auto known = std::ranges::find(m_sources, run.folder().metricsFile(), &Source::file);
        sources.push_back(known == m_sources.end() ? Source{run.name, run.folder().metricsFile()} : *known);
    }
    if (!std::ranges::equal(sources, m_sources, {}, &Source::file, &Source::file)) {
        m_sources = std::move(sources);
        m_reading.cancel();
        compose();
    }
    if (!m_reading.isRunning())
        readMore();
}

void CurvesView::readMore() {
    const auto read = [sources = m_sources](const Job& job) {
        std::vector<Source> longer = sources;
        bool changed = false;
        for (Source& source : longer)
            changed |= source.log.readMore(source.file, job);
        return changed ? std::optional(longer) : std::nullopt;
    };
    m_reading.start(read, [this](std::optional<std::vector<Source>> longer) {
        if (!longer)
            return;
        m_sources = std::move(*longer);
        compose();
        readMore();
    });
}

void CurvesView::compose() {
    m_smoothing.whenFree([this] {
        m_smoothing.start([sources = m_sources, memory = memoryAt(m_memory->value()),
                           logarithmic = m_logarithmic->isChecked()](
                              const Job&) { return figuresOf(sources, memory, logarithmic); },
                          [this](const QList<Figure>& figures) { showFigures(figures); });
    });
}

QList<Figure> CurvesView::figuresOf(const std::vector<Source>& sources, double memory, bool logarithmic) {
    using Style = Series::Style;
    QMap<Metric, Figure> figures;
    double lastStep = 1;
    for (int colour = 0; const Source& source : sources) {
        for (const auto& [metric, curve] : source.log.curves()) {
            if (!figures.contains(metric))
                figures[metric] = emptyFigure(metric, logarithmic);
            QList<Series>& series = figures[metric].series;
            Series line{source.name, curve.steps, curve.values, Style::Line, colour};
            if (metric.kind == MetricKind::Validation) {
                line.style = Style::Dotted;
            } else if (metric.kind != MetricKind::Rate && memory > 0) {
                series.prepend({tr("%1, unsmoothed").arg(source.name), line.x, line.y, Style::Faint, colour});
                line.y = smoothed(curve.values, memory);
            }
            series.append(line);
            lastStep = std::max(lastStep, curve.steps.last());
        }
        ++colour;
    }
    for (Figure& figure : figures)
        figure.x.range = {0, 1.02 * lastStep};
    return figures.values();
}

void CurvesView::showFigures(const QList<Figure>& figures) {
    while (m_plots.size() < figures.size()) {
        m_plots.append(new Plot);
        m_plots.last()->setFixedHeight(plotHeight);
        arrange();
    }
    // A plot that is left over is only hidden, as it may have a dialog open.
    for (int index = 0; index < m_plots.size(); ++index) {
        m_plots[index]->setFigure(figures.value(index));
        m_plots[index]->setVisible(index < figures.size());
    }
    m_nothingYet->setVisible(figures.empty());
}

void CurvesView::resizeEvent(QResizeEvent*) {
    arrange();
}

void CurvesView::arrange() {
    const int columns = std::max(1, width() / narrowestPlot);
    for (int index = 0; index < m_plots.size(); ++index) {
        m_grid->removeWidget(m_plots[index]);
        m_grid->addWidget(m_plots[index], index / columns, index % columns);
    }
    for (int column = 0; column < std::max(columns, m_grid->columnCount()); ++column)
        m_grid->setColumnStretch(column, column < columns);
}

} // namespace pitchlens
