#include "fixtures.h"

#include "audio/audio_writer.h"
#include "inference/activation_store.h"
#include "inference/transcription.h"
#include "support/files.h"
#include "support/locations.h"
#include "support/parallel.h"

#include <QTest>

#include <atomic>

using namespace pitchlens;
using namespace pitchlens::test;
namespace fs = std::filesystem;

namespace {

constexpr FrameGrid testGrid{8000, 80};

/// Hears middle C for five frames wherever a frame's centre holds a click.
class ClickModel : public NoteModel {
public:
    explicit ClickModel(int framesPerChunk, int grain = 0)
        : m_framesPerChunk(framesPerChunk), m_grain(grain) {}

    FrameGrid grid() const override { return testGrid; }
    Chunking chunking() const override { return {m_framesPerChunk, 333, 7, false, m_grain}; }
    DecoderOptions decoderOptions() const override { return {.thresholds = {0.5, 0.5, 0.01}}; }
    std::uint64_t fingerprint() const override { return m_framesPerChunk; }

    void activate(std::span<const float> chunk, std::span<ActivationFrame> frames) const override {
        ++chunksRun;
        for (int frame = 0; frame < std::ssize(frames); ++frame)
            for (int age = 0; age < 5; ++age)
                if (chunk[chunking().lead + (frame - age) * testGrid.hop] > 0.5)
                    frames[frame][60 - lowestKey] = {static_cast<std::uint8_t>(age == 0 ? 255 : 0), 255, 0,
                                                     99};
    }

    mutable std::atomic<int> chunksRun = 0;

private:
    int m_framesPerChunk;
    int m_grain;
};

void writeClicks(const fs::path& path, std::int64_t length, const std::vector<int>& frames) {
    std::vector<float> samples(length);
    for (const int frame : frames)
        samples[frame * testGrid.hop] = 0.9F;
    writeAudio(path, samples, testGrid.rate);
}

} // namespace

class InferenceTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    fs::path m_audio = m_scratch / "clicks.wav";

private Q_SLOTS:
    void initTestCase() {
        m_scratch.useAsHome();
        setThreadCount(4);
        writeClicks(m_audio, 600 * testGrid.rate + 13, {1, 63, 30000, 59997});
    }

    void timesAreExactToTheEndWithAnyChunkSize() {
        for (const int framesPerChunk : {3, 64, 100000}) {
            const auto [notes, duration] = transcribe(m_audio, ClickModel(framesPerChunk));
            QCOMPARE(duration, 600 + 13.0 / testGrid.rate);
            QCOMPARE(notes.size(), 4U);
            QCOMPARE(notes[1].onset, 0.63);
            QCOMPARE(notes[1].offset, 0.68);
            QCOMPARE(notes[3].onset, 599.97);
        }
    }

    void chunksComeInPairsIfTheModelAllows() {
        const Notes expected = transcribe(m_audio, ClickModel(500)).notes;
        for (const auto& [framesPerChunk, grain, chunks] :
             {std::array{100000, 0, 1}, {100000, 7, 2}, {25000, 0, 3}, {25000, 7, 4}, {400000, 7, 1}}) {
            const ClickModel model(framesPerChunk, grain);
            QVERIFY(transcribe(m_audio, model).notes == expected);
            QCOMPARE(model.chunksRun.load(), chunks);
        }
    }

    void progressRisesToOneAndAStopEndsTheWork() {
        std::vector<double> reports;
        transcribe(m_audio, ClickModel(500), {}, {},
                   {.onProgress = [&](double done) { reports.push_back(done); }});
        QVERIFY(std::ranges::is_sorted(reports));
        QCOMPARE(reports.back(), 1.0);

        std::stop_source stop;
        const ClickModel model(10);
        const Job job{stop.get_token(), [&](double) { stop.request_stop(); }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, transcribe(m_audio, model, {}, {}, job));
        QVERIFY(model.chunksRun < 3000);
    }

    void aStoreIsReopenedAndDecodedWithoutTheModel() {
        const auto model = std::make_shared<ClickModel>(500);
        const Notes expected = transcribe(m_audio, *model).notes;
        ActivationStore(m_audio, model).compute();
        model->chunksRun = 0;

        ActivationStore reopened(m_audio, model);
        reopened.compute();
        QCOMPARE(reopened.frameCount(), 60001);
        QVERIFY(reopened.decode(model->decoderOptions().thresholds) == expected);
        QVERIFY(reopened.decode({.shortestNote = 1}).empty());
        QCOMPARE(model->chunksRun.load(), 0);
        QVERIFY(!ActivationStore(m_audio, model, 0).isComplete());
        QVERIFY(!ActivationStore(m_audio, std::make_shared<ClickModel>(501)).isComplete());
    }

    void aChangedRecordingIsNotServedFromTheCache() {
        const auto model = std::make_shared<ClickModel>(500);
        writeClicks(m_scratch / "take.wav", 8000, {5});
        ActivationStore(m_scratch / "take.wav", model).compute();
        writeClicks(m_scratch / "take.wav", 8080, {9});
        QVERIFY(!ActivationStore(m_scratch / "take.wav", model).isComplete());
    }

    void aCancelledStoreKeepsItsFramesButIsNotCached() {
        const auto model = std::make_shared<ClickModel>(77);
        ActivationStore store(m_audio, model);
        std::stop_source stop;
        const Job job{stop.get_token(), [&](double done) { return done > 0.1 && stop.request_stop(); }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, store.compute(job));
        QCOMPARE(store.decode({0.5, 0.5, 0.01}).front().onset, 0.01);
        QVERIFY(!ActivationStore(m_audio, model).isComplete());
        store.compute();
        QCOMPARE(store.decode({0.5, 0.5, 0.01}).size(), 4U);
    }

    void theCacheDropsItsOldestFilesBeyondItsSize() {
        const fs::path old = userCacheFolder() / "activations" / "old";
        writeFile(old, "");
        fs::resize_file(old, std::uintmax_t{2} << 30); // sparse
        fs::last_write_time(old, fs::file_time_type::clock::now() - std::chrono::hours(1));
        const auto model = std::make_shared<ClickModel>(900);
        ActivationStore(m_audio, model).compute();
        QVERIFY(!fs::exists(old));
        QVERIFY(ActivationStore(m_audio, model).isComplete());
    }
};

QTEST_GUILESS_MAIN(InferenceTest)
#include "inference_test.moc"
