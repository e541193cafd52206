#include "fixtures.h"
#include "gestures.h"

#include "timeline/axes.h"
#include "timeline/note_layer.h"
#include "timeline/spectrogram_layer.h"
#include "timeline/timeline.h"

#include "audio/audio_writer.h"
#include "support/error.h"

#include <QPainter>
#include <QSignalSpy>

#include <semaphore>

using namespace pitchlens;
using namespace pitchlens::test;

namespace {

/// A timeline of a hundred seconds with one empty pane.
struct Rig {
    Rig() {
        viewport.reset(100);
        viewport.setTime({40, 60});
        timeline.setPanes({{}});
        timeline.resize(1000 + Strip::gutterWidth, 500);
        timeline.show();
        QVERIFY(QTest::qWaitForWindowActive(&timeline));
    }

    Pane* pane() const { return timeline.findChild<Pane*>(); }

    Viewport viewport;
    PassageTool tool{viewport};
    Timeline timeline{viewport, tool};
};

QImage pictureOf(Layer& layer, const Mapping& mapping) {
    QImage image(mapping.area.size().toSize(), QImage::Format_RGB32);
    QPainter painter(&image);
    paintLayers(painter, std::array{&layer}, mapping, Theme::dark());
    return image;
}

QImage finishedPictureOf(TiledLayer& layer, const Mapping& mapping) {
    pictureOf(layer, mapping);
    return QTest::qWaitFor([&] { return layer.tiles()->isIdle(); }, 60'000) ? pictureOf(layer, mapping)
                                                                            : QImage();
}

/// Around all pixels that are lighter than `grey`.
QRectF lightArea(const QImage& image, int grey) {
    QRect area;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            if (qGray(image.pixel(x, y)) > grey)
                area |= QRect(x, y, 1, 1);
    return area;
}

/// L* from 0 to 100: another model of perception than the one that the maps are made with.
double cieLightness(QRgb colour) {
    const auto linear = [](int value) {
        return value > 10 ? std::pow((value / 255.0 + 0.055) / 1.055, 2.4) : value / 255.0 / 12.92;
    };
    const double y =
        0.2126 * linear(qRed(colour)) + 0.7152 * linear(qGreen(colour)) + 0.0722 * linear(qBlue(colour));
    return y > 0.008856 ? 116 * std::cbrt(y) - 16 : 903.3 * y;
}

} // namespace

class TimelineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theWheelScrollsAndWithCtrlZoomsAboutThePointer() {
        Rig rig;
        const QPointF point(308, 100);
        turnWheel(rig.pane(), point, -1);
        QCOMPARE(rig.viewport.time(), (Range{42, 62}));
        const Mapping before = rig.pane()->mapping();
        turnWheel(rig.pane(), point, 3, Qt::ControlModifier);
        QCOMPARE_LT(rig.viewport.time().length(), 11);
        QCOMPARE(rig.viewport.pitch(), before.pitch);
        turnWheel(rig.pane(), point, 3, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE_LT(rig.viewport.pitch().length(), before.pitch.length() / 1.9);
        QCOMPARE(rig.pane()->mapping().timeAt(point.x()), before.timeAt(point.x()));
        QCOMPARE(rig.pane()->mapping().pitchAt(point.y()), before.pitchAt(point.y()));

        const Range pitch = rig.viewport.pitch();
        turnWheel(rig.pane(), {20, 100}, 1); // over the keyboard
        QCOMPARE(rig.viewport.pitch().from, pitch.at(0.1));
    }

    void zoomingStopsAtItsLimitsWithoutSliding() {
        Rig rig;
        for (int turn = 0; turn < 9; ++turn)
            turnWheel(rig.pane(), {308, 100}, 9, Qt::ControlModifier);
        QCOMPARE(rig.pane()->mapping().timeAt(308), 45.0);
        turnWheel(rig.pane(), {308, 100}, -99, Qt::ControlModifier);
        QCOMPARE(rig.viewport.time(), (Range{0, 100}));
    }

    void theMiddleButtonKeepsItsPointUnderThePointer() {
        Rig rig;
        const Mapping before = rig.pane()->mapping();
        drag(rig.pane(), {500, 200}, {300, 260}, Qt::MiddleButton);
        QCOMPARE(rig.pane()->mapping().timeAt(300), before.timeAt(500));
        QCOMPARE(rig.pane()->mapping().pitchAt(260), before.pitchAt(200));
        QVERIFY(!rig.viewport.selection());
    }

    void arrowKeysScroll() {
        Rig rig;
        const Range pitch = rig.viewport.pitch();
        QTest::keyClick(rig.timeline.windowHandle(), Qt::Key_Left);
        QTest::keyClick(rig.timeline.windowHandle(), Qt::Key_Up);
        QCOMPARE(rig.viewport.time(), (Range{38, 58}));
        QCOMPARE_GT(rig.viewport.pitch().from, pitch.from);
    }

    void aDragSelectsAnEdgeMovesAndAClickElsewhereSeeks() {
        Rig rig;
        const auto at = [&](double time) { return QPointF(rig.pane()->mapping().xOf(time), 50); };
        drag(rig.pane(), at(50), at(45));
        QCOMPARE(rig.viewport.selection(), (Range{45, 50}));
        QCOMPARE(rig.viewport.cursor(), 45.0);
        drag(rig.pane(), at(50), at(55));
        click(rig.pane(), at(47.5));
        QCOMPARE(rig.viewport.selection(), (Range{45, 55}));
        click(rig.pane(), at(57.5));
        QVERIFY(!rig.viewport.selection());
        QCOMPARE(rig.viewport.cursor(), 57.5);
    }

    void theOverviewsWindowIsDraggedByItsMiddleOrAnEdge() {
        Rig rig;
        const Overview& overview = rig.timeline.overview();
        const auto at = [&](double time) { return QPointF(overview.mapping().xOf(time), 20); };
        const auto shown = [&] {
            return QPoint(qRound(rig.viewport.time().from), qRound(rig.viewport.time().to));
        };
        drag(&overview, at(45), at(25));
        QCOMPARE(shown(), QPoint(20, 40));
        drag(&overview, at(40), at(30));
        QCOMPARE(shown(), QPoint(20, 30));
        click(&overview, at(80));
        QCOMPARE(shown(), QPoint(75, 85));
    }

    void axesUseRoundNumbersAndMusiciansWords() {
        QCOMPARE(formatTime(59.996, 2), "1:00.00");
        QCOMPARE(formatTime(3723, 0), "1:02:03");
        QCOMPARE(formatPitch(69.12, 0), "A4 +12 ¢");
        QCOMPARE(formatPitch(59.7, -1), "C♯4 −30 ¢");
        QStringList labels;
        for (const Tick& tick : timeTicks({{0, 0, 400, 1}, {58.3, 60.1}, {}}))
            if (!tick.label.isEmpty())
                labels << tick.label;
        QCOMPARE(labels, QStringList({"0:58.5", "0:59.0", "0:59.5", "1:00.0"}));
    }

    void aToneAtMinuteSixtyIsDrawnUnderItsNote() {
        const Scratch scratch;
        const Notes notes{{.onset = 3600, .offset = 3601, .pitch = 81}};
        writeAudio(scratch / "hour.wav", renderTones(notes, 3000, 3603), 3000);
        SpectrogramLayer spectrogram;
        spectrogram.setRecording(scratch / "hour.wav", {}, 3603);
        spectrogram.setColourMap(colourMaps()[2]);
        spectrogram.setDynamicRange(12); // middle grey is half the amplitude
        NoteLayer roll;
        roll.setNotes(std::make_shared<Notes>(notes));

        const Mapping mapping{{0, 0, 400, 200}, {3599.5, 3601.5}, {75.5, 85.5}};
        const QRectF sound = lightArea(finishedPictureOf(spectrogram, mapping), 105);
        QCOMPARE(lightArea(pictureOf(roll, mapping), 60), QRectF(100, 80, 200, 20));
        const double hop = Spectrogram::settings.grid.seconds(1);
        QCOMPARE_LT(std::abs(mapping.timeAt(sound.left()) - 3600), hop);
        QCOMPARE_LT(std::abs(mapping.timeAt(sound.right()) - 3601), hop);
        QCOMPARE_LT(std::abs(mapping.pitchAt(sound.center().y()) - 81), 0.05);
        QCOMPARE_LT(std::abs(*spectrogram.decibelsAt(mapping, {200, 90}) - 20 * std::log10(0.15)), 0.7);
    }

    void aQuietTakeLooksLikeALoudOne() {
        const Scratch scratch;
        const auto brightness = [&](float gain) {
            auto samples = renderTones({{.onset = 0, .offset = 2, .pitch = 60}}, 8000, 2);
            std::ranges::for_each(samples, [gain](float& sample) { sample *= gain; });
            writeAudio(scratch / "take.wav", samples, 8000);
            SpectrogramLayer layer;
            layer.setRecording(scratch / "take.wav", {}, 2);
            const Mapping mapping{{0, 0, 100, 100}, {0, 2}, {70, 74}};
            return qGray(finishedPictureOf(layer, mapping).pixel(50, 50)); // the second harmonic
        };
        QCOMPARE_GT(brightness(1), 180);
        QCOMPARE_LT(std::abs(brightness(1) - brightness(0.01F)), 8);
    }

    void aSketchDoesNotLockOnToThePulse() {
        const Scratch scratch;
        const ColumnRun columns{0, Spectrogram::narrowestSketch, 60};
        const double bar = Spectrogram::settings.grid.seconds(columns.framesEach);
        Notes notes;
        for (int column = 0; column < columns.count; ++column)
            notes.push_back({.onset = column * bar, .offset = (column + 0.4) * bar, .pitch = 81});
        writeAudio(scratch / "pulse.wav", renderTones(notes, 3000, columns.count * bar), 3000);
        const auto levels = Spectrogram(scratch / "pulse.wav", {}).sketch(columns);
        int lit = 0;
        for (int column = 0; column < columns.count; ++column)
            lit += Spectrogram::decibels(levels.at(column * Spectrogram::settings.binCount + 180)) > -20;
        QVERIFY2(lit > 14 && lit < 34, qPrintable(QString::number(lit)));
    }

    void aCrowdOfNotesKeepsItsLanes() {
        Notes notes;
        for (int index = 0; index < 5000; ++index) // so flat that some lie nearer to the key below
            notes.push_back({1000 + index * 0.2, 1000.1 + index * 0.2, 80.48 + index % 3 * 0.07});
        NoteLayer roll;
        roll.setNotes(std::make_shared<Notes>(notes));
        QCOMPARE(lightArea(pictureOf(roll, {{0, 0, 400, 200}, {0, 4000}, {75.05, 85.05}, -0.45}), 60),
                 QRectF(100, 80, 100, 20));
    }

    void tilesAreBoundedAndCoarserOnesStandIn() {
        const auto fillWithWidth = [](ColumnRun columns, const Job&) {
            return std::vector<std::uint8_t>(columns.count, std::log2(columns.framesEach));
        };
        TileCache cache({.grid = {100, 1}, .duration = 10'000, .rows = 1, .compute = fillWithWidth});
        for (std::int64_t first = 0; first < 120'000; first += 20'000) {
            cache.request(0, first, first + 20'000);
            QVERIFY(!cache.isFilled());
            QCOMPARE(cache.column(0, 900'000).empty(), first == 0);
            for (QSignalSpy arrivals(&cache, &TileCache::tileArrived); !cache.isIdle();)
                QVERIFY(arrivals.wait());
            QVERIFY(cache.isFilled());
            QCOMPARE(cache.column(0, first)[0], 0);
        }
        QCOMPARE(cache.size(), TileCache::capacity);
        QCOMPARE(cache.column(0, 900'000)[0], 13);
    }

    void colourMapsChangeSteadilyInLightness() {
        for (const ColourMap& map : colourMaps()) {
            const double first = cieLightness(map.colours.front());
            const double last = cieLightness(map.colours.back());
            QCOMPARE_GT(std::abs(last - first), 85);
            for (int index = 16; index < 256; ++index) {
                const double step = cieLightness(map.colours[index]) - cieLightness(map.colours[index - 16]);
                QCOMPARE_GT(step / (last - first), 0.4 / 16);
                QCOMPARE_LT(step / (last - first), 1.4 / 16);
            }
        }
    }

    void aLateResultIsDroppedAndAFailureIsReported() {
        BackgroundTask task;
        const QSignalSpy failures(&task, &BackgroundTask::failed);
        const auto finished = std::make_shared<std::binary_semaphore>(0);
        bool heard = false;
        task.start([&heard, finished](const TaskJob& job) {
            job.post([&heard] { heard = true; });
            finished->release();
        });
        finished->acquire();
        task.start([](const Job&) { throw Error("no"); });
        QTRY_COMPARE(failures.size(), 1);
        QCOMPARE(failures[0][0], "no");
        QVERIFY(!heard && !task.isRunning());
    }
};

QTEST_MAIN(TimelineTest)
#include "timeline_test.moc"
