#include "workbench_rig.h"

#include "audio/audio_writer.h"
#include "formats/note_files.h"

using namespace pitchlens;
using namespace pitchlens::test;

class CurveWindowTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    std::unique_ptr<WorkbenchRig> m_rig;

    const F0Track& curve() const { return m_rig->workspace.layers().curve.curve(); }

    void clickSolo() const {
        auto* solo = m_rig->control("Solo: notes from the curve");
        click(solo, {8, solo->height() / 2.0});
    }

    bool isDrawnAt(double time, double pitch) const {
        const QColor colour = m_rig->pane()->grab().toImage().pixelColor(m_rig->at(time, pitch).toPoint());
        return colour == Qt::white;
    }

private Q_SLOTS:
    void initTestCase() {
        m_scratch.useAsHome();
        writeAudio(m_scratch / "tune.wav", renderTones({{0.5, 1.5, 60}, {2.5, 3.5, 67}}, 8000, 4), 8000);
    }

    void init() {
        m_rig = std::make_unique<WorkbenchRig>();
        m_rig->open(m_scratch / "tune.wav");
        QTRY_VERIFY(m_rig->says("2 notes"));
        QVERIFY(curve().empty() && !m_rig->control("Smooth"));
        QTest::keyClick(m_rig->control<QComboBox>("Tracker"), Qt::Key_Down);
        QTRY_VERIFY(m_rig->says("Voiced"));
    }

    void cleanup() { m_rig.reset(); }

    void theCurveIsDrawnWithGapsUntilNoneIsChosen() {
        m_rig->workspace.layers().notes.setVisible(false);
        QVERIFY(isDrawnAt(1, 60) && isDrawnAt(3, 67));
        for (const double pitch : {60.0, 63.5, 67.0})
            QVERIFY(!isDrawnAt(2, pitch));
        QTest::keyClick(m_rig->control<QComboBox>("Tracker"), Qt::Key_Up);
        QVERIFY(!isDrawnAt(1, 60));
    }

    void soloNotesFollowTheVoicingSliderAndGiveWayAgain() {
        const Notes fromModel = m_rig->notes();
        clickSolo();
        QTRY_VERIFY(m_rig->notes().size() == 2 && m_rig->notes() != fromModel);
        QVERIFY(!m_rig->control<QSlider>("Onset threshold")->isEnabled());

        m_rig->willAnswer({"Export…", QString::fromStdString(m_scratch / "solo.csv")});
        click(m_rig->control("Export Notes…"));
        QCOMPARE(readNotes(m_scratch / "solo.csv").at(1).pitch, 67.0);

        const double before = m_rig->notes()[0].duration();
        QTest::keyClick(m_rig->control<QSlider>("Voicing threshold"), Qt::Key_Home);
        QTRY_VERIFY(m_rig->notes()[0].duration() > before);
        clickSolo();
        QTRY_COMPARE(m_rig->notes(), fromModel);
    }

    void theCurveExports() {
        m_rig->willAnswer({QString::fromStdString(m_scratch / "out")});
        m_rig->press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        const F0Track saved = readF0Table(m_scratch / "out.f0.csv");
        QCOMPARE(saved.size(), curve().size());
        QVERIFY(std::ranges::equal(saved, curve(), {}, &F0Point::voiced, &F0Point::voiced));
    }
};

QTEST_MAIN(CurveWindowTest)
#include "curve_window_test.moc"
