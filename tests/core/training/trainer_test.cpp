#include "toy_recipes.h"

#include "training/device_check.h"

#include <QTest>

using namespace pitchlens;
using namespace pitchlens::test;
using nlohmann::json;
namespace fs = std::filesystem;

class TrainerTest : public QObject {
    Q_OBJECT

    TrainingRequest request(const std::string& run, const json& settings = json::object()) const {
        return toyRequest(m_scratch / "data", m_scratch / QTest::currentTestFunction() / run, settings);
    }

    static RunFolder trained(const TrainingRequest& request, const std::string& recipe = "curve") {
        train(toyRecipe(recipe), request, {});
        return request.folder;
    }

    static TrainingRequest resuming(TrainingRequest request) {
        request.existing = ExistingRun::Resume;
        return request;
    }

    static QString refusal(const TrainingRequest& request, const ToyHooks& hooks = {}) {
        return errorOf([&] { train(toyRecipe("curve", hooks), request, {}); });
    }

    static double lastError(const RunFolder& folder) {
        return metricsOf(folder, "validation").back()["validation"]["error"];
    }

    Scratch m_scratch;

private Q_SLOTS:
    void initTestCase() { writeToyData(m_scratch / "data"); }

    void learnsInEitherPrecision() {
        json settings = {
            {"steps", 600}, {"batch", 32}, {"dropout", 0}, {"normalise", false}, {"validate_every", 0}};
        const RunFolder exact = trained(request("float32", settings));
        settings["precision"] = "bfloat16";
        const RunFolder mixed = trained(request("bfloat16", settings));
        QVERIFY2(lastError(exact) < 0.03, qPrintable(QString::number(lastError(exact))));
        QVERIFY(lastError(mixed) < 0.03);
        QVERIFY(differenceOf(exact.latestModel(), mixed.latestModel()) > 0);
        QCOMPARE(exact.status().state, RunState::Finished);
    }

    void learnsFromACriticAlone() {
        const json settings = {{"steps", 600}, {"batch", 32},        {"rate", 0.005},      {"beta1", 0.5},
                               {"dropout", 0}, {"normalise", false}, {"validate_every", 0}};
        const RunFolder folder = trained(request("run", settings), "adversarial");
        QVERIFY2(lastError(folder) < 0.2, qPrintable(QString::number(lastError(folder)))); // 0.7 for y = 0
        const json logged = metricsOf(folder, "train").back()["train"];
        QVERIFY(logged.contains("critic_loss") && logged.contains("generator_gradient_norm"));
        QCOMPARE(loadModelFile(folder.latestModel()).tensors.size(), 4U); // without the critic
    }

    void aSeedRepeatsARun() {
        TrainingRequest other = request("other");
        other.config.seed = 1;
        const RunFolder first = trained(request("first"));
        QVERIFY(endAlike(first, trained(request("second"))));
        QVERIFY(!endAlike(first, trained(other)));
    }

    void piecesEndAsAnUnbrokenRun_data() {
        QTest::addColumn<QString>("recipe");
        QTest::addColumn<QString>("optimiser");
        QTest::newRow("adamw") << "curve" << "adamw";
        QTest::newRow("sgd") << "curve" << "sgd";
        QTest::newRow("muon") << "adversarial" << "muon";
        QTest::newRow("adversarial") << "adversarial" << "adam";
    }

    void piecesEndAsAnUnbrokenRun() {
        QFETCH(QString, recipe);
        QFETCH(QString, optimiser);
        const json settings = {{"optimiser", optimiser.toStdString()}};
        const std::string name = QTest::currentDataTag();
        const TrainingRequest pieces = resuming(request(name + "-pieces", settings));

        // Stops come in the middle of validations, the last one too.
        for (const int stopStep : {10, 40}) {
            std::stop_source stop;
            const auto interrupt = [&](const Validation& validation) {
                if (validation.step == stopStep)
                    stop.request_stop();
                validation.job.throwIfStopped();
            };
            const RunStatus status =
                train(toyRecipe(recipe.toStdString(), {.onValidate = interrupt}), pieces, {stop.get_token()});
            QCOMPARE(status.state, RunState::Stopped);
            QCOMPARE(status.step, stopStep);
        }
        const RunFolder whole = trained(request(name, settings), recipe.toStdString());
        QVERIFY(endAlike(trained(pieces, recipe.toStdString()), whole));
        QVERIFY(metricsOf(pieces.folder, "train") == metricsOf(whole, "train"));
    }

    void loadersLeaveTheNetworkItsThreads() {
        TrainingRequest run = request("run", {{"steps", 3}});
        run.config.threads = 8; // which brings two loaders
        int threads = 0;
        const auto count = [&threads](const Step&, torch::Tensor&) { threads = torch::get_num_threads(); };
        train(toyRecipe("curve", {.onLoss = count}), run, {});
        QCOMPARE(threads, 8);
        const RunFolder alone = trained(request("alone", run.config.settings));
        const auto loss = [](const RunFolder& folder) {
            return metricsOf(folder, "train").at(0)["train"]["loss"].get<double>();
        };
        QVERIFY(std::abs(loss(run.folder) - loss(alone)) < 1e-4); // so the batches were the same
    }

    void aTimeLimitEndsAPiece() {
        TrainingRequest limited = request("limited");
        limited.timeLimit = 0.5;
        const auto dawdle = [](const Step& step, torch::Tensor&) {
            QTest::qSleep(step.number == 7 ? 500 : 0);
        };
        QCOMPARE(train(toyRecipe("curve", {.onLoss = dawdle}), limited, {}).state, RunState::OutOfTime);
        QVERIFY(limited.folder.status().step <= 7);
        QVERIFY(endAlike(trained(resuming(request("limited"))), trained(request("whole"))));
    }

    void keepsTheBestModelAndSnapshots() {
        // After step 20 the loss leads away from the curve.
        const auto mislead = [](const Step& step, torch::Tensor& loss) {
            loss = step.number > 20 ? -loss : loss;
        };
        const TrainingRequest run =
            request("run", {{"snapshot_every", 10}, {"schedule", "constant"}, {"rate", 0.01}});
        train(toyRecipe("curve", {.onLoss = mislead}), run, {});
        const auto lines = metricsOf(run.folder, "validation");
        const json best = *std::ranges::min_element(
            lines, {}, [](const json& line) { return line["validation"]["error"].get<double>(); });
        QVERIFY(best["step"] < 40);
        QCOMPARE(differenceOf(run.folder.bestModel(), run.folder.snapshot(best["step"])), 0.0);
        QCOMPARE(differenceOf(run.folder.latestModel(), run.folder.snapshot(40)), 0.0);
    }

    void modelsHoldTheAverageOfTheWeights() {
        const RunFolder plain = trained(request("plain", {{"average", 0}, {"snapshot_every", 1}}));
        const RunFolder averaged = trained(request("averaged", {{"average", 0.5}}));
        const auto weight = [](const fs::path& file) { return loadModelFile(file).tensors.at("0.weight"); };
        torch::Tensor expected = weight(plain.snapshot(0));
        for (int step = 1; step <= 40; ++step)
            expected = weight(plain.snapshot(step)).lerp(expected, std::min(0.5, step / (step + 9.0)));
        QVERIFY(weight(averaged.latestModel()).allclose(expected, 1e-5, 1e-6));
        QVERIFY(lastError(averaged) != lastError(plain));
    }

    void fineTunesFromAModel() {
        const RunFolder base = trained(request("base", {{"width", 5}}));
        TrainingRequest tuned = request("tuned", {{"snapshot_every", 40}});
        tuned.config.init = base.latestModel();
        QVERIFY(refusal(tuned).contains("latest.safetensors: the weights"));
        QVERIFY(!fs::exists(tuned.folder.path));

        tuned.config.settings["width"] =
            startingSettings(toyRecipe("curve"), "", base.latestModel()).integer("width");
        QCOMPARE(differenceOf(trained(tuned).snapshot(0), base.latestModel()), 0.0);

        tuned.folder = base;
        tuned.existing = ExistingRun::Replace;
        QVERIFY(refusal(tuned).contains("would be removed"));
    }

    void resumingAllowsOnlyMoreStepsAndMovedData() {
        const RunFolder folder = trained(request("run"));
        const std::string before = contentsOf(folder.configFile()) + contentsOf(folder.statusFile());
        QVERIFY(refusal(request("run")).contains("--resume"));
        QVERIFY(refusal(resuming(request("run", {{"rate", 0.5}}))).contains("rate '0.02', not '0.5'"));
        QVERIFY(refusal(resuming(request("run", {{"steps", 30}}))).contains("only be raised"));

        TrainingRequest longer = resuming(request("run", {{"steps", 50}}));
        longer.config.data = {m_scratch / "moved"};
        writeToyData(m_scratch / "moved" / "deeper");
        QVERIFY(refusal(longer).contains("other datasets"));
        QCOMPARE(contentsOf(folder.configFile()) + contentsOf(folder.statusFile()), before);

        longer.config.data = {m_scratch / "moved" / "deeper"};
        QCOMPARE(trained(longer).status().step, 50);
        QCOMPARE(metricsOf(folder, "train").size(), 10U);
    }

    void replacesOnlyWhatARunWrote() {
        TrainingRequest run = request("run", {{"snapshot_every", 10}});
        writeFile(trained(run).path / "notes.txt", "mine");
        run.config.settings = {{"steps", 5}};
        run.existing = ExistingRun::Replace;
        QCOMPARE(metricsOf(trained(run), "train").size(), 1U);
        QVERIFY(!fs::exists(run.folder.snapshot(10)) && fs::exists(run.folder.path / "notes.txt"));

        run.folder = request("foreign").folder;
        writeFile(run.folder.logFile(), "mine");
        QVERIFY(refusal(run).contains("not part of a run"));
        writeFile(run.folder.configFile(), R"({"format": "pitchlens-run", "version": 2})");
        QVERIFY(refusal(run).contains("newer Pitchlens"));
        writeFile(run.folder.configFile(), R"({"theme": "dark"})");
        QVERIFY(refusal(run).contains("not the configuration of a run"));
        QCOMPARE(contentsOf(run.folder.logFile()), "mine");
    }

    void aDamagedCheckpointIsNamed() {
        const RunFolder folder = trained(request("run"));
        fs::resize_file(folder.checkpointFile(), 2000);
        QVERIFY(refusal(resuming(request("run"))).contains("checkpoint.safetensors: "));
        fs::remove(folder.checkpointFile());
        QVERIFY(refusal(resuming(request("run"))).contains("--init"));
        QVERIFY(fs::exists(folder.latestModel()));
    }

    void divergenceNeverReachesACheckpoint() {
        const TrainingRequest run = request("run", {{"checkpoint_seconds", 0}});
        const auto spoil = [](const Step& step, torch::Tensor& loss) {
            loss = step.number == 17 ? loss / 0.0 : loss;
        };
        QVERIFY(refusal(run, {.onLoss = spoil})
                    .contains("not finite by step 20: start a new run with a lower rate"));
        QCOMPARE(run.folder.status().state, RunState::Failed);
        QCOMPARE(run.folder.status().step, 15);
        QVERIFY(endAlike(trained(resuming(run)), trained(request("whole", run.config.settings))));
    }

    void lackOfMemorySaysWhatToChange() {
        const auto waste = [](const Step&, torch::Tensor& loss) {
            loss = torch::empty({std::int64_t{1} << 58});
        };
        QVERIFY(
            refusal(request("run"), {.onLoss = waste}).startsWith("out of memory: lower the setting batch"));
        QVERIFY(request("run").folder.status().message.starts_with("out of memory"));
    }

    void badTracksAreLoggedAndCounted() {
        const auto complain = [](const Job& job) { job.warn("a.wav: is silent"); };
        train(toyRecipe("curve", {.onPrepare = complain}), request("run"), {});
        const QString log = QString::fromStdString(contentsOf(request("run").folder.logFile()));
        QVERIFY(log.contains("warning: a.wav: is silent") && log.contains("1 warning"));
    }

    void checksADeviceAgainstTheCpu() {
        const RunConfig config = request("none", {{"precision", "bfloat16"}}).config;
        const DeviceCheck check = checkDevice(toyRecipe("adversarial"), config, {});
        QVERIFY(check.agrees() && check.secondsPerStep > 0);
        QCOMPARE(check.inFloat32.at("critic_gradient"), 0.0);
        QVERIFY(check.asConfigured.at("generator_gradient") > 0);

        int calls = 0;
        const auto drift = [&calls](const Step&, torch::Tensor& loss) { loss = loss * ++calls; };
        QVERIFY(!checkDevice(toyRecipe("curve", {.onLoss = drift}), config, {}).agrees());
    }
};

QTEST_GUILESS_MAIN(TrainerTest)
#include "trainer_test.moc"
