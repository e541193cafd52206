#include "workbench_rig.h"

#include "datasets/dataset_list.h"
#include "plots/plot.h"

#include "audio/audio_writer.h"
#include "formats/label_tables.h"
#include "support/files.h"

using namespace pitchlens;
using namespace pitchlens::test;

namespace {

struct Rig : WorkbenchRig {
    explicit Rig(const std::filesystem::path& dataset) {
        window.findChild<DatasetList*>()->add(dataset.c_str());
        press(Qt::Key_6, Qt::ControlModifier);
        step("Source", 1);
    }

    void step(const QString& name, int times) const {
        while (times-- > 0)
            QTest::keyClick(control<QComboBox>(name), Qt::Key_Down);
    }

    Plot* plot(const QString& title = "cqt · decibels") const { return control<Plot>(title); }
    const Cloud& cloud(const QString& title = "cqt · decibels") const { return *plot(title)->figure().cloud; }
    QWidget* canvas() const { return plot()->childAt(plot()->rect().center()); }

    void drawTwoMaps() {
        step("Second model", 2);
        press(Qt::Key_Return, Qt::ControlModifier);
        const auto finished = [this] {
            return std::ranges::count_if(window.findChildren<QLabel*>(), [](const QLabel* label) {
                return label->text().startsWith("Pitch purity");
            });
        };
        QTRY_COMPARE_WITH_TIMEOUT(finished(), 2, 60'000);
        window.grab(); // plots are composed when they are painted
    }
};

} // namespace

class EmbeddingsWindowTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private Q_SLOTS:
    void initTestCase() {
        m_scratch.useAsHome();
        const Notes notes = {{0, 1, 60}, {1, 2, 64}, {2, 3, 67}, {3, 4, 70}};
        for (const std::string name : {"flute", "oboe"}) {
            writeAudio(m_scratch / "set" / (name + ".wav"), renderTones(notes, 16000, 4.5), 16000);
            writeNoteTable(m_scratch / "set" / (name + ".notes.csv"), notes);
        }
    }

    void twoMapsShareColoursAndSelection() {
        Rig rig(m_scratch / "set");
        rig.drawTwoMaps();
        QVERIFY(rig.says("360 frames of “set”"));
        QCOMPARE(rig.cloud().groups.size(), 5);
        QCOMPARE(rig.cloud().groups[1].name, "C4");
        rig.step("Colour by", 2);
        QCOMPARE(rig.cloud("four-keys · activations").groups[1].name, "oboe");

        QWidget* canvas = rig.canvas();
        QWindow* window = rig.window.windowHandle();
        const QPoint from = inWindow(canvas, {1, 1}),
                     to = inWindow(canvas, QPointF(canvas->width() / 2.0, canvas->height() - 2));
        QTest::mousePress(window, Qt::LeftButton, Qt::ShiftModifier, from);
        QMouseEvent move(QEvent::MouseMove, to, window->mapToGlobal(to), Qt::NoButton, Qt::LeftButton,
                         Qt::ShiftModifier);
        QApplication::sendEvent(window, &move);
        QTest::mouseRelease(window, Qt::LeftButton, Qt::ShiftModifier, to);
        const QList<int> selected = rig.cloud().selected;
        QVERIFY(selected.size() > 1 && selected.size() < 360);
        QCOMPARE(rig.cloud("four-keys · activations").selected, selected);

        const Range whole = rig.plot()->view();
        turnWheel(canvas, canvas->rect().center(), 3);
        const Range zoomed = rig.plot()->view();
        QCOMPARE_LT(zoomed.length(), 0.6 * whole.length());
        drag(canvas, {200, 100}, {100, 100});
        QCOMPARE_GT(rig.plot()->view().from, zoomed.from);
    }

    void aClickedPointPlaysAndOpensInTranscribe() {
        Rig rig(m_scratch / "set");
        rig.step("Method", 1);
        rig.drawTwoMaps();
        QVERIFY(rig.plot()->figure().x.title.startsWith("Component 1"));
        rig.puppets->hasDevice = false;
        QWidget* canvas = rig.canvas();
        const QPointF point = rig.cloud().points[60];
        const double x = canvas->width() * rig.plot()->view().fractionOf(point.x());
        for (int shift = -20; shift <= 60; shift += 16) // the axes take some of the width
            for (int y = 4; y < canvas->height() && rig.cloud().selected.empty(); y += 16)
                click(canvas,
                      {std::clamp<double>(x + shift, 1, canvas->width() - 2), static_cast<double>(y)});
        QCOMPARE(rig.cloud().selected.size(), 1);
        QVERIFY(rig.says("No sound device"));

        rig.puppets->hasDevice = true;
        QTest::keyClick(canvas, Qt::Key_Escape);
        for (int step = 0; step < 60; ++step)
            QTest::keyClick(canvas, Qt::Key_Right);
        QVERIFY(rig.says("0:01.50 · E4") && !rig.says("No sound device"));
        click(rig.control("Open in Transcribe"));
        QTRY_COMPARE(rig.viewport.cursor(), 1.5);
    }

    void framesExportAsTableAndArray() {
        Rig rig(m_scratch / "set");
        rig.step("Method", 1);
        rig.drawTwoMaps();
        for (const char* name : {"frames.csv", "frames.npy"}) {
            rig.willAnswer({(m_scratch / name).c_str()});
            click(rig.control("Export frames…"));
            QTRY_VERIFY(exists(m_scratch / name));
        }
        QVERIFY(readFile(m_scratch / "frames.csv", 1 << 20)
                    .starts_with("track,time,instrument,pitch,voices,x,y\n"));
        QTRY_VERIFY(exists(m_scratch / "frames.times.npy"));
        QCOMPARE(file_size(m_scratch / "frames.npy"), 128U + 360 * 297 * 4);

        rig.exportPlot(rig.plot(), {(m_scratch / "map.svg").c_str()});
        QTRY_VERIFY(exists(m_scratch / "map.svg"));
        QCOMPARE_GE(QByteArray::fromStdString(readFile(m_scratch / "map.svg", 1 << 24)).count("<circle"),
                    300);
    }

    void workCanBeCancelledAndFailuresShow() {
        Rig rig(m_scratch / "set");
        rig.step("Model", 1);
        rig.puppets->chunksAllowed = 0;
        rig.press(Qt::Key_Return, Qt::ControlModifier);
        QTRY_VERIFY(rig.says("Waiting for the model"));
        click(rig.control("Cancel"));
        QVERIFY(rig.says("Stopped before it was finished"));

        rig.window.findChild<DatasetList*>()->add((m_scratch / "gone").c_str());
        rig.step("Source", 1);
        rig.press(Qt::Key_Return, Qt::ControlModifier);
        QTRY_VERIFY(rig.says("gone: "));
    }
};

QTEST_MAIN(EmbeddingsWindowTest)
#include "embeddings_window_test.moc"
