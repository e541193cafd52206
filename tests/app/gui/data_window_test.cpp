#include "workbench_rig.h"

#include "data_table.h"
#include "datasets/dataset_list.h"
#include "datasets/track_preview.h"
#include "path_text.h"
#include "plots/plot.h"
#include "preferences.h"

#include "audio/audio_writer.h"
#include "support/files.h"
#include "support/locations.h"

using namespace pitchlens;
using namespace pitchlens::test;
namespace fs = std::filesystem;

namespace {

constexpr int rate = 8000;
constexpr int patience = 20'000; // ms, for synthesis on a busy machine

/// Notes that the stand-in model hears.
const Notes tune{{0.2, 0.8, 60}, {1.2, 1.6, 64}, {2, 2.6, 67}, {3, 3.6, 70}};

/// The cells of a column, from the top of the screen.
QStringList columnOf(const DataTable* table, int column) {
    QStringList cells;
    for (int row = 0; table && row < table->model()->rowCount(); ++row)
        cells << table->model()->index(row, column).data().toString();
    return cells;
}

QPoint middleOf(const QAbstractItemView* view, int row, int column = 0) {
    return view->visualRect(view->model()->index(row, column)).center();
}

F0Track steadyCurve(double pitch) {
    F0Track curve;
    for (int frame = 0; frame < 100; ++frame)
        curve.push_back({frame * 0.01, hzFromPitch(pitch), 1, true});
    return curve;
}

} // namespace

/// The Datasets and Evaluation workspaces.
class DataWindowTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Scratch> m_scratch;
    std::unique_ptr<WorkbenchRig> m_rig;
    fs::path m_set;

    DataTable* table(const QString& name) const { return m_rig->control<DataTable>(name); }
    const Figure& figure(const QString& title) const { return m_rig->control<Plot>(title)->figure(); }

    void addTrack(const std::string& name, const Notes& labels) const {
        writeAudio(m_set / (name + ".wav"), renderTones(tune, rate, 4), rate);
        if (!labels.empty())
            writeNoteTable(m_set / (name + ".notes.csv"), labels);
    }

    void pressButton(const QString& name) const {
        QTRY_VERIFY2(m_rig->control(name) && m_rig->control(name)->isEnabled(), qPrintable(name));
        QCoreApplication::processEvents(); // so that it lies in its place
        click(m_rig->control(name));
    }

    void pressAndAnswer(const QString& button, const QStringList& answers) const {
        m_rig->willAnswer(answers);
        pressButton(button);
        QCOMPARE(m_rig->answers, QStringList());
    }

    /// `fillIn` runs once the button's dialog is open, and must close it.
    void pressAndFillIn(const QString& button, const std::function<void()>& fillIn) const {
        QTimer watch;
        connect(&watch, &QTimer::timeout, [&] {
            if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
                watch.stop();
                fillIn();
                if (QTest::currentTestFailed())
                    dialog->reject();
            }
        });
        watch.start(5);
        pressButton(button);
        QVERIFY(!watch.isActive());
    }

    void showTab(int index) const {
        const auto* tabs = m_rig->control<QTabWidget>({})->tabBar();
        click(tabs, tabs->tabRect(index).center());
    }

    void exportItem(int place, const fs::path& file) const {
        pressButton("Export…");
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        m_rig->willAnswer({pathText(file)});
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions()[place]).center());
        QTRY_VERIFY(m_rig->says("Exported to " + pathText(file)));
    }

private Q_SLOTS:
    void initTestCase() {
        m_scratch = std::make_unique<Scratch>();
        m_scratch->useAsHome();
    }

    void init() {
        Preferences().clear();
        m_set = *m_scratch / QTest::currentTestFunction() / "<b>my set";
        m_rig = std::make_unique<WorkbenchRig>();
    }

    void cleanup() { m_rig.reset(); }

    void someoneWithoutDataGeneratesSome() {
        m_rig->press(Qt::Key_4, Qt::ControlModifier);
        pressButton("Go to Datasets");
        pressAndFillIn("Generate a Dataset…", [this] {
            auto* minutes = m_rig->control<QSpinBox>("Minutes");
            minutes->selectAll();
            QTest::keyClicks(minutes, "1");
            if (auto* fonts = m_rig->control("Also play the installed SoundFonts"); fonts->isChecked())
                QTest::keyClick(fonts, Qt::Key_Space);
            QTest::keyClick(minutes, Qt::Key_Return);
        });
        QTRY_VERIFY_WITH_TIMEOUT(m_rig->says("5 tracks, 1.0 min"), patience);
        QVERIFY(m_rig->says("synthesised"));
        QCOMPARE(openDataset(userDataFolder() / "datasets/synthetic").tracks.size(), 5);
    }

    void aFolderShowsItsTracksAndTheirProblems() {
        addTrack("clean", tune);
        addTrack("<i>twice", {tune[0], tune[0], tune[1]});
        addTrack("Op. 5: bare", {});
        writeNoteTable(m_set / "lost.notes.csv", tune);
        m_rig->press(Qt::Key_2, Qt::ControlModifier);
        pressAndAnswer("Add a Folder…", {pathText(m_set)});
        QTRY_VERIFY(m_rig->control("3 problems"));
        QTRY_VERIFY(m_rig->says("plain folder") && m_rig->says("3 tracks, 12 s"));
        const DataTable* tracks = table("Tracks");
        QCOMPARE(columnOf(tracks, 0), (QStringList{"<i>twice", "Op. 5: bare", "clean", "lost.notes.csv"}));
        QCOMPARE(columnOf(tracks, 4), (QStringList{"doubled", "missing", "", "missing"}));
        QVERIFY(m_rig->says("<i>twice.wav: its labels have 1 doubled note"));
        QCOMPARE(figure("Pitch").series[0].y[0], 100 * 1.8 / 3.8);
        QCOMPARE(figure("Polyphony").series[0].y[1], 100 * 0.6 / 3.2);

        QTest::keyClicks(m_rig->control<QLineEdit>("Search"), "CLE");
        QCOMPARE(columnOf(tracks, 0), QStringList{"clean"});
        click(tracks->viewport(), middleOf(tracks, 0));
        QTRY_COMPARE(m_rig->window.findChild<TrackPreview*>()->notes().size(), 4);

        pressButton("Open in Transcribe");
        QTRY_VERIFY(m_rig->says("clean.wav"));
        QTRY_VERIFY(m_rig->control<QComboBox>("With"));
        QTRY_COMPARE(m_rig->control<QComboBox>("With")->currentText(), "The dataset's labels");
    }

    void theListIsRememberedAndRemovalKeepsTheFiles() {
        addTrack("a", tune);
        m_rig->open(m_set);
        m_rig->open(m_set / "");
        m_rig = std::make_unique<WorkbenchRig>();
        m_rig->press(Qt::Key_2, Qt::ControlModifier);
        QTRY_COMPARE(columnOf(table("Tracks"), 3), QStringList{"4"});

        fs::rename(m_set, m_set.parent_path() / "moved");
        m_rig->press(Qt::Key_F5);
        QTRY_VERIFY(m_rig->says("no such folder"));
        fs::rename(m_set.parent_path() / "moved", m_set);
        pressButton("Remove");
        QVERIFY(m_rig->says("Gather recordings"));
        QVERIFY(DatasetList().entries().empty() && fs::exists(m_set / "a.wav"));
    }

    void unclearColumnsAreSettledInTheWindow() {
        addTrack("take", {});
        writeFile(m_set / "take.csv", "0.2,60,61\n1.2,64,62\n");
        m_rig->open(m_set);
        QTRY_VERIFY(m_rig->says("do not say what their columns hold"));
        pressAndFillIn("Reading Options…", [this] {
            QVERIFY(m_rig->says("1.2"));
            QTest::keyClicks(m_rig->control<QComboBox>("Column 1"), "S");
            click(m_rig->control("Apply"));
            QVERIFY(m_rig->says("The columns must include"));
            QTest::keyClicks(m_rig->control<QComboBox>("Column 2"), "M");
            QTest::keyClicks(m_rig->control<QComboBox>("Column 3"), "E");
            QTest::keyClick(m_rig->control("Apply"), Qt::Key_Space);
        });
        QTRY_COMPARE(columnOf(table("Tracks"), 3), QStringList{"2"});
        QCOMPARE(DatasetList().entries().at(0).columns, "onset,pitch,offset");
    }

    void labellingCanBeStoppedAndContinuedAndSaysWhoseNotesTheyAre() {
        addTrack("a", {});
        addTrack("b", {});
        m_rig->open(m_set);
        QTRY_VERIFY(m_rig->says("2 tracks, 8 s") && m_rig->says("have no labels"));
        QVERIFY(!m_rig->control("Train…")->isEnabled());
        m_rig->puppets->chunksAllowed = 0;
        pressAndAnswer("Label with a Model…", {"Label"});
        QTRY_VERIFY(m_rig->puppets->chunksStarted > 0);
        pressButton("Cancel");
        QVERIFY(m_rig->says("Stopped."));
        m_rig->puppets->chunksAllowed = INT_MAX;

        pressAndAnswer("Label with a Model…", {"Label"});
        QTRY_VERIFY(m_rig->says("model-labelled: its notes are the estimates of “four-keys”"));
        QTRY_COMPARE(columnOf(table("Tracks"), 3), (QStringList{"4", "4"}));
        QCOMPARE(DatasetList().entries().at(1).name(), "<b>my set-labelled");

        pressButton("Evaluate…");
        pressButton("Evaluate");
        QTRY_VERIFY(m_rig->says("these scores measure agreement with “four-keys”"));
    }

    void aModelIsComparedWithEstimates() {
        const Notes other{tune[0], tune[1], tune[2], {3, 3.6, 82}};
        const fs::path theirs = m_set.parent_path() / "theirs";
        addTrack("a", tune);
        addTrack("b", other);
        for (const char* name : {"a.notes.csv", "b.notes.csv"})
            writeNoteTable(theirs / name, {tune[0]});
        m_rig->open(m_set);
        pressButton("Evaluate…");
        pressAndAnswer("Add a folder of estimates…", {pathText(theirs)});
        m_rig->press(Qt::Key_Return, Qt::ControlModifier);
        QTRY_VERIFY(table("Overall scores"));
        const QStringList noteF1 = columnOf(table("Overall scores"), 1);
        QCOMPARE(noteF1.mid(1), (QStringList{"40.0 [40.0, 40.0]", "−47.5 [−60.0, −35.0]"}));
        QCOMPARE(noteF1[0], "87.5 [75.0, 100.0]");

        const DataTable* tracks = table("Scores by track");
        const QHeaderView* titles = tracks->horizontalHeader();
        click(titles->viewport(), QPoint(titles->sectionViewportPosition(1) + titles->sectionSize(1) / 2, 8));
        QCOMPARE(columnOf(tracks, 1), (QStringList{"75.0", "100.0"}));

        exportItem(1, *m_scratch / "scores.tex");
        QVERIFY(readFile(*m_scratch / "scores.tex", 9999).find("four-keys & 87.5") != std::string::npos);
        exportItem(3, *m_scratch / "tracks.csv");
        QVERIFY(readFile(*m_scratch / "tracks.csv", 9999).find("\nb,75.0000,40.0000,-35.0000,") !=
                std::string::npos);
        pressButton("Copy Command");
        QCOMPARE(QGuiApplication::clipboard()->text(),
                 QString("pitchlens-cli evaluate '%1' --model four-keys --estimates %2")
                     .arg(pathText(m_set), pathText(theirs)));

        showTab(1);
        QCOMPARE(figure("Note precision and recall").series.size(), 2);
        QCOMPARE(figure("Frame F1").marks, QList{0.35});
        showTab(2);
        QCOMPARE(figure("Errors by kind").series[0].y, (QList{12.5, 0.0, 0.0, 0.0}));
        QCOMPARE(figure("Errors by kind").series[1].y, (QList{0.0, 75.0, 0.0, 0.0}));
        QTest::keyClick(m_rig->control<QComboBox>("Kind of error"), Qt::Key_Down);
        QCOMPARE(figure("Octave errors by pitch").series[0].y.at(82 - 60), 1);

        showTab(0);
        click(tracks->viewport(), middleOf(tracks, 0));
        m_rig->press(Qt::Key_Return);
        QTRY_VERIFY(m_rig->says("b.wav"));
    }

    void pitchCurvesGetTheirOwnAnalysis() {
        const fs::path theirs = m_set.parent_path() / "theirs";
        for (const auto& [name, pitch] : {std::pair<std::string, double>("a", 60.2), {"b", 72}}) {
            addTrack(name, {});
            writeF0Table(m_set / (name + ".f0.csv"), steadyCurve(60));
            writeF0Table(theirs / (name + ".f0.csv"), steadyCurve(pitch));
        }
        m_rig->open(m_set);
        pressButton("Evaluate…");
        pressButton("Evaluate");
        QTRY_VERIFY(m_rig->says("has no note labels to compare four-keys with"));

        auto* models = m_rig->control<QListWidget>("Models");
        click(models->viewport(), middleOf(models, 0));
        QVERIFY(!m_rig->control("Evaluate")->isEnabled());
        pressAndAnswer("Add a folder of estimates…", {pathText(theirs)});
        pressButton("Evaluate");
        QTRY_COMPARE(columnOf(table("Scores by track"), 1), (QStringList{"100.0", "0.0"}));
        showTab(3);
        const Series& cents = figure("Error in cents").series.at(0);
        QCOMPARE(cents.y.at(cents.x.indexOf(20)), 50);
        QCOMPARE(figure("Pitch errors").series.at(0).y, (QList{50.0, 0.0}));
    }
};

QTEST_MAIN(DataWindowTest)
#include "data_window_test.moc"
