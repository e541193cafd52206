#include "editing_rig.h"

#include "data_table.h"
#include "plots/plot.h"

#include "support/files.h"
#include "synthesis/instruments/font_player.h"

using namespace pitchlens;
using namespace pitchlens::test;

class EditingWindowTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    std::unique_ptr<EditingRig> m_rig;
    const QString m_found = "C4 0.5-1.5, E4 2-3, G4 4-5";

private Q_SLOTS:
    void initTestCase() { m_scratch.useAsHome(); }
    void init() { m_rig = std::make_unique<EditingRig>(m_scratch / "tune.wav"); }
    void cleanup() { m_rig.reset(); }

    void aDragChangesNoNoteUntilEditingIsOn() {
        drag(m_rig->pane(), m_rig->at(1, 60), m_rig->at(3, 62));
        QVERIFY(m_rig->viewport.selection());
        QCOMPARE(m_rig->score(), m_found);
        m_rig->type("Esc, E");
        drag(m_rig->pane(), m_rig->at(1, 60), m_rig->at(1.5, 62));
        drag(m_rig->pane(), m_rig->at(m_rig->notes()[1].offset, 64), m_rig->at(3.5, 70));
        drag(m_rig->pane(), m_rig->at(m_rig->notes()[2].onset, 67), m_rig->at(4.4, 67));
        QCOMPARE(m_rig->score(), "D4 1-2, E4 2-3.5, G4 4.4-5");
        m_rig->type("Ctrl+Z, Ctrl+Z, Ctrl+Z");
        QCOMPARE(m_rig->score(), m_found);
        m_rig->type("Ctrl+Y");
        QCOMPARE(m_rig->score(), "D4 1-2, E4 2-3, G4 4-5");
    }

    void theMouseAddsSelectsAndAcceptsCandidates() {
        m_rig->type("E");
        QTRY_COMPARE(m_rig->document.candidates()->size(), 1U);
        click(m_rig->pane(), m_rig->at(6.5, 70));
        QVERIFY(m_rig->document.candidates()->empty());
        doubleClick(m_rig->pane(), m_rig->at(3, 72));
        drag(m_rig->pane(), m_rig->at(0.2, 58), m_rig->at(2.5, 65));
        QTest::mouseClick(m_rig->window.windowHandle(), Qt::LeftButton, Qt::ShiftModifier,
                          inWindow(m_rig->pane(), m_rig->at(1, 60)));
        m_rig->type("Del");
        QCOMPARE(m_rig->score(), "C4 0.5-1.5, C5 3-3.4, G4 4-5, A♯4 6-7");
    }

    void theKeyboardAloneDoesItAll() {
        m_rig->type("N, Alt+Up, Alt+Shift+Up, V, N, Alt+Right, Alt+Right, Alt+Right, Alt+Right");
        QCOMPARE(m_rig->score(), "C♯5 0.5-1.5, E4 2.1-3.1, G4 4-5");
        QCOMPARE(m_rig->notes()[0].velocity, 88);
        m_rig->type("N, Ctrl+Right, Ctrl+Right, Ctrl+Right, Ctrl+Right, Ctrl+Right, S");
        QCOMPARE(m_rig->score(), "C♯5 0.5-1.5, E4 2.1-3.1, G4 4-4.4, G4 4.4-5");
        m_rig->type("J, Ctrl+X, Home, Ctrl+V, Alt+Down, A, Alt+Shift+Down, F2");
        QTest::keyClicks(QApplication::focusWidget(), "sad pedal");
        m_rig->type("Return, Shift+N, Shift+N");
        QCOMPARE(m_rig->score(), "F♯3 0-1, F♯4 0-1, C♯5 0.5-1.5, E4 2.1-3.1");
        QCOMPARE(m_rig->notes()[0].label, "sad pedal");
        QCOMPARE(m_rig->document.selection()->size(), 3U);
        while (m_rig->document.history().canUndo())
            m_rig->type("Ctrl+Z");
        QCOMPARE(m_rig->score(), m_found);
    }

    void steppingStartsAtTheLeastConfidentNote() {
        m_rig->type("Q");
        QCOMPARE(m_rig->document.selection()->at(0).pitch, 67.0);
        m_rig->type("K, Q, Del, Q, K, Q");
        QVERIFY(m_rig->says("No other note"));
        QCOMPARE(m_rig->notes().size(), 2U);
    }

    void noThresholdAndNoOtherModelDiscardsACorrection() {
        m_rig->type("N, Del, N, Alt+Up");
        QSlider* sounding = m_rig->control<QSlider>("Sounding threshold");
        QTest::keyClick(sounding, Qt::Key_End);
        QTRY_COMPARE(m_rig->score(), "F4 2-3");
        click(m_rig->control("Reset"));
        QTRY_COMPARE(m_rig->score(), "F4 2-3, G4 4-5");
        QTest::keyClick(m_rig->control<QComboBox>("Tracker"), Qt::Key_Down);
        QTRY_VERIFY(m_rig->says("Voiced"));
        m_rig->control("Solo: notes from the curve")->click();
        QTRY_VERIFY(!sounding->isEnabled() && m_rig->score() == "F4 2-3, G4 4-5");
    }

    void aPassageIsNamedCheckedAndTranscribedAgain() {
        m_rig->selectPassage(0.2, 3.5);
        m_rig->willAnswer({"Name=Verse", "Mark"});
        m_rig->type("Ctrl+M, Ctrl+K, Esc");
        click(m_rig->band("Sections"), {m_rig->at(1, 60).x(), 8});
        QCOMPARE(m_rig->document.marks().sections,
                 (std::vector<Section>{{m_rig->viewport.selection().value_or(Range()), "Verse"}}));

        m_rig->selectPassage(5.5, 7.5);
        m_rig->willAnswer({"Sounding threshold=15", "Transcribe"});
        m_rig->type("Ctrl+T");
        QTRY_COMPARE(m_rig->score(), m_found + ", A♯4 6-7");
        QTest::keyClick(m_rig->control<QSlider>("Sounding threshold"), Qt::Key_End);
        QTRY_COMPARE(m_rig->score(), "C4 0.5-1.5, E4 2-3, A♯4 6-7");
    }

    void theCurveIsMovedByAnOctaveAndErased() {
        QTest::keyClick(m_rig->control<QComboBox>("Tracker"), Qt::Key_Down);
        QTRY_VERIFY(m_rig->says("Voiced"));
        m_rig->selectPassage(0.2, 1.8);
        m_rig->type("Ctrl+PgUp");
        m_rig->selectPassage(2.5, 3.5);
        m_rig->type("Ctrl+Del");
        QTest::keyClick(m_rig->control<QSlider>("Voicing threshold"), Qt::Key_Left);
        QTest::qWait(100);
        const F0Track& curve = m_rig->workspace.layers().curve.curve();
        QCOMPARE(qRound(pitchFromHz(curve.at(80).frequency)), 72);
        QVERIFY(curve.at(180).voiced && !curve.at(220).voiced);
    }

    void beatsAreTappedAndDraggedAndNotesSnapToThem() {
        m_rig->type("Space");
        for (const double moment : {1.0, 2.0, 3.0, 4.5}) {
            m_rig->puppets->secondsHeard = moment;
            QTRY_COMPARE(m_rig->viewport.cursor(), moment);
            m_rig->type("T");
        }
        m_rig->type("Space, E");
        const Strip* bars = m_rig->band("Bars");
        drag(bars, {bars->mapping().xOf(4.5), 12}, {bars->mapping().xOf(4), 12});
        doubleClick(bars, {bars->mapping().xOf(5), 12});
        const Beats& beats = m_rig->document.marks().beats;
        QVERIFY(std::ranges::equal(beats.times, std::array{1, 2, 3, 4, 5},
                                   [](double a, int b) { return std::abs(a - b) < 0.01; }));

        QTest::keyClick(m_rig->control<QComboBox>("Snap to"), Qt::Key_Down);
        drag(m_rig->pane(), m_rig->at(1, 60), m_rig->at(1.7, 60));
        QCOMPARE(m_rig->notes()[0].onset, 1.0);
        m_rig->type("M");
        m_rig->openTab("Tempo curve");
        QTRY_VERIFY(m_rig->control<Plot>("Tempo"));
        QCOMPARE(m_rig->control<Plot>("Tempo")->figure().series.at(0).y.at(0), 60.0);
    }

    void beatsAreCorrectedByKeys() {
        m_rig->document.mark("", [](Marks& marks) { marks.beats.times = {1, 2, 3, 4}; });
        m_rig->viewport.seek(2.25);
        m_rig->type("Shift+B, B");
        m_rig->viewport.seek(3.9);
        m_rig->type("Shift+T");
        const Beats& beats = m_rig->document.marks().beats;
        QCOMPARE(beats.times, (std::vector{1.0, 2.25, 3.0}));
        QCOMPARE(beats.downbeat, 1);
    }

    void namesAndCentsFollowTheTuningAndTheTableTheRoll() {
        m_rig->type("E, M");
        auto* table = m_rig->control<DataTable>("Note table");
        const auto cell = [table](int row, int column) {
            return table->model()->index(row, column).data().toString();
        };
        QTRY_COMPARE(cell(0, 2), "C4");
        m_rig->control<QDoubleSpinBox>("A4")->setValue(415);
        QTRY_COMPARE(cell(0, 2) + cell(0, 3) + " " + cell(0, 4), "C♯4+1 261.6");
        hover(m_rig->pane(), m_rig->at(1, 60));
        QVERIFY(m_rig->says("C♯4"));

        table->sortByColumn(2, Qt::DescendingOrder);
        click(table->viewport(), table->visualRect(table->model()->index(0, 1)).center());
        QCOMPARE(m_rig->document.selection()->at(0).pitch, 67.0);
        click(m_rig->pane(), m_rig->at(1, 60));
        QTRY_COMPARE(table->selectionModel()->selectedRows().value(0).row(), 2);
    }

    void theHistogramIsHeldAgainstAScalaScale() {
        writeFile(m_scratch / "triad.scl", "Just triad\n3\n5/4\n3/2\n2/1\n");
        m_rig->type("M");
        m_rig->openTab("Pitch histogram");
        QTRY_COMPARE(m_rig->control<QComboBox>("Scale")->count(), 2);
        m_rig->willAnswer({QString::fromStdString(m_scratch / "triad.scl")});
        QTest::keyClick(m_rig->control<QComboBox>("Scale"), Qt::Key_Down);
        const Figure& figure = m_rig->control<Plot>("Pitches from 0:00 to 0:08")->figure();
        QTRY_COMPARE(figure.marks.size(), 3);
        QCOMPARE(qRound(figure.marks[1]), 386);
        QCOMPARE(qRound(figure.series[0].y[figure.series[0].x.indexOf(400)]), 1);
    }

    void notesKeysAndTheMixReachTheSoundDevice() {
        if (synthesis::installedSoundFonts().empty())
            QSKIP("needs a SoundFont");
        for (const QPointF point : {m_rig->at(1, 60), QPointF(40, m_rig->at(0, 72).y())}) {
            m_rig->puppets->opening = 0;
            click(m_rig->pane(), point);
            QTRY_VERIFY(m_rig->puppets->opening > 0.01);
        }
        m_rig->openTab("Sound");
        m_rig->control<QSlider>("Recording")->setValue(0);
        m_rig->type("<, <, <, <");
        const double start = m_rig->viewport.cursor();
        m_rig->puppets->secondsHeard = 2;
        m_rig->type("Space");
        QTRY_VERIFY(std::abs(m_rig->viewport.cursor() - start - 0.5) < 0.001);
        QCOMPARE(m_rig->puppets->opening, 0);
        m_rig->type("H");
        m_rig->viewport.seek(1);
        QTRY_VERIFY(m_rig->puppets->opening > 0.01);
    }
};

QTEST_MAIN(EditingWindowTest)
#include "editing_window_test.moc"
