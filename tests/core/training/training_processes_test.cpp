#include "toy_recipes.h"

#include "training/process_group.h"

#include <QProcess>
#include <QStandardPaths>
#include <QTest>

#include <csignal>
#include <iostream>

#include <sys/resource.h>

// This program is also the trainer that it tests: `--train DATA RUN RECIPE SETTINGS FAULT`.

using namespace pitchlens;
using namespace pitchlens::test;
using nlohmann::json;
namespace fs = std::filesystem;

namespace {

std::stop_source interruption;

/// `fault` may have a `step`, at which the last process raises a `signal` or else can write only `room` bytes
/// of any file.
int trainAsChild(TrainingRequest request, const std::string& recipe, const json& fault) try {
    std::signal(SIGTERM, [](int) { interruption.request_stop(); });
    std::signal(SIGXFSZ, SIG_IGN);
    const auto strike = [&fault](const Step& step, torch::Tensor&) {
        const ProcessGroup& group = ProcessGroup::world();
        if (step.number != fault.value("step", 0) || group.rank() != group.size() - 1)
            return;
        if (fault.contains("signal")) {
            std::raise(fault["signal"]);
        } else {
            const rlimit room{fault["room"], fault["room"]};
            setrlimit(RLIMIT_FSIZE, &room);
        }
    };
    request.existing = ExistingRun::Resume;
    train(toyRecipe(recipe, {.onLoss = strike}), request, {interruption.get_token()});
    return 0;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}

} // namespace

class TrainingProcessesTest : public QObject {
    Q_OBJECT

    struct Launch {
        RunFolder folder;
        json settings = {{"checkpoint_seconds", 0}};
        json fault = json::object();
        int processes = 1;
        std::string recipe = "curve";
    };

    RunFolder folder(const std::string& name) const {
        return {m_scratch / QTest::currentTestFunction() / name};
    }

    std::unique_ptr<QProcess> start(const Launch& launch) const {
        QStringList words;
        if (launch.processes > 1) // over shared memory and the loopback interface only
            words = QProcess::splitCommand(
                QString("mpirun -n %1 --allow-run-as-root --oversubscribe --bind-to none --mca pml ob1 "
                        "--mca btl self,vader --mca oob_tcp_if_include lo")
                    .arg(launch.processes));
        words << QCoreApplication::applicationFilePath() << "--train";
        for (const std::string& word : {(m_scratch / "data").string(), launch.folder.path.string(),
                                        launch.recipe, launch.settings.dump(), launch.fault.dump()})
            words << QString::fromStdString(word);
        auto process = std::make_unique<QProcess>();
        const QString program = words.takeFirst();
        process->start(program, words);
        return process;
    }

    /// What it printed if it failed, or else nothing.
    QString failureOf(const Launch& launch) const {
        const auto process = start(launch);
        if (!process->waitForFinished(120'000))
            qFatal("training hangs");
        const bool succeeded = process->exitStatus() == QProcess::NormalExit && process->exitCode() == 0;
        return succeeded ? "" : "failed: " + process->readAllStandardError();
    }

    /// Finishes a broken run, and compares it with an unbroken one.
    void verifyResumes(Launch launch) const {
        launch.fault = json::object();
        const RunFolder broken = launch.folder;
        QCOMPARE(failureOf(launch), "");
        launch.folder = folder("whole");
        QCOMPARE(failureOf(launch), "");
        QVERIFY(endAlike(broken, launch.folder));
        const auto lines = metricsOf(broken, "train");
        QVERIFY(std::ranges::adjacent_find(lines, std::greater_equal(), [](const json& line) {
                    return line["step"].get<int>();
                }) == lines.end());
        for (const fs::path& file : fs::directory_iterator(broken.path))
            QVERIFY(file.extension() != ".partial");
    }

    static std::int64_t savedStep(const RunFolder& folder) {
        return fs::exists(folder.statusFile()) ? folder.status().step : -1;
    }

    static bool hasMpi() {
#ifdef PITCHLENS_MPI
        return !QStandardPaths::findExecutable("mpirun").isEmpty();
#else
        return false;
#endif
    }

    Scratch m_scratch;

private Q_SLOTS:
    void initTestCase() { writeToyData(m_scratch / "data"); }

    void aStopSignalSavesItsStep() {
        const Launch launch{.folder = folder("run"), .fault = {{"step", 17}, {"signal", SIGTERM}}};
        QCOMPARE(failureOf(launch), "");
        QCOMPARE(launch.folder.status().state, RunState::Stopped);
        QCOMPARE(launch.folder.status().step, 17);
        verifyResumes(launch);
    }

    void aKillDropsTheMetricsAfterTheCheckpoint() {
        const Launch launch{folder("run"), {{"log_every", 1}}, {{"step", 27}, {"signal", SIGKILL}}};
        QVERIFY(!failureOf(launch).isEmpty());
        QCOMPARE(launch.folder.status().state, RunState::Crashed);
        QCOMPARE(launch.folder.status().step, 20);
        QCOMPARE(metricsOf(launch.folder, "train").size(), 26U);
        verifyResumes(launch);
    }

    void killsAmidWritingLeaveAWholeCheckpoint() {
        // Nearly all of this run's time goes into writing files.
        const Launch launch{folder("run"), {{"steps", 200}, {"log_every", 1}, {"checkpoint_seconds", 0}}};
        for (int kill = 0; kill < 4; ++kill) {
            const std::int64_t wanted = std::min<std::int64_t>(savedStep(launch.folder) + 3, 200);
            const auto process = start(launch);
            QVERIFY(QTest::qWaitFor([&] { return savedStep(launch.folder) >= wanted; }, 60'000));
            process->kill();
            process->waitForFinished();
        }
        verifyResumes(launch);
    }

    void aFullDiskLeavesAWholeCheckpoint_data() {
        QTest::addColumn<int>("room");
        QTest::addColumn<QString>("file");
        QTest::newRow("within a checkpoint") << 3000 << "checkpoint.safetensors";
        QTest::newRow("within the metrics") << 600 << "metrics.jsonl";
    }

    void aFullDiskLeavesAWholeCheckpoint() {
        QFETCH(int, room);
        QFETCH(QString, file);
        const Launch launch{.folder = folder(QTest::currentDataTag()),
                            .fault = {{"step", 12}, {"room", room}}};
        const QString failure = failureOf(launch);
        QVERIFY2(failure.contains(file + ": cannot be written"), qPrintable(failure));
        QCOMPARE(launch.folder.status().state, RunState::Failed);
        QCOMPARE(launch.folder.status().step, 10);
        verifyResumes(launch);
    }

    void aLoneProcessLocksItsFolderAndHasNoSocket() {
        const Launch launch{.folder = folder("run"), .fault = {{"step", 12}, {"signal", SIGSTOP}}};
        const auto first = start(launch);
        QVERIFY(QTest::qWaitFor([&] { return savedStep(launch.folder) == 10; }, 60'000));
        QVERIFY(failureOf(launch).contains("another process is training"));
        QCOMPARE(launch.folder.status().state, RunState::Running);

        QStringList open;
        for (const fs::path& link :
             fs::directory_iterator(fs::path("/proc") / std::to_string(first->processId()) / "fd"))
            open << fs::read_symlink(link).c_str();
        first->kill();
        first->waitForFinished();
        QCOMPARE(open.filter("run.lock").size(), 1);
        QCOMPARE(open.filter("socket:"), QStringList());
    }

    void twoProcessesUpdateAsOne() {
        if (!hasMpi())
            QSKIP("needs MPI");
        for (const std::string recipe : {"curve", "adversarial"}) {
            // Adam would hide a wrong scale of the gradient.
            const json settings = {{"dropout", 0}, {"normalise", false}, {"optimiser", "sgd"}};
            const Launch one{.folder = folder(recipe + "1"), .settings = settings, .recipe = recipe};
            const Launch two{
                .folder = folder(recipe + "2"), .settings = settings, .processes = 2, .recipe = recipe};
            QCOMPARE(failureOf(one) + failureOf(two), "");
            QVERIFY(contentsOf(two.folder.logFile()).find("2 processes") != std::string::npos);
            QVERIFY(differenceOf(one.folder.checkpointFile(), two.folder.checkpointFile()) < 1e-5);
            const json lastOfOne = metricsOf(one.folder, "train").back()["train"];
            const json lastOfTwo = metricsOf(two.folder, "train").back()["train"];
            for (const auto& item : lastOfOne.items())
                QVERIFY(std::abs(item.value().get<double>() - lastOfTwo[item.key()].get<double>()) < 1e-5);
        }
    }

    void oneProcessStopsOrEndsAll() {
        if (!hasMpi())
            QSKIP("needs MPI");
        Launch launch{.folder = folder("run"), .fault = {{"step", 13}, {"signal", SIGTERM}}, .processes = 2};
        QCOMPARE(failureOf(launch), "");
        QCOMPARE(launch.folder.status().state, RunState::Stopped);
        QCOMPARE(launch.folder.status().step, 13);

        launch.fault = {{"step", 27}, {"signal", SIGKILL}};
        QVERIFY(!failureOf(launch).isEmpty());
        QTRY_COMPARE(launch.folder.status().state, RunState::Crashed);
        QCOMPARE(launch.folder.status().step, 25);
        verifyResumes(launch);
    }

    void aFailureOfTheFirstProcessEndsAll() {
        if (!hasMpi())
            QSKIP("needs MPI");
        const Launch launch{
            .folder = folder("run"),
            .settings = {{"optimiser", "sgd"}, {"rate", 10}, {"clip", 0}, {"normalise", false}},
            .processes = 2};
        QCOMPARE(failureOf(launch).count("is not finite"), 1);
        QCOMPARE(launch.folder.status().state, RunState::Failed);
    }
};

int main(int argc, char** argv) {
    if (argc == 7 && std::string_view(argv[1]) == "--train")
        return trainAsChild(toyRequest(argv[2], argv[3], json::parse(argv[5])), argv[4],
                            json::parse(argv[6]));
    const QCoreApplication application(argc, argv);
    TrainingProcessesTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "training_processes_test.moc"
