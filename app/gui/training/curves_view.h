#pragma once

#include "background_task.h"
#include "plots/figure.h"
#include "training/metrics_log.h"
#include "training/run_summary.h"

#include <QWidget>

class QCheckBox;
class QGridLayout;
class QLabel;

namespace pitchlens {

class NamedSlider;
class Plot;

/// A plot for each metric of some runs. Reading and smoothing happen off the GUI thread.
class CurvesView : public QWidget {
    Q_OBJECT

public:
    CurvesView();

    /// Also reads what these runs have logged since the last call.
    void setRuns(const std::vector<RunSummary>& runs);

    /// Whether the plots have yet to catch up with the files or the controls.
    bool isBusy() const { return m_reading.isRunning() || m_smoothing.isRunning(); }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Source {
        QString name;
        std::filesystem::path file;
        MetricsLog log;
    };

    static QList<Figure> figuresOf(const std::vector<Source>& sources, double memory, bool logarithmic);
    void readMore();
    void compose();
    void showFigures(const QList<Figure>& figures);
    void arrange();

    std::vector<Source> m_sources;
    NamedSlider* m_memory;
    QCheckBox* m_logarithmic;
    QLabel* m_nothingYet;
    QGridLayout* m_grid;
    QList<Plot*> m_plots;
    BackgroundTask m_reading;
    BackgroundTask m_smoothing;
};

} // namespace pitchlens
