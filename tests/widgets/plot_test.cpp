#include "gestures.h"

#include "plots/plot.h"
#include "support/random.h"
#include "theme.h"

#include <QtWidgets>

using namespace pitchlens;
using namespace pitchlens::test;

namespace {

Series noise(int count) {
    Random random(1);
    Series series{"noise"};
    for (int index = 0; index < count; ++index) {
        series.x << index;
        series.y << random.uniform();
    }
    return series;
}

bool shows(QWidget& widget, const QColor& colour) {
    const QImage image = widget.grab().toImage().convertToFormat(QImage::Format_RGB32);
    const std::span pixels(reinterpret_cast<const QRgb*>(image.constBits()), image.width() * image.height());
    return std::ranges::count(pixels, colour.rgb()) > 50;
}

} // namespace

class PlotTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void thinningKeepsSpikesAndEnds() {
        Series series = noise(100'000);
        series.y[12'345] = 9;
        series.y[12'346] = -9;
        const auto kept = pointsToDraw(series, {0, 99'999}, 200);
        QVERIFY(kept.size() <= 402);
        QVERIFY(std::ranges::is_sorted(kept));
        for (const qsizetype index : {0, 12'345, 12'346, 99'999})
            QCOMPARE(std::ranges::count(kept, index), 1);
    }

    void aCloseViewHasEveryPointAndOneBeyondEachEdge() {
        QCOMPARE(pointsToDraw(noise(100), {10.5, 13.5}, 200), (std::vector<qsizetype>{10, 11, 12, 13, 14}));
        QVERIFY(pointsToDraw({}, {0, 1}, 200).empty());
    }

    void csvKeepsTextAsText() {
        const Figure figure{.x = {.title = "Kind", .labels = {{0, "missed"}, {1, "extra"}}},
                            .y = {"Share (%)"},
                            .series = {{.name = "=1+1", .x = {0, 1}, .y = {-0.5, NAN}},
                                       {.name = "a, \"b\"", .x = {1}, .y = {2}, .low = {1}, .high = {3}}}};
        QCOMPARE(formatCsv(figure).c_str(), "series,Kind,Share (%),low,high\n"
                                            "'=1+1,missed,-0.5,,\n"
                                            "'=1+1,extra,,,\n"
                                            "\"a, \"\"b\"\"\",extra,2,1,3\n");
    }

    void aDragZoomsUntilADoubleClick() {
        Plot plot({.series = {noise(1001)}});
        plot.resize(600, 300);
        plot.show();
        QVERIFY(QTest::qWaitForWindowExposed(&plot));
        drag(&plot, {200, 100}, {300, 200});
        const Range zoomed = plot.view();
        QVERIFY(zoomed.from > 250 && zoomed.to < 550);
        plot.setFigure({.series = {noise(2001)}});
        QCOMPARE(plot.view(), zoomed);
        QTest::mouseDClick(plot.windowHandle(), Qt::LeftButton, {}, {300, 150});
        QCOMPARE(plot.view(), (Range{0, 2000}));
    }

    void aPlotAddedToAnOpenWindowIsDrawn() {
        QWidget window;
        window.resize(500, 300);
        window.show();
        QVERIFY(QTest::qWaitForWindowExposed(&window));
        Plot plot({.series = {{.x = {1, 2}, .y = {3, 4}, .style = Series::Style::Bars}}});
        plot.setParent(&window);
        plot.show();
        QTest::qWait(20);
        QVERIFY(shows(plot, seriesColour(0, Theme::current())));
    }

    void followsTheTheme() {
        Plot plot({.series = {{.x = {1, 2}, .y = {3, 4}, .style = Series::Style::Bars}}});
        plot.show();
        for (const Theme* theme : {&Theme::dark(), &Theme::light()}) {
            theme->apply();
            QVERIFY(shows(plot, seriesColour(0, *theme)));
        }
        QVERIFY(!shows(plot, Theme::dark().panel));
    }

    void aReducedRasterKeepsThinLines() {
        Raster raster{100, QList<float>(400, 0), {0, 4}, {0, 100}};
        raster.values[2 * 100 + 57] = 9;
        const Raster shown = raster.reduced({1.5, 9}, {50, 69.5}, 10, 4);
        QCOMPARE(shown.values, QList<float>({0, 0, 0, 0, 0, 9, 0, 0, 0, 0, 0, 0}));
        QVERIFY(shown.x == (Range{1, 4}) && shown.y == (Range{50, 70}));
    }
};

QTEST_MAIN(PlotTest)
#include "plot_test.moc"
