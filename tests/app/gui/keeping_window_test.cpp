#include "editing_rig.h"

#include "preferences.h"

#include "formats/note_files.h"
#include "project/project_file.h"
#include "support/files.h"

using namespace pitchlens;
using namespace pitchlens::test;
namespace fs = std::filesystem;

class KeepingWindowTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Scratch> m_scratch;
    std::unique_ptr<EditingRig> m_rig;
    const QString m_corrected = "C♯4 0.5-1.5, E4 2-3, G4 4-5";

    fs::path path(const char* name) const { return *m_scratch / name; }
    QString text(const char* name) const { return QString::fromStdString(path(name)); }

    void answering(const QString& keys, const QStringList& answers) {
        m_rig->willAnswer(answers);
        m_rig->type(keys);
        QTRY_COMPARE(m_rig->answers, QStringList());
    }

private Q_SLOTS:
    void init() {
        m_scratch = std::make_unique<Scratch>();
        m_scratch->useAsHome();
        Preferences().clear();
        m_rig = std::make_unique<EditingRig>(path("old/tune.wav"));
        m_rig->type("N, Alt+Up");
    }

    void cleanup() { m_rig.reset(); }

    void closingAndOpeningAskAboutUnsavedWork() {
        QVERIFY(m_rig->says("not saved"));
        answering("Ctrl+Q", {"Cancel"});
        answering("Ctrl+Q", {"Save", "Cancel"});
        m_rig->willAnswer({"Cancel"});
        m_rig->open(path("old/tune.wav"));
        QTRY_VERIFY(m_rig->answers.empty());
        QVERIFY(m_rig->window.isVisible() && m_rig->score() == m_corrected);
        answering("Ctrl+Q", {"Save", "Save"});
        QVERIFY(!m_rig->window.isVisible());
        QCOMPARE(readProject(path("old/tune.pitchlens")).notes().at(0).pitch, 61.0);
        m_rig.reset();
        QVERIFY(Recovery::orphans().empty());
    }

    void aFailedSaveLosesNothing() {
        answering("Ctrl+S", {text("a.pitchlens")});
        fs::remove(path("a.pitchlens"));
        fs::create_directory(path("a.pitchlens"));
        m_rig->type("Alt+Up");
        answering("Ctrl+Q", {"Save"});
        QVERIFY(m_rig->window.isVisible() && m_rig->says("cannot be written") && m_rig->says("not saved"));
    }

    void aProjectKeepsItsNotesUntilASettingIsChanged() {
        QTest::keyClick(m_rig->control<QSlider>("Shortest note"), Qt::Key_PageUp);
        m_rig->type("U");
        answering("Ctrl+S", {"Save"});
        m_rig->type("O");
        Project project = readProject(path("old/tune.pitchlens"));
        project.foundNotes = std::make_shared<Notes>(Notes{{7, 8, 72}}); // as an earlier model heard it
        writeProject(path("old/tune.pitchlens"), project);
        fs::rename(path("old"), path("new"));

        click(m_rig->control("Reset"));
        m_rig->willAnswer({"Discard"});
        m_rig->open(path("new/tune.pitchlens"));
        QTRY_COMPARE(m_rig->score(), "C♯4 0.5-1.5, C5 7-8");
        QTRY_COMPARE(m_rig->workspace.transcriber().state(), Transcriber::State::Complete);
        QTest::qWait(100);
        QCOMPARE(m_rig->score(), "C♯4 0.5-1.5, C5 7-8");
        QCOMPARE(m_rig->control<QSlider>("Shortest note")->value(), 138);
        QVERIFY(m_rig->window.findChildren<Pane*>().size() == 2 && !m_rig->says("not saved"));
        click(m_rig->control("Reset"));
        QTRY_COMPARE(m_rig->score(), m_corrected);
        QVERIFY(m_rig->says("not saved"));
    }

    void aLostRecordingIsAskedForAndANewerFileRefused() {
        answering("Ctrl+S", {text("a.pitchlens")});
        fs::rename(path("old/tune.wav"), path("renamed.wav"));
        m_rig->willAnswer({"Find It…", text("renamed.wav")});
        m_rig->open(path("a.pitchlens"));
        QTRY_VERIFY(m_rig->says("not saved"));
        m_rig->type("Ctrl+S");
        QCOMPARE(readProjectWithAudio(path("a.pitchlens")).audio, path("renamed.wav"));

        writeFile(path("b.pitchlens"), R"({"format": "pitchlens project", "version": 2})");
        m_rig->open(path("b.pitchlens"));
        QTRY_VERIFY(m_rig->says("newer Pitchlens"));
        QCOMPARE(m_rig->score(), m_corrected);
    }

    void workIsOfferedBackOnceItsWindowHasDied() {
        QTRY_COMPARE(QDir(userDataFolder() / "recovery").entryList({"*.pitchlens"}).size(), 1);
        QVERIFY(Recovery::orphans().empty());
        m_rig.reset(); // without being closed
        for (const char* answer : {"Ask Next Time", "Restore", "Restore"}) {
            WorkbenchRig next;
            next.willAnswer({answer});
            if (next.window.offerRecovery())
                QTRY_VERIFY(next.says("not saved") && next.notes().at(0).pitch == 61);
            QVERIFY(next.answers.empty());
        }
        QCOMPARE(Recovery::orphans().size(), 1U);
    }

    void workOutlivesARecordingThatIsDeletedWhileOpen() {
        const std::string sound = readFile(path("old/tune.wav"), 1 << 20);
        fs::remove(path("old/tune.wav"));
        m_rig->type("Space");
        QTRY_VERIFY(m_rig->says("tune.wav: "));
        answering("Ctrl+P", {"Export…", text("a.pdf")});
        QTRY_VERIFY(!m_rig->says("Exporting"));
        QVERIFY(!fs::exists(path("a.pdf")));
        answering("Ctrl+S", {text("a.pitchlens")});
        writeFile(path("tune.wav"), sound);
        QCOMPARE(readProjectWithAudio(path("a.pitchlens")).notes().at(0).pitch, 61.0);
    }

    void closingDuringLongWorkAsksAndLeavesNoPartOfAFile() {
        writeFile(path("in/a.wav"), readFile(path("old/tune.wav"), 1 << 20));
        m_rig->puppets->chunksAllowed = 0;
        m_rig->willAnswer({"Recordings=" + text("in"), "Transcribe"});
        m_rig->trigger("Transcribe a Folder…");
        answering("Ctrl+Q", {"Stop and Close", "Discard"});
        QVERIFY(!m_rig->window.isVisible());
        const auto puppets = m_rig->puppets;
        m_rig.reset();
        QTRY_COMPARE(puppets.use_count(), 1);
        QCOMPARE(std::distance(fs::directory_iterator(path("in")), {}), 1);
    }

    void partsBecomeTracksAndASelectionCanBeExported() {
        m_rig->type("E");
        m_rig->willAnswer({"Name=Alto", "Played by=Flute", "OK"});
        QTest::keyClick(m_rig->control<QComboBox>("Part"), Qt::Key_Down);
        m_rig->selectPassage(0.2, 3.5);
        answering("Ctrl+E", {"What=The selected passage", "Grid=A steady tempo", "Tempo=60",
                             "Quantise=Half beats", "Export…", "Save"});
        const std::vector<MidiPart> parts = readMidi(path("old/tune.mid"));
        QVERIFY(parts.size() == 2 && parts[1].program == 73 && parts[0].notes.size() == 1);
        QCOMPARE(parts[1].notes.at(0).onset, 0.5);
    }

    void aFigureShowsEveryLayerWithoutAGap() {
        answering("Ctrl+P", {"Width=254", "Resolution=100", "Export…", text("a.png")});
        QTRY_VERIFY(m_rig->says("Exported the figure"));
        const QImage figure(text("a.png"));
        QCOMPARE(figure.size(), QSize(1000, 315));
        const Mapping place{QRectF(46, 25, 900, 289), {0, 8}, {55, 80}};
        const auto colourAt = [&](double time, double pitch) {
            return figure.pixelColor(place.xOf(time), place.yOf(pitch));
        };
        QCOMPARE_LT(std::abs(colourAt(1, 61.3).hue() - colourMaps().front().overlay.hue()),
                    15); // the corrected note
        QCOMPARE_GT(colourAt(6.5, 70).lightness(), colourAt(7.7, 70).lightness() + 60);
    }

    void theSoundAndEverythingElseAreExported() {
        m_rig->willAnswer({text("mix.flac")});
        m_rig->trigger("Sound as It Is Heard…");
        QTRY_VERIFY(m_rig->says("Exported the sound"));
        QCOMPARE(openAudio(path("mix.flac"))->info().seconds(), 8.0);
        m_rig->willAnswer({"Export…", "Save"});
        m_rig->trigger("Everything…");
        QTRY_VERIFY(m_rig->says("Exported everything"));
        QCOMPARE(readNotes(path("old/tune (export)/tune.sv.csv")).size(), 3U);
    }

    void aFolderIsTranscribedPastBadFilesAndExistingOnes() {
        for (const char* name : {"in/a.wav", "in/deep/b.wav", "in/c.wav"})
            writeFile(path(name), readFile(path("old/tune.wav"), 1 << 20));
        writeFile(path("in/bad.wav"), "words");
        writeFile(path("in/c.mid"), "precious");
        m_rig->willAnswer({"Recordings=" + text("in"), "Transcribe"});
        m_rig->trigger("Transcribe a Folder…");
        QTRY_VERIFY(m_rig->says("Transcribed 2 of 4") && m_rig->says("bad.wav"));
        QCOMPARE(readNotes(path("in/deep/b.mid")).size(), 3U);
        QCOMPARE(readFile(path("in/c.mid"), 99), "precious");
    }

    void theKeyboardFollowsIntoAWorkspaceAndADialog() {
        m_rig->type("Ctrl+2");
        QVERIFY(m_rig->control("Generate a Dataset…")->hasFocus());
        m_rig->type("Ctrl+1");
        QVERIFY(m_rig->workspace.isAncestorOf(QApplication::focusWidget()));
        QString focused;
        QTimer::singleShot(0, [&] {
            QWidget* dialog = QApplication::activeModalWidget();
            focused = dialog->focusWidget()->accessibleName();
            dialog->close();
        });
        m_rig->trigger("Transcribe a Folder…");
        QCOMPARE(focused, "Recordings");
    }
};

QTEST_MAIN(KeepingWindowTest)
#include "keeping_window_test.moc"
