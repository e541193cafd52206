#include "workbench_rig.h"

#include "data_table.h"
#include "datasets/dataset_list.h"
#include "plots/plot.h"
#include "training/curves_view.h"
#include "training/launch_form.h"
#include "training/run_control.h"
#include "training/run_list.h"

#include "support/files.h"
#include "support/locations.h"

#include <fmt/format.h>

using namespace pitchlens;
using namespace pitchlens::test;
namespace fs = std::filesystem;

#define EVENTUALLY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, 60'000)

namespace {

QString textOf(const fs::path& file) {
    return QString::fromStdString(readFile(file, 1 << 24));
}

std::string metricLines(int first, int last) {
    std::string lines;
    for (int step = first; step <= last; ++step)
        lines += fmt::format(R"({{"step":{},"steps_per_second":2,"train":{{"loss":{}}}}})"
                             "\n",
                             step, 1 + step % 7);
    return lines;
}

void append(const fs::path& file, const std::string& text) {
    OpenFile(file, OpenFile::Mode::Append).append(std::as_bytes(std::span(text)));
}

/// What a run leaves whose process was killed.
fs::path fakeRun(const fs::path& folder, double rate, int steps) {
    RunWriter writer({folder}, {.recipe = "harmonic", .settings = {{"rate", rate}, {"steps", 1000}}}, {});
    writer.setStatus({RunState::Running});
    writer.log("<b>plain</b>");
    append(RunFolder{folder}.metricsFile(), metricLines(1, steps));
    return folder;
}

struct TrainingRig : WorkbenchRig {
    TrainingRig() { press(Qt::Key_3, Qt::ControlModifier); }

    bool offers(const QString& button) const { return control(button) && control(button)->isEnabled(); }

    void use(const QString& button) {
        EVENTUALLY(offers(button));
        QCoreApplication::processEvents(); // its place is settled
        click(control(button));
    }

    void type(const QString& field, const QString& text) {
        EVENTUALLY(control<QLineEdit>(field));
        QTest::keyClick(control<QLineEdit>(field), Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(control<QLineEdit>(field), text);
    }

    void startRun(const QString& name, int steps) {
        press(Qt::Key_N, Qt::ControlModifier);
        EVENTUALLY(offers("Start"));
        type("Name", name);
        type("steps", QString::number(steps));
        type("log_every", "2");
        type("threads", "1");
        use("Start");
        EVENTUALLY(!control("Start"));
    }

    RunList& list() const { return *window.findChild<RunList*>(); }

    RunSummary run(const QString& name) const {
        const auto found = std::ranges::find(list().runs(), name, &RunSummary::name);
        return found == list().runs().end() ? RunSummary() : *found;
    }

    void choose(const QString& name, Qt::KeyboardModifiers keys = {}) {
        EVENTUALLY(!run(name).name.isEmpty());
        const QRect row = list().visualItemRect(list().findItems(name, Qt::MatchExactly).first());
        QTest::mouseClick(list().viewport(), Qt::LeftButton, keys, row.center());
    }

    bool showTab(const QString& name) const {
        const auto* tabs = control<QTabBar>("");
        for (int tab = 0; tabs && tab < tabs->count(); ++tab)
            if (tabs->isTabVisible(tab) && tabs->tabText(tab) == name)
                return click(tabs, tabs->tabRect(tab).center()), true;
        return false;
    }

    Series series(const QString& plot, const QString& name) const {
        for (const Series& series :
             control<Plot>(plot) ? control<Plot>(plot)->figure().series : QList<Series>())
            if (series.name == name)
                return series;
        return {};
    }
};

} // namespace

class TrainingWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        m_shared.useAsHome();
        QCOMPARE(runCli({"synth", "-o", m_data, "--clips", "20", "--seconds", "3", "--no-soundfonts"}).status,
                 0);
    }

    void init() {
        m_home.emplace().useAsHome();
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, m_home->path().c_str());
        DatasetList().add(QString::fromStdString(m_data));
    }

    void cleanup() {
        for (const RunSummary& run : surveyRuns())
            stopRun(run);
        EVENTUALLY(std::ranges::none_of(surveyRuns(), &RunSummary::isActive));
    }

    void smoothingIsAWeightedMeanOfThePast() {
        QCOMPARE(smoothed({4, 1, 8}, 0.5), (QList<double>{4, 2, 38.0 / 7}));
        QCOMPARE(smoothed({4, 1, 8}, 0), (QList<double>{4, 1, 8}));
    }

    void metricsAreReadInWholeLinesAndAgainAfterARewind() {
        const fs::path file = *m_home / "metrics.jsonl";
        MetricsLog log;
        const auto steps = [&] {
            while (log.readMore(file)) {
            }
            return log.curves().at({MetricKind::Loss, "loss"}).steps;
        };
        writeFile(file,
                  metricLines(1, 2) + "junk\n[1]\n{\"step\":9,\"train\":{\"loss\":null}}\n{\"step\":3,\"tra");
        QCOMPARE(steps(), (QList<double>{1, 2}));
        append(file, "in\":{\"loss\":1}}\n");
        QCOMPARE(steps(), (QList<double>{1, 2, 3}));
        writeFile(file, metricLines(1, 1) + metricLines(5, 10));
        QCOMPARE(steps(), (QList<double>{1, 5, 6, 7, 8, 9, 10}));
    }

    void theFormRefusesWhatCannotRun() {
        TrainingRig rig;
        QVERIFY(rig.says("Train a model of your own"));
        rig.use("New Run");
        EVENTUALLY(rig.says("to train on,"));
        rig.type("rate", "0,5");
        QVERIFY(rig.says("must be a number from 0 to 10, not '0,5'") && !rig.offers("Start"));
        rig.type("rate", "0.5");
        rig.use("Copy Command");
        QVERIFY(
            QApplication::clipboard()->text().startsWith(QString("pitchlens-cli train harmonic --preset tiny "
                                                                 "--data '%1' --set rate=0.5 --device ")
                                                             .arg(m_data.c_str())));
        writeFile(userDataFolder() / "runs/mine/notes.txt", "kept");
        rig.type("Name", "mine");
        QVERIFY(rig.says("is taken") && !rig.offers("Start"));
        rig.use("Train on my clips");
        QVERIFY(rig.says("Tick a dataset"));
    }

    void aRunIsTrainedClonedAndUsed() {
        TrainingRig rig;
        rig.startRun("first", 6);
        EVENTUALLY(rig.run("first").stage == Stage::Finished);
        QTRY_COMPARE(rig.series("Training loss", "first").x, (QList<double>{2, 4, 6}));
        QCOMPARE(rig.series("Validation note_f1", "first").x, QList<double>{6});

        rig.use("Clone…");
        EVENTUALLY(rig.offers("Start") && rig.control<QLineEdit>("steps")); // new fields show a moment later
        QCOMPARE(rig.control<QLineEdit>("steps")->text(), "6");
        rig.use("Start");
        EVENTUALLY(rig.run("first-1").stage == Stage::Finished);
        QCOMPARE(textOf(rig.run("first-1").folder().configFile()),
                 textOf(rig.run("first").folder().configFile()));

        rig.willAnswer({"Train"});
        rig.use("Train Further…");
        EVENTUALLY(rig.run("first-1").stage == Stage::Finished && rig.run("first-1").step == 12);
        rig.use("Use in Transcribe");
        EVENTUALLY(rig.workspace.isVisible());
        QVERIFY(installedModels().load("first-1"));
    }

    void theQueueOutlivesTheWindow() {
        {
            TrainingRig rig;
            rig.startRun("long", 1'000'000);
            rig.startRun("next", 4);
            EVENTUALLY(rig.run("next").stage == Stage::Queued && rig.run("long").step > 0);
        }
        stopRun(surveyRuns().back());
        EVENTUALLY(surveyRuns().front().stage == Stage::Finished);

        TrainingRig rig;
        rig.choose("long");
        const RunSummary stopped = rig.run("long");
        QCOMPARE(stopped.stage, Stage::Stopped);
        rig.use("Resume");
        EVENTUALLY(rig.run("long").step > stopped.step);
        QVERIFY(rig.says("steps a second") && rig.says(" left"));
        rig.startRun("urgent", 2);
        rig.use("Start Now");
        EVENTUALLY(rig.run("urgent").stage == Stage::Finished);
        rig.choose("long");
        rig.use("Stop");
        EVENTUALLY(rig.run("long").stage == Stage::Stopped);
    }

    void aRunThatCannotBeginSaysWhy() {
        TrainingRig rig;
        startLaunch(
            {*m_home / "run", {"train", "harmonic", "--data", *m_home / "gone", "--run", *m_home / "run"}},
            cliProgram());
        EVENTUALLY(rig.run("run").stage == Stage::Failed);
        QVERIFY(rig.says("/gone: "));
    }

    void runsFromElsewhereAreFollowedAndOverlaid() {
        TrainingRig rig;
        const fs::path longer = fakeRun(*m_home / "longer", 0.1, 500);
        rig.open(longer);
        EVENTUALLY(rig.says("the process was killed"));
        append(RunFolder{longer}.metricsFile(), metricLines(501, 5000));
        EVENTUALLY(rig.series("Training loss", "longer").x.size() == 5000);
        rig.open(fakeRun(*m_home / "shorter", 0.2, 50));
        EVENTUALLY(rig.series("Training loss", "shorter").x.size() == 50);
        rig.choose("longer", Qt::ControlModifier);
        QVERIFY(rig.says("They differ in rate (0.2 | 0.1)"));

        EVENTUALLY(!rig.series("Training loss", "longer").x.empty());
        const QList<double> before = rig.series("Training loss", "shorter").y;
        QTest::keyClick(rig.control<QSlider>("Smoothing"), Qt::Key_End);
        rig.use("Logarithmic losses");
        EVENTUALLY(rig.control<Plot>("Training loss")->figure().y.logarithmic);
        QVERIFY(rig.series("Training loss", "shorter").y != before);
        QCOMPARE(rig.series("Training loss", "longer").y.first(50), rig.series("Training loss", "shorter").y);

        rig.choose("longer");
        rig.use("Remove from List");
        EVENTUALLY(rig.list().count() == 1);
        QVERIFY(RunFolder{longer}.config());
    }

    void showsTheLogAndLoggedMedia() {
        const RunFolder run{fakeRun(*m_home / "run", 0.1, 5)};
        writeFile(run.mediaFolder(5) / "sample.wav", "");
        QVERIFY(QImage(30, 20, QImage::Format_Mono).save((run.mediaFolder(5) / "mask.png").c_str()));
        TrainingRig rig;
        rig.open(run.path);
        EVENTUALLY(rig.showTab("Audio and Images"));
        EVENTUALLY(rig.says("mask.png") && rig.offers("Listen in Transcribe"));
        QVERIFY(rig.showTab("Log"));
        QVERIFY(rig.control<QPlainTextEdit>("Log")->toPlainText().endsWith("<b>plain</b>"));
    }

    void aPlotIsExportedInEachFormat() {
        TrainingRig rig;
        rig.open(fakeRun(*m_home / "<a> & b", 0.1, 3));
        EVENTUALLY(rig.control<Plot>("Training loss"));
        const auto save = [&](const QStringList& answers) {
            rig.exportPlot(rig.control<Plot>("Training loss"), answers);
        };
        const QString stem = QString::fromStdString(*m_home / "loss");
        for (const char* ending : {"", ".svg", ".PDF", ".csv"}) {
            save({stem + ending});
            EVENTUALLY(QFile::exists(stem + (*ending ? ending : ".png")));
        }
        QCOMPARE(QImage(stem + ".png").size(), QSize(1920, 1200));
        QVERIFY(textOf(*m_home / "loss.svg").contains(">&lt;a&gt; &amp; b</text>"));
        QVERIFY(textOf(*m_home / "loss.PDF").startsWith("%PDF"));
        QVERIFY(textOf(*m_home / "loss.csv").startsWith("series,Step,loss\n\"<a> & b, unsmoothed\",1,2\n"));

        writeFile(*m_home / "loss.csv", "mine");
        save({stem + ".csv", "Cancel", "Cancel"});
        QCOMPARE(textOf(*m_home / "loss.csv"), "mine");
    }

    void anExperimentFillsItsTable() {
        writeFile(*m_home / "trial.yaml", R"(
version: 1
inputs: {clips: some clips}
steps:
  model:
    train: {recipe: harmonic, preset: tiny, data: $clips, set: {steps: 2}}
  score:
    evaluate: {dataset: $clips, model: $model}
)");
        TrainingRig rig;
        rig.open(*m_home / "trial.yaml");
        QVERIFY(rig.says("Fill in the input 'clips'"));
        rig.type("clips", m_data.c_str());
        rig.use("Start");
        EVENTUALLY(rig.control<DataTable>("Results"));
        const QAbstractItemModel& table = *rig.control<DataTable>("Results")->model();
        QCOMPARE(table.index(0, 1).data(), "0/1");
        EVENTUALLY(rig.run("trial-1").stage == Stage::Finished);
        QCOMPARE(table.index(0, 1).data(), "1/1");
        rig.choose("model (seed=0)");
        EVENTUALLY(rig.series("Training loss", "model (seed=0)").x.size() == 1);
    }

private:
    Scratch m_shared;
    const fs::path m_data = m_shared / "my clips";
    std::optional<Scratch> m_home;
};

QTEST_MAIN(TrainingWindowTest)
#include "training_window_test.moc"
