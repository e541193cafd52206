// Times the Training workspace on a run with a million lines of metrics, each with three values.

#include "fixtures.h"
#include "gestures.h"
#include "timing.h"

#include "main_window.h"
#include "plots/plot.h"
#include "training/curves_view.h"

#include "support/files.h"
#include "support/random.h"

#include <QSlider>

#include <fmt/format.h>

using namespace pitchlens;
using namespace pitchlens::test;

namespace {

constexpr int steps = 1'000'000;

void writeRun(const RunFolder& folder) {
    RunWriter(folder, {.recipe = "harmonic", .settings = {{"steps", steps}}}, {})
        .setStatus({RunState::Finished});
    Random random(1);
    std::string lines;
    for (int step = 1; step <= steps; ++step)
        lines += fmt::format(R"({{"step":{},"steps_per_second":{},"rate":{},"train":{{"loss":{}}}}})"
                             "\n",
                             step, random.normal(20, 1), 1e-9 * (steps - step),
                             random.logUniform(1, 2) / std::log(step + 1));
    writeFile(folder.metricsFile(), lines);
}

void waitUntil(const std::function<bool()>& done) {
    while (!done())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QCoreApplication::processEvents();
}

void report(std::string_view name, Timing timing) {
    fmt::print("{:<44}{:9.1f} ms ({:.1f} ms of CPU)\n", name, 1000 * timing.wall, 1000 * timing.cpu);
}

} // namespace

int main(int argc, char** argv) {
    const Scratch scratch;
    scratch.useAsHome();
    const QApplication application(argc, argv);
    writeRun({scratch / "run"});
    MainWindow window({installedModels(), systemSoundOutput});
    window.resize(1280, 720);
    window.show();

    Plot* plot = nullptr;
    report("open, until the first curves", bestOf(1, [&] {
               window.open(QString::fromStdString(scratch / "run"));
               waitUntil([&] { return plot = window.findChild<Plot*>(); });
           }));
    const auto* curves = window.findChild<CurvesView*>();
    const auto isSettled = [&] { return !curves->isBusy(); };
    report("then, until all points are shown", bestOf(1, [&] { waitUntil(isSettled); }));
    report("change the smoothing, until all is redrawn", bestOf(10, [&] {
               QTest::keyClick(curves->findChild<QSlider*>(), Qt::Key_Right);
               waitUntil(isSettled);
           }));
    report("redraw one plot in full", bestOf(10, [&] {
               plot->setFigure(plot->figure());
               plot->repaint();
           }));
    report("zoom in by dragging", bestOf(5, [&] {
               drag(plot, {100, 50}, {400, 170});
               plot->repaint();
           }));
    return plot->figure().series.last().x.size() == steps ? 0 : 1;
}
