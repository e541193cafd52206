#include "fixtures.h"

#include "audio/audio_writer.h"
#include "datasets/labelling.h"
#include "evaluation/report.h"
#include "support/files.h"
#include "support/parallel.h"

#include <QTest>

using namespace pitchlens;
using namespace pitchlens::test;
namespace fs = std::filesystem;

namespace {

constexpr int rate = 8000;
const Notes fourNotes = {{0, 0.2, 60}, {0.25, 0.45, 62}, {0.5, 0.7, 64}, {0.75, 0.95, 65}};

/// Hears middle C in whatever is not silent.
class LoudnessModel : public NoteModel {
public:
    explicit LoudnessModel(std::uint64_t fingerprint = 1) : m_fingerprint(fingerprint) {}

    FrameGrid grid() const override { return {rate, hop}; }
    Chunking chunking() const override { return {.frames = 50}; }
    DecoderOptions decoderOptions() const override { return {}; }
    std::uint64_t fingerprint() const override { return m_fingerprint; }

    void activate(std::span<const float> chunk, std::span<ActivationFrame> frames) const override {
        bool wasLoud = true;
        for (std::size_t index = 0; index < frames.size(); ++index) {
            const bool loud = std::ranges::max(chunk.subspan(index * hop, hop)) > 0.05;
            frames[index] = {};
            frames[index][60 - lowestKey] = {.onset = std::uint8_t(loud && !wasLoud ? 255 : 0),
                                             .sounding = std::uint8_t(loud ? 255 : 0),
                                             .velocity = 80};
            wasLoud = loud;
        }
    }

private:
    static constexpr int hop = 80;
    std::uint64_t m_fingerprint;
};

void writeTone(const fs::path& path, double onset) {
    writeAudio(path, renderTones({{onset, onset + 0.2, 60}}, rate, 1), rate);
}

/// Tracks with the same four notes.
Dataset makeDataset(const fs::path& folder, const std::vector<std::string>& names) {
    for (const std::string& name : names) {
        writeTone(folder / (name + ".wav"), 0.1);
        writeNoteTable(folder / (name + ".notes.csv"), fourNotes);
    }
    return openDataset(folder);
}

Notes firstNotes(int count) {
    return {fourNotes.begin(), fourNotes.begin() + count};
}

Evaluation evaluateFolders(const Dataset& dataset, const std::vector<fs::path>& folders) {
    std::vector<Estimator> estimators;
    estimators.reserve(folders.size());
    for (const fs::path& folder : folders)
        estimators.push_back(folderEstimator(folder, dataset, Pedal::Applied));
    return evaluate(dataset, estimators);
}

std::map<fs::path, std::uint64_t> stateOf(const fs::path& folder) {
    std::map<fs::path, std::uint64_t> state;
    for (const auto& entry : fs::recursive_directory_iterator(folder))
        state[entry] = entry.is_regular_file() ? fileFingerprint(entry) : 0;
    return state;
}

} // namespace

class EvaluationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void meansAreOverTracksAndDifferencesArePaired() {
        const Scratch scratch;
        const Dataset dataset = makeDataset(scratch / "data", {"1", "2", "3"});
        for (const int count : {1, 2, 3}) {
            writeNoteTable(scratch / "worse" / (std::to_string(count) + ".notes.csv"), firstNotes(count));
            writeFile(scratch / "better" / (std::to_string(count) + ".MID"),
                      encodeMidi(firstNotes(count + 1)));
        }
        const Evaluation evaluation = evaluateFolders(dataset, {scratch / "worse", scratch / "better"});
        const MeanScore worse = *evaluation.mean(0, "note_recall", 0);
        QCOMPARE(worse.mean, 0.5);
        QVERIFY(worse.interval->low < 0.4 && worse.interval->high > 0.6);
        const MeanScore gain = *evaluation.difference(1, 0, "note_recall", 0);
        QCOMPARE(gain.interval->low, 0.25);
        QCOMPARE(gain.interval->high, 0.25);
        QVERIFY(!evaluation.mean(0, "note_velocity_f1", 0)); // the labels have no velocities
        const QString text = reportAsText(evaluation, dataset, 0).c_str();
        QVERIFY(text.simplified().contains("25.0 [25.0, 25.0] Note F1"));
    }

    void aBadEstimateScoresZeroAndABadReferenceIsLeftOut() {
        const Scratch scratch;
        const Dataset dataset = makeDataset(scratch / "data", {"damaged", "good", "missing", "mislabelled"});
        writeFile(scratch / "data/mislabelled.notes.csv", "onset,offset,pitch\n0,1,loud\n");
        writeNoteTable(scratch / "guess/good.notes.csv", fourNotes);
        writeFile(scratch / "guess/damaged.mid", "MThd");

        const Evaluation evaluation = evaluateFolders(dataset, {scratch / "guess"});
        QCOMPARE(evaluation.mean(0, "note_f1", 0)->mean, 1.0 / 3);
        const QString text = reportAsText(evaluation, dataset, 0).c_str();
        QVERIFY(text.contains("usable estimate in #1: 2 tracks (damaged, missing)"));
        QVERIFY(text.contains("Left out as unusable: 1 track (mislabelled)"));

        writeFile(scratch / "report.json", reportAsJson(evaluation, dataset, {}, 0));
        const ReportSummary summary = readReportSummary(scratch / "report.json");
        QCOMPARE(summary.failures, 3);
        QCOMPARE(summary.means.at("note_f1"), 1.0 / 3);
    }

    void aBadRecordingIsLeftOutForEveryEstimator() {
        const Scratch scratch;
        const Dataset dataset = makeDataset(scratch / "data", {"bad", "good"});
        writeFile(scratch / "data/bad.wav", "not audio");
        const Evaluation evaluation =
            evaluate(dataset, {folderEstimator(dataset.folder, dataset, Pedal::Applied),
                               modelEstimator("loudness", std::make_shared<LoudnessModel>(), {})});
        QCOMPARE(evaluation.failures.size(), 1);
        QCOMPARE(evaluation.mean(0, "note_f1", 0)->tracks, 1);
        QCOMPARE(evaluation.mean(1, "note_f1", 0)->tracks, 1);
    }

    void namesakesDoNotShareAnEstimate() {
        const Scratch scratch;
        const Dataset dataset = makeDataset(scratch / "data", {"a/take", "b/other", "b/take"});
        for (const char* name : {"a/take.notes.csv", "other.notes.csv", "take.notes.csv"})
            writeNoteTable(scratch / "guess" / name, fourNotes);
        const Evaluation evaluation = evaluateFolders(dataset, {scratch / "guess"});
        QCOMPARE(evaluation.failures.size(), 1);
        QCOMPARE(evaluation.failures[0].track, "b/take");
    }

    void aMissingCurveEarnsNothingForSilence() {
        const Scratch scratch;
        for (const char* name : {"data/given", "data/missing", "guess/given"}) {
            writeTone((scratch / name).concat(".wav"), 0.1);
            writeFile((scratch / name).concat(".f0.csv"), "time,frequency\n0,0\n0.01,0\n0.02,220\n");
        }
        const Dataset dataset = openDataset(scratch / "data");
        const Evaluation evaluation = evaluateFolders(dataset, {scratch / "guess"});
        QCOMPARE(evaluation.mean(0, "overall_accuracy", 0)->mean, 0.5);
        QCOMPARE(evaluation.mean(0, "voicing_false_alarms", 0)->mean, 0.5);

        const Estimator model = modelEstimator("loudness", std::make_shared<LoudnessModel>(), {});
        QVERIFY(errorOf([&] {
                    evaluate(dataset, {model});
                }).endsWith("has no note labels to compare loudness with"));
    }

    void everyScoreHasAMeasureAndEveryMeasureAScore() {
        Scores scores = measureNotes({{0, 1, 60, 80}}, {});
        scores.merge(measureF0({}, {}));
        QCOMPARE(scores.size(), measures().size());
        for (const Measure& measure : measures())
            QVERIFY(scores.contains(measure.key));
    }

    void aNewerReportIsRefused() {
        const Scratch scratch;
        writeFile(scratch / "report.json", R"({"format": "pitchlens-evaluation", "version": 2})");
        QVERIFY(errorOf([&] { readReportSummary(scratch / "report.json"); }).contains("newer"));
    }

    void labellingMakesADatasetAndLeavesTheSourceAlone() {
        const Scratch scratch;
        writeTone(scratch / "audio/a/take.wav", 0.1);
        writeTone(scratch / "audio/b/take.wav", 0.6);
        writeFile(scratch / "audio/broken.wav", "not audio");
        const auto before = stateOf(scratch / "audio");

        const LabellingResult result =
            labelDataset(openDataset(scratch / "audio"), LoudnessModel(), {scratch / "labelled", "loudness"});
        QCOMPARE(result.labelled, 2);
        QCOMPARE(result.failed, 1);
        QVERIFY(stateOf(scratch / "audio") == before);

        const Dataset labelled = openDataset(scratch / "labelled");
        QVERIFY(labelled.problems.empty());
        QCOMPARE(labelled.tracks.size(), 2);
        QVERIFY(std::abs(labelled.tracks[0].loadNotes().at(0).onset - 0.1) < 0.02);
        QVERIFY(std::abs(labelled.tracks[1].loadNotes().at(0).onset - 0.6) < 0.02);

        const Evaluation evaluation =
            evaluate(labelled, {modelEstimator("again", std::make_shared<LoudnessModel>(), {})});
        QCOMPARE(evaluation.mean(0, "note_offset_f1", 0)->mean, 1.0);
        QVERIFY(reportAsText(evaluation, labelled, 0).find("agreement with loudness") != std::string::npos);
    }

    void labelsOfOneChannelComeWithThatChannel() {
        const Scratch scratch;
        const auto left = renderTones({{0.1, 0.3, 60}}, rate, 1);
        const auto right = renderTones({{0.6, 0.8, 60}}, rate, 1);
        std::vector<float> stereo;
        for (std::size_t index = 0; index < left.size(); ++index)
            stereo.insert(stereo.end(), {left[index], right[index]});
        writeAudio(scratch / "audio/duet.flac", stereo, rate, 2);

        labelDataset(openDataset(scratch / "audio", {.channel = Channel(1)}), LoudnessModel(),
                     {scratch / "right"});
        const Dataset labelled = openDataset(scratch / "right");
        QCOMPARE(labelled.tracks.at(0).loadNotes().size(), 1);
        const Estimator again = modelEstimator("again", std::make_shared<LoudnessModel>(), {});
        QCOMPARE(evaluate(labelled, {again}).mean(0, "note_f1", 0)->mean, 1.0);
    }

    void labellingContinuesWhereItWasStopped() {
        const Scratch scratch;
        const Dataset source = makeDataset(scratch / "audio", {"1", "2", "3", "4"});
        const LabellingRequest request{scratch / "labelled"};
        std::stop_source stop;
        const auto stopAfterTwo = [&](double) {
            if (fs::exists(scratch / "labelled/2.notes.csv"))
                stop.request_stop();
        };
        setThreadCount(1);
        QVERIFY_THROWS_EXCEPTION(
            Cancelled, labelDataset(source, LoudnessModel(), request, {stop.get_token(), stopAfterTwo}));
        setThreadCount(0);
        QVERIFY(openDataset(request.folder).problems.empty());

        const LabellingResult rest = labelDataset(source, LoudnessModel(), request);
        QCOMPARE(rest.kept, 2);
        QCOMPARE(rest.labelled, 2);
    }

    void labellingNeverMixesOrOverwrites() {
        const Scratch scratch;
        const Dataset source = makeDataset(scratch / "audio", {"take"});
        const Dataset other = makeDataset(scratch / "other", {"take"});
        const fs::path folder = scratch / "labelled";
        labelDataset(source, LoudnessModel(), {folder});
        const auto before = stateOf(scratch.path());

        const auto refusal = [](const Dataset& dataset, std::uint64_t model,
                                const LabellingRequest& request) {
            return errorOf([&] { labelDataset(dataset, LoudnessModel(model), request); });
        };
        QVERIFY(refusal(source, 2, {folder}).contains("was labelled by"));
        QVERIFY(
            refusal(source, 1, {.folder = folder, .thresholds = {.onset = 0.6}}).contains("threshold 0.6"));
        QVERIFY(refusal(other, 1, {.folder = folder, .startAgain = true}).contains("other recordings"));
        QVERIFY(refusal(source, 1, {.folder = other.folder, .startAgain = true})
                    .contains("other than a model's"));
        for (const fs::path& overlapping : {source.folder, source.folder / "labels", scratch.path()})
            QVERIFY(refusal(source, 1, {.folder = overlapping, .startAgain = true}).contains("overlaps"));
        QVERIFY(stateOf(scratch.path()) == before);

        QCOMPARE(labelDataset(source, LoudnessModel(2), {.folder = folder, .startAgain = true}).labelled, 1);
        QCOMPARE(labelDataset(source, LoudnessModel(2), {folder}).kept, 1);
    }
};

QTEST_GUILESS_MAIN(EvaluationTest)
#include "evaluation_test.moc"
