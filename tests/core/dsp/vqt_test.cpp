#include "dsp/vqt.h"
#include "fixtures.h"
#include "music/pitch.h"
#include "support/parallel.h"
#include "support/random.h"

#include <QTest>

#include <algorithm>
#include <complex>
#include <numbers>

using namespace pitchlens;
using std::numbers::pi;

namespace {

std::vector<float> noise(std::size_t count) {
    Random random(1);
    std::vector<float> samples(count);
    std::ranges::generate(samples, [&] { return random.normal(); });
    return samples;
}

std::vector<float> sinusoid(double hz, int rate, std::size_t count) {
    std::vector<float> samples(count);
    for (std::size_t index = 0; index < count; ++index)
        samples[index] = std::cos(2 * pi * hz * index / rate + 1);
    return samples;
}

double windowLength(const VqtSettings& settings, int bin) {
    const double alpha = settings.alpha > 0 ? settings.alpha : std::exp2(1.0 / settings.binsPerOctave) - 1;
    return settings.grid.rate / (alpha * hzFromPitch(settings.pitchOfBin(bin)) + settings.gamma);
}

/// The definition, in the time domain.
double directMagnitude(const VqtSettings& settings, std::span<const float> samples, std::int64_t centre,
                       int bin) {
    const double frequency = hzFromPitch(settings.pitchOfBin(bin)) / settings.grid.rate;
    const double length = windowLength(settings, bin);
    const auto half = static_cast<std::int64_t>(length / 2);
    std::complex<double> sum;
    for (std::int64_t lag = std::max(-half, -centre); lag <= half && centre + lag < std::ssize(samples);
         ++lag)
        sum += std::polar(1 + std::cos(2 * pi * lag / length), -2 * pi * frequency * lag) *
               (1.0 * samples[centre + lag]);
    return frequency > 0.5 ? 0 : 2 * std::abs(sum) / length;
}

/// What a bin reads on average for white noise of deviation 1.
double noiseLevel(const VqtSettings& settings, int bin) {
    return std::sqrt(6 / windowLength(settings, bin));
}

void addSettings() {
    QTest::addColumn<VqtSettings>("settings");
    QTest::newRow("constant Q") << VqtSettings{.grid = {22050, 512}};
    QTest::newRow("short hop") << VqtSettings{.grid = {16000, 64}, .lowestPitch = 45, .binCount = 200};
    QTest::newRow("long hop") << VqtSettings{.grid = {16000, 20000}};
    QTest::newRow("prime hop") << VqtSettings{.grid = {16000, 331}, .binsPerOctave = 12, .binCount = 88};
    QTest::newRow("variable Q") << VqtSettings{.grid = {16000, 320}, .alpha = 0.0194, .gamma = 4.5};
    QTest::newRow("short windows") << VqtSettings{.grid = {16000, 256}, .alpha = 0.0778, .gamma = 36};
}

} // namespace

class VqtTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void followsTheDefinition_data() { addSettings(); }
    void followsTheDefinition() {
        QFETCH(VqtSettings, settings);
        const std::vector<float> samples = noise(100'000);
        const std::int64_t frameCount = settings.grid.frameCount(samples.size());
        const std::vector<float> rows = Vqt(settings).magnitudes(samples, -7, frameCount);
        QCOMPARE(std::ssize(rows), frameCount * settings.binCount);
        for (const std::int64_t frame : {std::int64_t{0}, frameCount / 2, frameCount - 1})
            for (int bin = settings.binCount - 1; bin >= 0; bin -= 5) {
                const double expected =
                    directMagnitude(settings, samples, frame * settings.grid.hop - 7, bin);
                QCOMPARE_LT(std::abs(rows[frame * settings.binCount + bin] - expected),
                            1e-3 * noiseLevel(settings, bin));
            }
    }

    void doesNotDependOnHowTheSignalIsCut_data() { addSettings(); }
    void doesNotDependOnHowTheSignalIsCut() {
        QFETCH(VqtSettings, settings);
        const Vqt vqt(settings);
        const std::vector<float> samples = noise(200'000);
        const std::int64_t hop = settings.grid.hop;
        const std::int64_t frameCount = settings.grid.frameCount(samples.size());
        const std::vector<float> whole = vqt.magnitudes(samples, 0, frameCount);
        double worst = 0;
        for (std::int64_t first = 0, count = 1; first + count <= frameCount; first += count, count *= 3) {
            const std::int64_t begin = std::max<std::int64_t>(first * hop - vqt.reach(), 0);
            const std::int64_t end =
                std::min((first + count - 1) * hop + vqt.reach() + 1, std::ssize(samples));
            const auto part =
                vqt.magnitudes(std::span(samples).subspan(begin, end - begin), first * hop - begin, count);
            for (std::size_t index = 0; index < part.size(); ++index)
                worst = std::max(worst, std::abs(part[index] - whole[first * settings.binCount + index]) /
                                            noiseLevel(settings, index % settings.binCount));
        }
        QCOMPARE_LT(20 * std::log10(worst), -70);
    }

    void readsOneForAUnitSinusoid() {
        const VqtSettings settings;
        const Vqt vqt(settings);
        for (const int bin : {2, 144, 290}) {
            const auto samples = sinusoid(hzFromPitch(settings.pitchOfBin(bin)), 44100, 2 * vqt.reach());
            const std::vector<float> row = vqt.magnitudes(samples, vqt.reach(), 1);
            QCOMPARE_LT(std::abs(row[bin] - 1), 1e-4);
            QCOMPARE_LT(std::abs(row[bin - 1] - 0.5), 1e-4); // the bandwidth is the distance to the next bin
            QCOMPARE_LT(row[bin + 6], 2e-3);
        }
    }

    void showsAnImpulseAsTheWindow() {
        const VqtSettings settings{
            .grid = {16000, 16}, .lowestPitch = 69, .binCount = 1, .alpha = 10 / 440.0};
        const std::vector<float> impulse{1};
        const std::vector<float> rows = Vqt(settings).magnitudes(impulse, -1600, 201);
        const double peak = 4 / 1600.0;
        for (int frame = 0; frame < 201; ++frame) {
            const double expected =
                std::abs(frame - 100) < 50 ? std::pow(std::cos(pi * (frame - 100) / 100), 2) : 0;
            QCOMPARE_LT(std::abs(rows[frame] / peak - expected), 1e-3);
        }
    }

    void readsZeroForSilenceAndAboveHalfTheRate() {
        const Vqt vqt({.grid = {8000, 128}});
        QCOMPARE(vqt.magnitudes({}, 0, 3), std::vector<float>(3 * 297));
        QVERIFY(vqt.magnitudes(noise(10), 0, 0).empty());
        const std::vector<float> row = vqt.magnitudes(noise(400), 200, 1);
        QCOMPARE_GT(row[258], 0); // 3951 Hz
        QCOMPARE(row[259], 0.0F);
    }

    void givesTheSameOnAnyNumberOfThreads() {
        const Vqt vqt({.grid = {16000, 256}, .gamma = 4.5});
        const std::vector<float> samples = noise(400'000);
        setThreadCount(3);
        const std::vector<float> shared = vqt.magnitudes(samples, 0, 1500);
        setThreadCount(1);
        QVERIFY(shared == vqt.magnitudes(samples, 0, 1500));
        setThreadCount(0);
    }

    void refusesImpossibleSettings() {
        QVERIFY(test::errorOf([] { const Vqt vqt({.grid = {44100, 0}}); }).contains("hop"));
        QVERIFY(test::errorOf([] { const Vqt vqt({.alpha = 1e-9}); }).contains("windows"));
    }
};

QTEST_GUILESS_MAIN(VqtTest)
#include "vqt_test.moc"
