#include "audio/audio_writer.h"
#include "audio/mono_reader.h"
#include "fixtures.h"
#include "signals.h"
#include "support/random.h"

#include <QTest>

using namespace pitchlens;
using namespace pitchlens::test;

class MonoReaderTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    std::filesystem::path saved(std::span<const float> samples, int rate, int channels = 1) {
        writeAudio(m_scratch / "take.wav", samples, rate, channels);
        return m_scratch / "take.wav";
    }

    static void addRates() {
        QTest::addColumn<int>("fileRate");
        QTest::addColumn<int>("rate");
        for (const auto& [from, to] :
             {std::pair{16000, 16000}, {44100, 16000}, {8000, 22050}, {96001, 22050}})
            QTest::addRow("%d to %d", from, to) << from << to;
    }

private Q_SLOTS:
    void resamplesWithoutDelay_data() { addRates(); }
    void resamplesWithoutDelay() {
        QFETCH(int, fileRate);
        QFETCH(int, rate);
        const std::vector<float> samples = readMono(saved(sweep(fileRate, 2 * fileRate), fileRate), rate);
        QCOMPARE(std::ssize(samples), 2 * rate);
        QCOMPARE_LT(errorDb(samples, sweep(rate, 2 * rate)), -38); // the DC filter turns the phase a little
    }

    void keepsLengthsExact_data() { addRates(); }
    void keepsLengthsExact() {
        QFETCH(int, fileRate);
        QFETCH(int, rate);
        for (const int count : {1, 2, fileRate / 20, fileRate / 10, 32001}) {
            const auto path = saved(sweep(fileRate, count), fileRate);
            const std::int64_t expected = std::ceil(1.0 * count * rate / fileRate);
            QCOMPARE(MonoReader(path, rate).length(), expected);
            QCOMPARE(std::ssize(readMono(path, rate)), expected);
        }
    }

    void seeksToWhatAFullReadGives_data() { addRates(); }
    void seeksToWhatAFullReadGives() {
        QFETCH(int, fileRate);
        QFETCH(int, rate);
        const auto path = saved(interleave(sweep(fileRate, 5 * fileRate), {1, -1}), fileRate, 2);
        const std::vector<float> whole = readMono(path, rate);
        MonoReader reader(path, rate);
        std::vector<float> part(777);
        for (const int position : {5 * rate - 777, 0, 1000, 3 * rate + 1, 3 * rate, rate / 2}) {
            reader.seek(position);
            QCOMPARE(reader.read(part), part.size());
            QCOMPARE_LT(errorDb(part, std::span(whole).subspan(position, part.size())), -80);
        }
        reader.seek(5 * rate - 10);
        QCOMPARE(reader.read(part), 10U);
        reader.seek(60 * rate);
        QCOMPARE(reader.read(part), 0U);
        QCOMPARE(reader.length(), 5 * rate);
    }

    void removesAnOffsetWithoutAThump() {
        std::vector<float> samples = sweep(44100, 44100);
        const std::vector<float> clean = readMono(saved(samples, 44100), 16000);
        for (float& sample : samples)
            sample += 0.25;
        QCOMPARE_LT(errorDb(readMono(saved(samples, 44100), 16000), clean), -70);
        QCOMPARE(readMono(saved(std::vector<float>(44100, 0.25), 44100), 16000), std::vector<float>(16000));
    }

    void mixesWithoutCancelling_data() {
        QTest::addColumn<std::vector<float>>("gains");
        QTest::addColumn<float>("level");
        QTest::newRow("alike") << std::vector<float>{1, 0.5} << 0.75F;
        QTest::newRow("opposite") << std::vector<float>{1, -1} << 1.0F;
        QTest::newRow("opposite, louder right") << std::vector<float>{0.5, -1} << 0.75F;
        QTest::newRow("left only") << std::vector<float>{1, 0} << 1.0F;
        QTest::newRow("right only") << std::vector<float>{0, 1} << 1.0F;
        QTest::newRow("six") << std::vector<float>{1, -1, 0, 1, -1, 0} << 1.0F;
    }
    void mixesWithoutCancelling() {
        QFETCH(std::vector<float>, gains);
        QFETCH(float, level);
        const std::vector<float> take = sweep(16000, 16000);
        const auto path = saved(interleave(take, gains), 16000, gains.size());
        QCOMPARE_LT(errorDb(readMono(path, 16000), interleave(take, {level})), -38);
    }

    void hearsOppositeChannelsAfterLongQuiet_data() {
        QTest::addColumn<double>("noise");
        QTest::newRow("silence") << 0.0;
        QTest::newRow("room noise") << 1e-3;
    }
    void hearsOppositeChannelsAfterLongQuiet() {
        QFETCH(double, noise);
        Random random(1);
        const std::vector<float> take = sweep(8000, 4000);
        std::vector<float> samples(2 * 8000 * 60);
        std::ranges::generate(samples, [&] { return random.uniform(-noise, noise); });
        std::ranges::copy(interleave(take, {1, -1}), samples.end() - 2 * take.size());
        const std::vector<float> mono = readMono(saved(samples, 8000, 2), 8000);
        QCOMPARE_LT(errorDb(std::span(mono).last(take.size()), take), -35);
    }

    void takesTheChosenChannel() {
        const std::vector<float> take = sweep(16000, 16000);
        const auto path = saved(interleave(take, {0.1, -1, 0.5}), 16000, 3);
        QCOMPARE_LT(errorDb(readMono(path, 16000, parseChannel("Right")), interleave(take, {-1})), -38);
        QCOMPARE_LT(errorDb(readMono(path, 16000, parseChannel("3")), interleave(take, {0.5})), -38);
        QVERIFY(errorOf([&] { readMono(path, 16000, 3); }).endsWith("has no channel 4, only 3 channels"));
        QCOMPARE(parseChannel("mix"), Channel());
        QCOMPARE(parseChannel("left"), Channel(0));
        for (const char* text : {"0", "1.5", "both", "", "1e30"})
            QVERIFY(errorOf([&] { parseChannel(text); }).contains("not a channel"));
    }
};

QTEST_GUILESS_MAIN(MonoReaderTest)
#include "mono_reader_test.moc"
