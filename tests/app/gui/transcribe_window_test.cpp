#include "workbench_rig.h"

#include "path_text.h"
#include "preferences.h"

#include "audio/audio_writer.h"
#include "formats/note_files.h"
#include "support/files.h"
#include "support/locations.h"

using namespace pitchlens;
using namespace pitchlens::test;
namespace fs = std::filesystem;

namespace {

constexpr int rate = 8000;
const Notes tune{{0.2, 0.8, 60}, {1.2, 1.4, 64}, {4, 5, 67}, {7, 7.8, 70}};

} // namespace

class TranscribeWindowTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    fs::path m_tune = m_scratch / "<b>Étude & 노래.wav";
    std::unique_ptr<WorkbenchRig> m_rig;

    void openTune() {
        m_rig->open(m_tune);
        QTRY_VERIFY(m_rig->says("4 notes"));
    }

    void exportWith(const QStringList& answers) {
        m_rig->willAnswer(answers);
        click(m_rig->control("Export Notes…"));
        QCOMPARE(m_rig->answers, QStringList());
    }

private Q_SLOTS:
    void initTestCase() {
        m_scratch.useAsHome();
        writeAudio(m_tune, renderTones(tune, rate, 8), rate);
    }

    void init() {
        Preferences().clear();
        fs::remove_all(userCacheFolder());
        m_rig = std::make_unique<WorkbenchRig>();
    }

    void cleanup() { m_rig.reset(); }

    void theEmptyWindowOffersTheDemo() {
        m_rig->puppets->hasModel = false;
        click(m_rig->control("Try the demo piece"));
        QTRY_VERIFY(m_rig->says("demo.ogg"));
        QCOMPARE_GT(m_rig->viewport.duration(), 5);
    }

    void aFileOpensByDialogAndAgainAtOnceFromTheRecentFiles() {
        m_rig->willAnswer({pathText(m_tune)});
        m_rig->press(Qt::Key_O, Qt::ControlModifier);
        QTRY_VERIFY(m_rig->says("4 notes"));
        QTRY_VERIFY(fs::exists(userCacheFolder() / "activations"));

        m_rig.reset();
        m_rig = std::make_unique<WorkbenchRig>();
        m_rig->press(Qt::Key_F, Qt::AltModifier);
        for (const Qt::Key key : {Qt::Key_R, Qt::Key_Return})
            QTest::keyClick(QApplication::activePopupWidget(), key);
        QTRY_VERIFY(m_rig->says("4 notes"));
        QCOMPARE(m_rig->puppets->chunksStarted, 0);
    }

    void aDroppedFileOpens() {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(pathText(m_tune))});
        QDragEnterEvent enter({600, 300}, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton,
                              Qt::ShiftModifier);
        QDropEvent drop({600, 300}, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton,
                        Qt::ShiftModifier);
        QApplication::sendEvent(m_rig->window.windowHandle(), &enter);
        QApplication::sendEvent(m_rig->window.windowHandle(), &drop);
        QTRY_VERIFY(m_rig->says("<b>Étude & 노래.wav"));
        QCOMPARE(drop.dropAction(), Qt::CopyAction);
    }

    void aForeignFileIsExplainedAndChangesNothing() {
        openTune();
        writeFile(m_scratch / "letter.wav", "Dear colleague");
        m_rig->open(m_scratch / "letter.wav");
        QTRY_VERIFY(m_rig->says("letter.wav: "));
        QVERIFY(m_rig->says("4 notes"));
        QCOMPARE(Preferences().recentFiles(), QStringList(pathText(m_tune)));
    }

    void aTruncatedFileShowsWhatItHoldsWithAWarning() {
        const fs::path cut = m_scratch / "cut.wav";
        fs::copy_file(m_tune, cut);
        fs::resize_file(cut, fs::file_size(cut) * 3 / 8);
        m_rig->open(cut);
        QTRY_VERIFY(m_rig->says("cut.wav: ") && m_rig->says("2 notes"));
        QCOMPARE(qRound(m_rig->viewport.duration()), 3);
    }

    void silenceSaysSoAndExportsAnEmptyFile_data() {
        QTest::addColumn<int>("length");
        QTest::newRow("a second") << rate;
        QTest::newRow("one sample") << 1;
    }

    void silenceSaysSoAndExportsAnEmptyFile() {
        QFETCH(int, length);
        const Scratch folder;
        writeAudio(folder / "silence.wav", std::vector<float>(length), rate);
        m_rig->open(folder / "silence.wav");
        QTRY_VERIFY(m_rig->says("No notes were found"));
        exportWith({"Export…", "Save"});
        QVERIFY(readNotes(folder / "silence.mid").empty());
    }

    void withoutAModelTheRecordingShowsAndOneCanBeImported() {
        m_rig->puppets->hasModel = false;
        m_rig->open(m_tune);
        QTRY_VERIFY(m_rig->says("No model is installed"));
        QTRY_VERIFY(m_rig->workspace.layers().spectrogram.tiles()->isFilled());
        QVERIFY(!m_rig->control("Export Notes…")->isEnabled());
        writeFile(m_scratch / "nmp.onnx", "weights");
        m_rig->willAnswer({pathText(m_scratch / "nmp.onnx")});
        click(m_rig->control("Import a Model…"));
        QTRY_VERIFY(m_rig->says("4 notes"));
        QVERIFY(!m_rig->says("No model is installed"));
    }

    void notesFillInAndCanBeCancelledAndStartedAgain() {
        m_rig->puppets->chunksAllowed = 2;
        m_rig->open(m_tune);
        QTRY_VERIFY(m_rig->says("Transcribing… 25 %"));
        QTRY_COMPARE(m_rig->notes().size(), 2U);
        click(m_rig->control("Cancel"));
        QVERIFY(m_rig->says("Stopped at 0:02"));

        const fs::path part = m_scratch / "part.mid";
        exportWith({"Cancel"});
        exportWith({"Export That Part", "Export…", pathText(part)});
        QCOMPARE(readNotes(part).size(), 2U);

        m_rig->puppets->chunksAllowed = INT_MAX;
        click(m_rig->control("Start again"));
        QTRY_VERIFY(m_rig->says("4 notes"));
    }

    void slidersChangeTheNotesWithoutRunningTheModel() {
        openTune();
        const int chunks = m_rig->puppets->chunksStarted;
        QCOMPARE(m_rig->workspace.transcriber().thresholds(), (Thresholds{0.6, 0.35, 0.1277}));
        const QSlider* shortest = m_rig->control<QSlider>("Shortest note");
        drag(shortest, {50, 9}, {shortest->width() * 0.8, 9});
        QTRY_VERIFY(m_rig->says("3 notes"));
        QSlider* sounding = m_rig->control<QSlider>("Sounding threshold");
        QTest::keyClick(sounding, Qt::Key_End);
        QTRY_VERIFY(m_rig->says("No notes were found"));
        click(m_rig->control("Reset"));
        QTRY_VERIFY(m_rig->says("4 notes"));
        QVERIFY(!m_rig->says("No notes were found"));
        QCOMPARE(sounding->value(), 35);
        QCOMPARE(m_rig->puppets->chunksStarted, chunks);
    }

    void aChosenChannelIsTranscribed() {
        std::vector<float> stereo;
        for (const float sample : renderTones(tune, rate, 2))
            stereo.insert(stereo.end(), {sample, 0});
        writeAudio(m_scratch / "left only.wav", stereo, rate, 2);
        m_rig->open(m_scratch / "left only.wav");
        QTRY_VERIFY(m_rig->control<QComboBox>("Channel"));
        QTest::keyClick(m_rig->control<QComboBox>("Channel"), Qt::Key_Down);
        QTRY_VERIFY(m_rig->says("2 notes"));
        QTest::keyClick(m_rig->control<QComboBox>("Channel"), Qt::Key_Down);
        QTRY_VERIFY(m_rig->says("No notes were found"));
    }

    void everyLayerAndTheReadoutAgreeWithTheExportedFile() {
        openTune();
        exportWith({"Export…", pathText(m_scratch / "agreed.mid")});
        const Notes exported = readNotes(m_scratch / "agreed.mid");
        QCOMPARE(exported.size(), tune.size());
        const auto onlyNotesShow = [&] {
            const QImage image = m_rig->pane()->grab().toImage();
            return std::ranges::all_of(exported, [&](const Note& note) {
                const auto isDrawn = [&](int shift) {
                    const QPointF point =
                        m_rig->at((note.onset + note.offset) / 2, note.pitch + shift + 0.25);
                    return image.pixelColor(point.toPoint()) != Theme::current().canvas;
                };
                return isDrawn(0) && !isDrawn(1) && !isDrawn(-1);
            });
        };
        m_rig->openTab("View");
        click(m_rig->control("Spectrogram"), {8, 8});
        QVERIFY(onlyNotesShow());
        click(m_rig->control("Notes"), {8, 8});
        QVERIFY(!onlyNotesShow());
        click(m_rig->control("Model's activations"), {8, 8});
        QTRY_VERIFY(onlyNotesShow());

        hover(m_rig->pane(), m_rig->at(4.5, exported[2].pitch));
        const QString readout = m_rig->window.findChild<QLabel*>("readout")->text();
        QVERIFY2(readout.contains(QRegularExpression(R"(^0:04\.(49|50)\d.*G4 [+−]\d ¢.*39\d\.\d Hz)")),
                 qPrintable(readout));
    }

    void exportNeverReplacesAFileUnasked() {
        openTune();
        const fs::path file = m_scratch / "kept.mid";
        writeFile(file, "precious");
        exportWith({"Export…", pathText(m_scratch / "kept"), "Cancel", pathText(file), "Cancel", "Cancel"});
        QCOMPARE(readFile(file, 100), "precious");
        exportWith({"Export…", pathText(m_scratch / "kept"), "Replace"});
        QCOMPARE(readNotes(file).size(), 4U);
    }

    void exportUsesTheSlidersAsTheyStandAndTheTypedEnding() {
        openTune();
        QTest::keyClick(m_rig->control<QSlider>("Shortest note"), Qt::Key_End);
        QCOMPARE(m_rig->notes().size(), 4U); // the screen has not caught up yet
        m_rig->willAnswer({"Export…", pathText(m_scratch / "table.CSV")});
        QTest::mouseClick(m_rig->control("Export Notes…"), Qt::LeftButton);
        QVERIFY(readFile(m_scratch / "table.CSV", 9999).starts_with("onset,offset"));
        QCOMPARE(readNotes(m_scratch / "table.CSV").size(), 3U);
    }

    void theCursorFollowsTheSoundTurnsThePageAndStopsAtTheEnd() {
        openTune();
        m_rig->viewport.setTime({0, 2});
        click(m_rig->pane(), m_rig->at(1, 60));
        const double start = m_rig->viewport.cursor();
        m_rig->press(Qt::Key_Space);
        m_rig->puppets->secondsHeard = 2;
        QTRY_VERIFY(std::abs(m_rig->viewport.cursor() - start - 2) < 0.001);
        QVERIFY(m_rig->viewport.time().contains(3));
        m_rig->puppets->secondsHeard = 9;
        QTRY_COMPARE(m_rig->viewport.cursor(), 8.0);
        m_rig->puppets->secondsHeard = 0.5;
        m_rig->press(Qt::Key_Space); // from the start again
        QTRY_COMPARE(m_rig->viewport.cursor(), 0.5);
    }

    void aDraggedSelectionLoops() {
        openTune();
        drag(m_rig->pane(), m_rig->at(2, 60), m_rig->at(3, 60));
        m_rig->press(Qt::Key_Space);
        m_rig->puppets->secondsHeard = 3.5;
        QTRY_VERIFY(std::abs(m_rig->viewport.cursor() - 2.5) < 0.05);
        m_rig->press(Qt::Key_L);
        QTRY_VERIFY(std::abs(m_rig->viewport.cursor() - 6) < 0.05);
    }

    void withoutASoundDeviceTheTransportSaysWhy() {
        m_rig->puppets->hasDevice = false;
        openTune();
        m_rig->press(Qt::Key_Space);
        QVERIFY(m_rig->says("No sound device"));
        m_rig->puppets->hasDevice = true;
        m_rig->puppets->secondsHeard = 1;
        m_rig->press(Qt::Key_Space);
        QVERIFY(!m_rig->says("No sound device"));
        QTRY_COMPARE(m_rig->viewport.cursor(), 1.0);
    }

    void shortcutsZoomArrangeAndChangeTheTheme() {
        openTune();
        m_rig->press(Qt::Key_Equal, Qt::ControlModifier);
        QCOMPARE_LT(m_rig->viewport.time().length(), 6);
        m_rig->press(Qt::Key_0, Qt::ControlModifier);
        QCOMPARE(m_rig->viewport.time(), (Range{0, 8}));
        QCOMPARE(m_rig->viewport.pitch(), (Range{57.5, 72.5}));
        m_rig->press(Qt::Key_U);
        QCOMPARE(m_rig->window.findChildren<Pane*>().size(), 2);
        const Theme* before = &Theme::current();
        m_rig->press(Qt::Key_D, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(&Theme::current() != before);
    }

    void nothingIsClippedOnASmallScreen() {
        m_rig->puppets->hasDevice = false;
        openTune();
        hover(m_rig->pane(), m_rig->at(4.5, 67));
        QCoreApplication::processEvents();
        QCOMPARE(m_rig->window.size(), QSize(1280, 720));
        for (const QLabel* label : m_rig->window.findChildren<QLabel*>())
            if (label->isVisible())
                QVERIFY2(label->visibleRegion().boundingRect().width() >= label->sizeHint().width(),
                         qPrintable(label->text()));
        for (const char* page : {"Edit", "Sound", "View", "Model"}) {
            m_rig->openTab(page);
            QCoreApplication::processEvents();
            for (const QScrollBar* bar : m_rig->window.findChildren<QScrollBar*>())
                QVERIFY2(!bar->isVisible(), page);
        }
    }

    void theLastOfSeveralFilesWinsAndClosingDoesNotWaitForTheModel() {
        writeAudio(m_scratch / "short.wav", renderTones(tune, rate, 1), rate);
        for (int round = 0; round < 20; ++round) {
            m_rig->open(round % 2 ? m_scratch / "short.wav" : m_tune);
            QTest::qWait(round % 5);
        }
        QTRY_VERIFY(m_rig->says("short.wav") && m_rig->says("1 note"));

        const auto puppets = std::make_shared<Puppets>();
        puppets->chunksAllowed = 0;
        fs::remove_all(userCacheFolder());
        auto window = std::make_unique<MainWindow>(servicesOf(puppets));
        window->open(pathText(m_tune));
        QTRY_VERIFY(puppets->chunksStarted > 0);
        window.reset(); // would never return if it waited
        puppets->chunksAllowed = INT_MAX;
        QTRY_COMPARE(puppets.use_count(), 1);
    }
};

QTEST_MAIN(TranscribeWindowTest)
#include "transcribe_window_test.moc"
