#include "fixtures.h"

#include "audio/audio_writer.h"
#include "datasets/label_statistics.h"
#include "evaluation/analysis.h"
#include "evaluation/score_table.h"
#include "metrics/note_scores.h"
#include "music/pitch.h"
#include "support/files.h"
#include "support/random.h"
#include "support/shell_command.h"

#include <QTest>

#include <atomic>

using namespace pitchlens;
using namespace pitchlens::test;

namespace {

/// Whatever it hears: C4 from 1 to 2 s with probabilities of 0.75, and E4 from 3 to 4 s with 0.35.
class TwoNoteModel : public NoteModel {
public:
    FrameGrid grid() const override { return {4000, 40}; }
    Chunking chunking() const override { return {500, 0, 0}; }
    DecoderOptions decoderOptions() const override { return {{0.5, 0.3, 0.1}}; }
    std::uint64_t fingerprint() const override { return 2; }

    void activate(std::span<const float>, std::span<ActivationFrame> frames) const override {
        ++chunks;
        std::ranges::fill(frames, ActivationFrame{});
        for (const auto& [key, start, level] : {std::tuple(60, 100, 191), std::tuple(64, 300, 89)}) {
            frames[start][key - lowestKey].onset = level;
            for (int frame = start; frame < start + 100; ++frame)
                frames[frame][key - lowestKey].sounding = level;
        }
    }

    mutable std::atomic<int> chunks = 0;
};

/// Every 10 ms, at these cents from A4; unvoiced where there are none.
F0Track curveOf(const std::vector<std::optional<double>>& cents) {
    F0Track curve;
    for (const auto& value : cents)
        curve.push_back(
            {curve.size() * 0.01, value ? hzFromPitch(69 + *value / 100) : 0, 1, value.has_value()});
    return curve;
}

/// Two estimators on two tracks; the second is better by 10 points on both.
Evaluation twoByTwo(const std::string& firstTrack) {
    return {.estimators = {{}, {}},
            .tracks = {{firstTrack, {{{"note_f1", 0.5}, {"note_recall", 1}}, {{"note_f1", 0.6}}}},
                       {"b", {{{"note_f1", 0.7}}, {{"note_f1", 0.8}}}}}};
}

} // namespace

class AnalysisTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachWrongNoteHasOneKind() {
        const Notes reference{{0, 2, 60}, {0, 1, 48}, {3, 4, 64}, {5, 6, 67}, {7, 8, 72}};
        const Notes estimate{{0.02, 0.9, 60.2}, {1, 2, 59.6}, // right, and split
                             {0, 1, 72},                      // two octaves above 48
                             {3, 4, 52},                      // an octave below 64
                             {5.2, 6, 67},                    // late: no note was found that it could split
                             {2.5, 2.8, 60}};                 // after the end of the note that was found
        const std::map<int, NoteOutcomes> expected{{48, {.octave = 1}},
                                                   {60, {.right = 1, .split = 1, .extra = 1}},
                                                   {64, {.octave = 1}},
                                                   {67, {.missed = 1, .extra = 1}},
                                                   {72, {.missed = 1}}};
        QVERIFY(findNoteErrors(reference, estimate).byKey == expected);
    }

    void theKindsAddUpToTheScores() {
        Random random(1);
        const auto someNotes = [&random] {
            Notes notes(300);
            for (Note& note : notes) {
                note = {.onset = random.uniform(0, 5), .pitch = random.uniform(50, 80)};
                note.offset = note.onset + random.uniform(0.05, 1);
            }
            return notes;
        };
        const Notes reference = someNotes();
        const Notes estimate = someNotes();
        const auto [right, octave, missed, split, extra] = findNoteErrors(reference, estimate).total();
        QVERIFY(right > 0 && octave > 0 && split > 0);
        QCOMPARE(right, matchNotes(reference, estimate).size());
        QCOMPARE(right + octave + missed, reference.size());
        QCOMPARE(right + octave + split + extra, estimate.size());
    }

    void eachFrameOfACurveHasOneKind() {
        const F0Errors errors = findF0Errors(curveOf({0, 0, 0, 0, 0, 0, 0, {}, {}, {}}),
                                             curveOf({1, -21, -19, 70, 1210, -700, {}, 0, {}, {}}));
        QCOMPARE((std::array{errors.right, errors.octave, errors.wrong, errors.missed, errors.falselyVoiced,
                             errors.silent}),
                 (std::array<std::size_t, 6>{3, 1, 2, 1, 1, 2}));
        std::map<int, std::size_t> filled;
        for (int bin = 0; bin < std::ssize(errors.byCents); ++bin)
            if (errors.byCents[bin] > 0)
                filled[F0Errors::centsOf(bin)] = errors.byCents[bin];
        QCOMPARE(filled, (std::map<int, std::size_t>{{-20, 2}, {0, 1}, {70, 1}}));
    }

    void labelsAreSpreadOverKeysAndPolyphony() {
        LabelStatistics statistics;
        statistics.add({{0, 2, 60}, {1, 2, 64.2}, {2, 3, 60}, {5, 5.5, 64}});
        QCOMPARE(statistics.byKey, (std::map<int, double>{{60, 3}, {64, 1.5}}));
        QCOMPARE(statistics.byPolyphony, (std::map<int, double>{{1, 2.5}, {2, 1}}));
    }

    void oneRunGivesTheScoresTheCurvesAndTheErrors() {
        const Scratch scratch;
        for (const std::string name : {"a", "b"})
            writeAudio(scratch / ("set/" + name + ".wav"), std::vector<float>(18000), 4000);
        writeNoteTable(scratch / "set/a.notes.csv", {{1, 2, 60}, {3, 4, 64}});
        writeNoteTable(scratch / "set/b.notes.csv", {{1, 2, 60}});
        writeFile(scratch / "set/broken.wav", "no sound");
        writeNoteTable(scratch / "set/broken.notes.csv", {{1, 2, 80}});
        writeNoteTable(scratch / "theirs/a.notes.csv", {{1, 2, 72}, {3, 4, 64}});
        const Dataset dataset = openDataset(scratch / "set");
        const auto model = std::make_shared<TwoNoteModel>();
        const Estimator theirs = folderEstimator(scratch / "theirs", dataset, Pedal::Applied);

        const auto [evaluation, findings] = analyse(dataset, {{{"ours", model}}}, {theirs});
        QCOMPARE(model->chunks.load(), 2);
        const Evaluation plain =
            evaluate(dataset, {modelEstimator("ours", model, model->decoderOptions().thresholds), theirs});
        QCOMPARE(evaluation.tracks.size(), 2);
        QCOMPARE(evaluation.failures.size(), plain.failures.size());
        for (const int track : {0, 1})
            QCOMPARE(evaluation.tracks[track].scores, plain.tracks[track].scores);

        QVERIFY(findings[0].notes.total() == (NoteOutcomes{.right = 2, .missed = 1}));
        QVERIFY(findings[1].notes.total() == (NoteOutcomes{.right = 1, .octave = 1, .missed = 1}));
        QVERIFY(!findings[1].curves);
        const ThresholdCurves& curves = findings[0].curves.value();
        const auto pairAt = [](const ThresholdCurve& curve, int tenths) {
            return std::pair(curve[tenths - 1].precision, curve[tenths - 1].recall);
        };
        QCOMPARE(pairAt(curves.notesByOnset, 3), std::pair(0.75, 1.0));
        QCOMPARE(pairAt(curves.notesByOnset, 4), std::pair(1.0, 0.75));
        QCOMPARE(pairAt(curves.notesByOnset, 8), std::pair(0.0, 0.0));
        QCOMPARE(curves.notesByOnset[4].f1, evaluation.mean(0, "note_f1", 0)->mean);
        QCOMPARE(curves.framesBySounding[2].f1, evaluation.mean(0, "frame_f1", 0)->mean);
        QCOMPARE(pairAt(curves.framesBySounding, 8), std::pair(0.0, 0.0));
    }

    void tablesAsCsvHoldNoFormulas() {
        const Evaluation evaluation = twoByTwo("=1+2,\"x\"");
        const std::vector<std::string> names{"@old", "new"};
        QCOMPARE(overallTable(evaluation, names, 0).asCsv(),
                 "System,Note recall,Note F1,Note F1 low,Note F1 high\n"
                 "'@old,100.0000,60.0000,50.0000,70.0000\n"
                 "new,,70.0000,60.0000,80.0000\n"
                 "new − @old,,10.0000,10.0000,10.0000\n");
        QCOMPARE(trackTable(evaluation, names).headlines().asCsv(),
                 "Track,Note F1: @old,Note F1: new,Note F1: new − @old\n"
                 "\"'=1+2,\"\"x\"\"\",50.0000,60.0000,10.0000\n"
                 "b,70.0000,80.0000,10.0000\n");
    }

    void tablesAsLatexHoldNoCommands() {
        const std::vector<std::string> names{"[a]_1 & 5%", "\\input{x}~^$#"};
        QCOMPARE(overallTable(twoByTwo("a"), names, 0).headlines().asLatex("one\nline"), R"(% one line
% Needs \usepackage{booktabs}.
\begin{tabular}{lr}
\toprule
System & Note F1 \\
\midrule
{[}a{]}\_1 \& 5\% & 60.0 {[}50.0, 70.0{]} \\
\textbackslash{}input\{x\}\textasciitilde{}\textasciicircum{}\$\# & 70.0 {[}60.0, 80.0{]} \\
\textbackslash{}input\{x\}\textasciitilde{}\textasciicircum{}\$\# $-$ {[}a{]}\_1 \& 5\% & +10.0 {[}+10.0, +10.0{]} \\
\bottomrule
\end{tabular}
)");
        QCOMPARE(formatScore(MeanScore{-0.0001, Interval{-0.02, 0.031}}, true), "0.0 [−2.0, +3.1]");
    }

    void aShellReadsBackTheWordsOfACommand() {
        const std::vector<std::string> words{"printf", "%s|", "--a=1,2", "it's $HOME", "", "É *"};
        QCOMPARE(runProgram("/bin/sh", {"-c", shellCommand(words)}).output, "--a=1,2|it's $HOME||É *|");
    }
};

QTEST_GUILESS_MAIN(AnalysisTest)
#include "analysis_test.moc"
