#include "workbench_rig.h"

#include "audio/audio_writer.h"
#include "formats/note_files.h"
#include "support/files.h"

using namespace pitchlens;
using namespace pitchlens::test;
namespace fs = std::filesystem;

namespace {

constexpr int rate = 8000;
const Notes tune{{0.2, 0.8, 60}, {1.2, 1.4, 64}, {4, 5, 67}, {7, 7.8, 70}};

/// The tune with its third note a tone lower, and one more note above that.
const Notes score{tune[0], tune[1], {3.9, 5, 65}, {3.9, 5, 100}, tune[3]};

} // namespace

class CompareWindowTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    fs::path m_tune = m_scratch / "tune.wav";
    std::unique_ptr<WorkbenchRig> m_rig;

    QString shown(const QString& name) const {
        for (const QLabel* label : m_rig->window.findChildren<QLabel*>())
            if (label->isVisible() && label->accessibleName() == name)
                return label->text();
        return {};
    }

    /// Hits, false notes and misses.
    QString counts() const {
        return QStringList{shown("Hits"), shown("False"), shown("Missed")}.join(' ').trimmed();
    }

    void compareWithScore() {
        writeNotes(m_scratch / "score.mid", NoteFormat::Midi, score, 8);
        m_rig->open(m_scratch / "score.mid");
        QTRY_COMPARE(counts(), "3 1 2");
    }

    void openTable(const std::string& text) {
        writeFile(m_scratch / "<i>table.txt", text);
        m_rig->open(m_scratch / "<i>table.txt");
    }

    static void choose(QComboBox* box, const QString& item) {
        click(box);
        QTest::keyClick(box->view(), Qt::Key_Home);
        for (int row = 0; row < box->findText(item); ++row)
            QTest::keyClick(box->view(), Qt::Key_Down);
        QTest::keyClick(box->view(), Qt::Key_Return);
    }

private Q_SLOTS:
    void initTestCase() {
        m_scratch.useAsHome();
        writeAudio(m_tune, renderTones(tune, rate, 8), rate);
    }

    void init() {
        m_rig = std::make_unique<WorkbenchRig>();
        m_rig->open(m_tune);
        QTRY_VERIFY(m_rig->says("4 notes"));
    }

    void cleanup() { m_rig.reset(); }

    void aReferenceOpensByDialogInEachFormat() {
        for (const NoteFormat format : {NoteFormat::Midi, NoteFormat::Csv, NoteFormat::Jams}) {
            const fs::path file = m_scratch / ("score" + std::string(fileEnding(format)));
            writeNotes(file, format, score, 8);
            m_rig->willAnswer({QString::fromStdString(file)});
            m_rig->press(Qt::Key_R, Qt::ControlModifier);
            QTRY_COMPARE(counts(), "3 1 2");
            QCOMPARE(shown("Precision"), "75.0 %");
            QCOMPARE(shown("Recall"), "60.0 %");
            QVERIFY(m_rig->viewport.pitch().contains(100));
            choose(m_rig->control<QComboBox>("With"), "Nothing");
            QCOMPARE(counts(), "");
        }
    }

    void anAmbiguousTableIsAskedAbout() {
        bool refusedWithoutAnswer = false;
        QTimer user;
        connect(&user, &QTimer::timeout, [&] {
            QWidget* dialog = QApplication::activeModalWidget();
            if (!dialog)
                return;
            user.stop();
            QTest::keyClick(dialog, Qt::Key_Return);
            refusedWithoutAnswer = m_rig->says("Choose one onset") && m_rig->says("329.6");
            QTest::keyClick(m_rig->control<QComboBox>("Saved by"), Qt::Key_T); // Tony
            QTest::keyClick(dialog, Qt::Key_Return);
        });
        user.start(5);
        openTable("0.2\t261.6\t0.6\n1.2\t329.6\t0.2\n");
        QTRY_COMPARE(counts(), "2 2 0");
        QVERIFY(refusedWithoutAnswer);
    }

    void aTableThatTellsIsNotAskedAboutAndABadOneChangesNothing() {
        openTable("0.2\t0.8\tC4\n");
        QTRY_COMPARE(counts(), "1 3 0");
        openTable("0.00,220.5\n0.01,221\n");
        QTRY_VERIFY(m_rig->says("<i>table.txt: it holds a pitch curve"));
        openTable("Dear colleague\n");
        QTRY_VERIFY(m_rig->says("needs three columns"));
        openTable("onset,offset,pitch\n2,1,60\n");
        QTRY_VERIFY(m_rig->says("before it starts"));
        QCOMPARE(counts(), "1 3 0");
    }

    void theScoresFollowTheOffsetTheSlidersAndTheSelection() {
        compareWithScore();
        QTest::keyClick(m_rig->control<QSlider>("Shortest note"), Qt::Key_End);
        QTRY_COMPARE(counts(), "2 1 3");
        drag(m_rig->pane(), m_rig->at(6, 60), m_rig->at(7.5, 60));
        QTRY_COMPARE(counts(), "1 0 0");
        QCOMPARE(shown("Note F1"), "100.0 %");
        auto* offset = m_rig->control<QDoubleSpinBox>("Offset");
        offset->selectAll();
        QTest::keyClicks(offset, "-2");
        QTRY_COMPARE(counts(), "0 1 0");
        QCOMPARE(shown("Recall"), "–");
        m_rig->press(Qt::Key_Escape);
        QTRY_COMPARE(counts(), "0 3 3"); // two now start before the recording does
    }

    void keysVisitEachDifferenceThatIsShown() {
        compareWithScore();
        m_rig->viewport.setTime({0, 1});
        m_rig->viewport.setPitch({55, 75});
        m_rig->press(Qt::Key_D);
        QVERIFY(m_rig->says("Missed F4 at 0:03.90") && m_rig->viewport.time().contains(3.9));
        m_rig->press(Qt::Key_D);
        QVERIFY(m_rig->says("Missed E7") && m_rig->viewport.pitch().contains(100));
        m_rig->press(Qt::Key_D);
        QVERIFY(m_rig->says("False G4"));
        QCOMPARE(m_rig->viewport.cursor(), m_rig->notes()[2].onset);
        m_rig->press(Qt::Key_D);
        QVERIFY(m_rig->says("No later difference"));
        m_rig->press(Qt::Key_D, Qt::ShiftModifier);
        QVERIFY(m_rig->says("Missed E7"));
        click(m_rig->control("Missed"), {7, 7});
        m_rig->press(Qt::Key_D, Qt::ShiftModifier);
        QVERIFY(m_rig->says("No earlier difference"));
    }

    void aSecondModelStaysForTheNextRecordingAndAFileDoesNot() {
        choose(m_rig->control<QComboBox>("With"), "four-keys");
        QTRY_COMPARE(counts(), "4 0 0");
        QTest::keyClick(m_rig->control<QSlider>("Shortest note"), Qt::Key_End);
        QTRY_COMPARE(counts(), "3 0 1");
        writeAudio(m_scratch / "start.wav", renderTones(tune, rate, 2), rate);
        m_rig->open(m_scratch / "start.wav");
        QTRY_COMPARE(counts(), "1 0 1");
        openTable("0.2\t0.8\tC4\n");
        QTRY_COMPARE(counts(), "1 0 0");
        m_rig->open(m_tune);
        QTRY_COMPARE(counts(), "");
    }

    void anotherWorkspaceOpensAMomentWithItsReference() {
        m_rig->puppets->chunksAllowed = m_rig->puppets->chunksStarted.load();
        writeAudio(m_scratch / "track.wav", renderTones(tune, rate, 8.5), rate);
        m_rig->workspace.openRequest(
            {.file = m_scratch / "track.wav", .reference = NamedNotes{"Labels", score}, .moment = 4});
        QTRY_VERIFY(m_rig->says("So far"));
        QCOMPARE(counts(), "0 0 0");
        QCOMPARE(m_rig->viewport.cursor(), 4.0);
        m_rig->puppets->chunksAllowed = INT_MAX;
        QTRY_COMPARE(counts(), "3 1 2");
        QTRY_VERIFY(m_rig->says("Whole recording"));
    }

    void eachKindOfNoteHasItsOwnShape() {
        const auto shapeOf = [](NoteStyle style, double width) {
            NoteLayer layer(style);
            layer.setNotes(std::make_shared<Notes>(Notes{{0, 0.5, 60}}));
            Theme inked = Theme::light();
            inked.accent = inked.error = inked.warning = Qt::black;
            QImage image(width, 12, QImage::Format_Grayscale8);
            QPainter painter(&image);
            paintLayers(painter, std::array<Layer*, 1>{&layer}, {image.rect(), {0, 1}, {59.5, 60.5}}, inked);
            return image;
        };
        for (const double width : {80, 6}) {
            QVERIFY(shapeOf(NoteStyle::Solid, width) != shapeOf(NoteStyle::Hatched, width));
            QVERIFY(shapeOf(NoteStyle::Solid, width) != shapeOf(NoteStyle::Dashed, width));
            QVERIFY(shapeOf(NoteStyle::Hatched, width) != shapeOf(NoteStyle::Dashed, width));
        }
    }
};

QTEST_MAIN(CompareWindowTest)
#include "compare_window_test.moc"
