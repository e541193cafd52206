#include "workbench_rig.h"

#include "data_table.h"

#include "formats/note_files.h"

using namespace pitchlens;
using namespace pitchlens::test;

#define EVENTUALLY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, 150'000)

/// Does a step, and ends the test if it failed.
#define STEP(call)                                                                                           \
    call;                                                                                                    \
    if (QTest::currentTestFailed())                                                                          \
    return

/// A researcher's first hour in the real window, with the real models and the real command line.
class WholeExperimentTest : public QObject {
    Q_OBJECT

    Scratch m_home;
    std::optional<WorkbenchRig> m_rig;
    QString m_evaluatedF1;

    void use(const QString& button) {
        EVENTUALLY(m_rig->control(button) && m_rig->control(button)->isEnabled());
        QCoreApplication::processEvents(); // so that it lies in its place
        click(m_rig->control(button));
    }

    static void replaceText(QWidget* field, const QString& text) {
        QVERIFY(field);
        QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(field, text);
    }

    static void clickRow(const QAbstractItemView* view, int row) {
        click(view->viewport(), view->visualRect(view->model()->index(row, 0)).center());
    }

    void generateData() {
        m_rig->press(Qt::Key_2, Qt::ControlModifier);
        QTimer user;
        connect(&user, &QTimer::timeout, [&] {
            auto* minutes = m_rig->control<QSpinBox>("Minutes");
            if (!minutes)
                return;
            user.stop();
            replaceText(minutes, "3");
            if (auto* fonts = m_rig->control("Also play the installed SoundFonts"); fonts->isChecked())
                QTest::keyClick(fonts, Qt::Key_Space);
            QTest::keyClick(minutes, Qt::Key_Return);
        });
        user.start(5);
        STEP(use("Generate a Dataset…"));
        EVENTUALLY(m_rig->says("15 tracks"));
    }

    void trainAndInstall() {
        STEP(use("Train…"));
        EVENTUALLY(m_rig->control("Start") && m_rig->control("Start")->isEnabled());
        EVENTUALLY(m_rig->control("Train on synthetic") && m_rig->control("Train on synthetic")->isChecked());
        replaceText(m_rig->control<QLineEdit>("Name"), "mine");
        replaceText(m_rig->control<QLineEdit>("threads"), "1");
        STEP(use("Start"));
        EVENTUALLY(m_rig->control("Train Further…"));
        STEP(use("Use in Transcribe"));
        EVENTUALLY(m_rig->workspace.isVisible());
    }

    void evaluateAndOpenTheBestTrack() {
        m_rig->press(Qt::Key_2, Qt::ControlModifier);
        STEP(use("Evaluate…"));
        const auto* models = m_rig->control<QListWidget>("Models");
        QVERIFY(models);
        for (int row = 0; row < models->count(); ++row)
            if ((models->item(row)->text() == "mine") != (models->item(row)->checkState() == Qt::Checked))
                clickRow(models, row);
        STEP(use("Evaluate"));
        EVENTUALLY(m_rig->control<DataTable>("Scores by track"));

        const auto* tracks = m_rig->control<DataTable>("Scores by track");
        QCOMPARE(tracks->model()->rowCount(), 15);
        const QHeaderView* titles = tracks->horizontalHeader();
        for (int turn = 0; turn < 2; ++turn) { // by note F1, upwards and then downwards
            QTest::qWait(QApplication::doubleClickInterval());
            click(titles->viewport(),
                  QPoint(titles->sectionViewportPosition(1) + titles->sectionSize(1) / 2, 8));
        }
        tracks->verticalScrollBar()->triggerAction(QScrollBar::SliderToMinimum);
        m_evaluatedF1 = tracks->model()->index(0, 1).data().toString();
        QVERIFY2(m_evaluatedF1.toDouble() > 0, "the model has learnt nothing");
        clickRow(tracks, 0);
        STEP(use("Open in Transcribe"));
    }

    void compareAndExport() {
        EVENTUALLY(m_rig->workspace.transcriber().state() == Transcriber::State::Complete);
        QCOMPARE(m_rig->control<QComboBox>("Model")->currentText(), "mine");
        QTRY_VERIFY(m_rig->says("Whole recording"));
        QTRY_COMPARE(noteF1(), m_evaluatedF1 + " %");

        m_rig->willAnswer({"Export…", QString::fromStdString(m_home / "mine.mid")});
        STEP(use("Export Notes…"));
        QCOMPARE(readNotes(m_home / "mine.mid").size(), m_rig->notes().size());
    }

    QString noteF1() const {
        for (const QLabel* label : m_rig->workspace.findChildren<QLabel*>())
            if (label->accessibleName() == "Note F1")
                return label->text();
        return {};
    }

private Q_SLOTS:
    void fromNothingToATranscriptionByOnesOwnModel() {
        m_home.useAsHome();
        m_rig.emplace(installedModels());
        STEP(generateData());
        STEP(trainAndInstall());
        STEP(evaluateAndOpenTheBestTrack());
        STEP(compareAndExport());
    }

    void cleanup() { m_rig.reset(); }
};

QTEST_MAIN(WholeExperimentTest)
#include "whole_experiment_test.moc"
