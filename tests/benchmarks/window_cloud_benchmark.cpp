// window_cloud_benchmark: frames of panning a map of 100,000 points.

#include "gestures.h"
#include "timing.h"

#include "plots/plot.h"
#include "support/random.h"

#include <fmt/format.h>

using namespace pitchlens;
using namespace pitchlens::test;

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    Random random(0);
    Cloud cloud;
    for (int group = 0; group < 20; ++group)
        cloud.groups.append({QString::number(group), group});
    for (int point = 0; point < 100'000; ++point) {
        cloud.points.emplace_back(random.normal(), random.normal());
        cloud.groupOfPoint << point % 20;
    }
    Plot plot({.cloud = cloud});
    plot.resize(1000, 600);
    plot.show();
    if (!QTest::qWaitForWindowExposed(&plot))
        return 1;

    std::vector<double> frames(100);
    QTest::mousePress(plot.windowHandle(), Qt::LeftButton, {}, {400, 300});
    for (int x = 420; double& seconds : frames)
        seconds = bestOf(1, [&] {
                      hover(&plot, QPoint(++x, 300));
                      QApplication::processEvents();
                  }).wall;
    std::ranges::sort(frames);
    fmt::print("a frame of panning: median {:.1f} ms, worst {:.1f} ms\n", 1000 * frames[50],
               1000 * frames.back());
}
