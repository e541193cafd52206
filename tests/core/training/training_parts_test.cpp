#include "fixtures.h"

#include "runs/recipe_description.h"
#include "support/error.h"
#include "support/files.h"
#include "training/feature_cache.h"
#include "training/muon.h"
#include "training/optimiser.h"
#include "training/schedule.h"

#include <QTest>
#include <torch/torch.h>

#include <atomic>
#include <csignal>
#include <mutex>

#include <sys/resource.h>

using namespace pitchlens;
using namespace pitchlens::test;
using nlohmann::json;

class TrainingPartsTest : public QObject {
    Q_OBJECT

    static Settings common(const json& values) { return defaultSettings({.commonDefaults = values}); }

    /// Each letter of a file is a frame: its code and its channel. "!" is a damaged one.
    FeatureKind letters(const std::string& key = "letters") {
        const auto compute = [this](const FeatureSource& source, const FrameWriter& write) {
            ++m_computed;
            for (const char letter : readFile(source.audio, 1 << 20)) {
                if (letter == '!')
                    throw Error(source.audio, "is damaged");
                const std::array<std::int16_t, 2> frame{
                    letter, static_cast<std::int16_t>(source.channel.value_or(9))};
                write(std::as_bytes(std::span(frame)));
            }
        };
        return {key, 4, compute};
    }

    FeatureSource source(const std::string& text) const {
        writeFile(*m_scratch / text, text);
        return {*m_scratch / text};
    }

    /// How many tracks had to be computed.
    int opening(const std::vector<FeatureSource>& sources, const std::string& key = "letters") {
        m_computed = 0;
        const FeatureCache cache(letters(key), sources, {});
        return m_computed;
    }

    std::optional<Scratch> m_scratch;
    std::atomic<int> m_computed = 0;

private Q_SLOTS:
    void init() {
        m_scratch.emplace().useAsHome();
        qunsetenv("PITCHLENS_CACHE_GB");
    }

    void readsAssignments() {
        Settings settings = defaultSettings(
            {.settings = {Setting::flag("loud", false, ""), Setting::text("encoder", "", "")}});
        for (const char* text : {"steps=2e4", " rate = 0.5", "schedule=Constant", "loud=TRUE", "encoder=1=2"})
            settings.assign(text);
        QCOMPARE(settings.values()["steps"].dump(), "20000");
        QCOMPARE(settings.number("rate"), 0.5);
        QCOMPARE(settings.text("schedule"), "constant");
        QVERIFY(settings.flag("loud"));
        QCOMPARE(settings.text("encoder"), "1=2");
    }

    void refusesBadAssignments_data() {
        QTest::addColumn<QString>("message");
        QTest::newRow("steps") << "KEY=VALUE";
        QTest::newRow("step=1") << "unknown setting 'step': there are steps, ";
        QTest::newRow("batch=0") << "a whole number from 1 to 65536, not '0'";
        QTest::newRow("batch=2.5") << "a whole number";
        QTest::newRow("batch=true") << "a whole number";
        QTest::newRow("rate=nan") << "a number from 0 to 10";
        QTest::newRow("rate=0,1") << "not '0,1'";
        QTest::newRow("optimiser=lion") << "one of adamw, adam, sgd";
    }

    void refusesBadAssignments() {
        QFETCH(QString, message);
        const QString error = errorOf([] { common(json::object()).assign(QTest::currentDataTag()); });
        QVERIFY2(error.contains(message), qPrintable(error));
    }

    void schedulesHaveTheirShapes() {
        const auto rate = [](const char* schedule, int step) {
            return scheduledRate(common({{"schedule", schedule},
                                         {"steps", 110},
                                         {"warmup", 10},
                                         {"rate", 2},
                                         {"final_rate", 0.1},
                                         {"cooldown", 20 / 110.0},
                                         {"step_factor", 0.5}}),
                                 step);
        };
        QCOMPARE(rate("cosine", 1), 0.2);
        QCOMPARE(rate("cosine", 11), 2.0);
        QCOMPARE(rate("cosine", 61), 1.1);
        QVERIFY(rate("cosine", 110) > 0.2 && rate("cosine", 110) < 0.201);
        QCOMPARE(rate("constant", 110), 2.0);
        QCOMPARE(rate("exponential", 14), 0.25);
        QCOMPARE(rate("trapezoid", 90), 2.0);
        QCOMPARE(rate("trapezoid", 101), 1.1);
    }

    void optimisersMatchLibTorchs_data() {
        QTest::addColumn<QString>("rule");
        QTest::addColumn<double>("beta1");
        QTest::newRow("adamw") << "adamw" << 0.8;
        QTest::newRow("adam") << "adam" << 0.8;
        QTest::newRow("sgd") << "sgd" << 0.8;
        QTest::newRow("sgd without momentum") << "sgd" << 0.0;
    }

    void optimisersMatchLibTorchs() {
        using namespace torch::optim;
        QFETCH(QString, rule);
        QFETCH(double, beta1);
        torch::manual_seed(1);
        const torch::Tensor input = torch::randn({2, 3, 6, 6});
        const auto loss = [&input](const std::vector<torch::Tensor>& weights) {
            return torch::conv2d(input, weights[0], weights[1]).square().mean();
        };
        const std::vector theirs{torch::randn({5, 3, 2, 3}).requires_grad_(),
                                 torch::randn({5}).requires_grad_()};
        const std::vector ours{theirs[0].detach().clone(torch::MemoryFormat::ChannelsLast).requires_grad_(),
                               theirs[1].detach().clone().requires_grad_(),
                               torch::zeros({2}).requires_grad_()};

        std::unique_ptr<Optimizer> peer;
        if (rule == "adamw")
            peer = std::make_unique<AdamW>(theirs, AdamWOptions(0.05).betas({beta1, 0.99}).weight_decay(0.1));
        else if (rule == "adam")
            peer = std::make_unique<Adam>(theirs, AdamOptions(0.05).betas({beta1, 0.99}).weight_decay(0.1));
        else
            peer = std::make_unique<SGD>(theirs, SGDOptions(0.05).momentum(beta1).weight_decay(0.1));
        Optimiser optimiser(ours, common({{"optimiser", rule.toStdString()},
                                          {"beta1", beta1},
                                          {"beta2", 0.99},
                                          {"weight_decay", 0.1}}));

        for (int step = 1; step <= 20; ++step) {
            peer->zero_grad();
            loss(theirs).backward();
            const double norm = torch::nn::utils::clip_grad_norm_(theirs, 2);
            peer->step();
            optimiser.differentiate(loss(ours));
            QVERIFY(std::abs(optimiser.clip(2).item<double>() - norm) < 1e-4);
            optimiser.update(step, 0.05);
        }
        QVERIFY(ours[0].allclose(theirs[0], 1e-4, 1e-5) && ours[1].allclose(theirs[1], 1e-4, 1e-5));
        QCOMPARE(ours[2].abs().sum().item<float>(), 0.0F); // which the loss does not use
    }

    void muonStepsAreOrthogonalAndEachLayersOwn() {
        torch::manual_seed(1);
        const std::vector gradients{torch::randn({8, 4, 3, 3}), torch::randn({40, 10}),
                                    1000 * torch::randn({8, 4, 3, 3})};
        const auto steps = [](const std::vector<torch::Tensor>& given) {
            std::vector<torch::Tensor> momenta;
            momenta.reserve(given.size());
            for (const torch::Tensor& gradient : given)
                momenta.push_back(torch::zeros_like(gradient));
            return muonSteps(given, momenta, 0.9);
        };
        const std::vector<torch::Tensor> together = steps(gradients);
        for (std::size_t index = 0; index < gradients.size(); ++index) {
            QVERIFY(together[index].allclose(steps({gradients[index]})[0], 1e-3, 1e-4));
            const torch::Tensor matrix = together[index].flatten(1);
            const double size = 0.2 * std::sqrt(std::max(matrix.size(0), matrix.size(1)));
            // The method's iteration leaves the singular values between about 0.68 and 1.2.
            QVERIFY((torch::linalg_svdvals(matrix) / size - 0.94).abs().max().item<double>() < 0.27);
            QVERIFY((together[index] * gradients[index]).sum().item<double>() > 0);
        }
    }

    void readsRangesWithPadding() {
        const FeatureCache cache(letters(), {source("abc")}, {});
        const auto frames = [&cache](int first, int count) {
            std::vector<std::int16_t> values(2 * count);
            cache.read<std::int16_t>(0, first, values, -1);
            return values;
        };
        using Values = std::vector<std::int16_t>;
        QCOMPARE(cache.frameCount(0), 3);
        QCOMPARE(frames(1, 1), (Values{'b', 9}));
        QCOMPARE(frames(-1, 5), (Values{-1, -1, 'a', 9, 'b', 9, 'c', 9, -1, -1}));
        QCOMPARE(frames(3, 1), (Values{-1, -1}));
        QCOMPARE(frames(-7, 1), (Values{-1, -1}));
    }

    void computesOncePerFileChannelAndKey() {
        const FeatureSource track = source("abc");
        QCOMPARE(opening({track}), 1);
        QCOMPARE(opening({track}), 0);
        QCOMPARE(opening({track, {track.audio, 1}}), 1);
        QCOMPARE(opening({track}, "other"), 1);
        writeFile(track.audio, "abcd");
        QCOMPARE(opening({track}), 1);
    }

    void namesBadTracksAndGoesOn() {
        std::mutex mutex;
        QStringList warnings;
        const Job job{.onWarning = [&](const std::string& line) {
            const std::scoped_lock lock(mutex);
            warnings << line.c_str();
        }};
        const FeatureCache cache(letters(), {source("a!"), {*m_scratch / "absent"}, source("ok")}, job);
        QCOMPARE(cache.frameCount(0) + cache.frameCount(1), 0);
        QCOMPARE(cache.frameCount(2), 2);
        QCOMPARE(warnings.filter("a!: is damaged").size(), 1);
        QCOMPARE(warnings.filter("absent: ").size(), 1);
    }

    void aFullDiskIsNotABadTrack() {
        const FeatureSource track = source("abc");
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit full{6, usual.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &full);
        const QString error = errorOf([&] { opening({track}); });
        setrlimit(RLIMIT_FSIZE, &usual);
        QVERIFY(error.contains("XDG_CACHE_HOME"));
        QCOMPARE(FeatureCache(letters(), {track}, {}).frameCount(0), 3);
    }

    void trimsTheLongestUnusedTracks() {
        const std::vector tracks{source("aaaaa"), source("bbbbb"), source("ccccc")}; // 20 bytes each
        for (const FeatureSource& track : tracks)
            opening({track});
        {
            const FeatureCache inUse(letters(), {tracks[2]}, {});
            qputenv("PITCHLENS_CACHE_GB", "0");
            opening({});
            QCOMPARE(opening({tracks[2]}), 0);
        }
        qputenv("PITCHLENS_CACHE_GB", "45e-9");
        QCOMPARE(opening({tracks[0]}), 0); // the oldest, but needed
        QCOMPARE(opening({tracks[2]}), 0);
        QCOMPARE(opening({tracks[1]}), 1);
    }
};

QTEST_GUILESS_MAIN(TrainingPartsTest)
#include "training_parts_test.moc"
