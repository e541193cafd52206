#include "score_cases.h"

#include "datasets/dataset.h"
#include "metrics/statistics.h"

#include <QTest>

using namespace pitchlens;
using namespace pitchlens::test;

namespace {

void compareWithPeer(const std::vector<ScoreCase>& cases) {
    const nlohmann::json results = scoreWithPeer(cases);
    QCOMPARE(results.size(), cases.size());
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const std::vector<double> ours = cases[index].ourScores();
        const std::vector<double> theirs = results[index]["scores"];
        QCOMPARE(ours.size(), theirs.size());
        for (std::size_t score = 0; score < ours.size(); ++score)
            QVERIFY2(std::abs(ours[score] - theirs[score]) < 1e-9,
                     qPrintable(QString("case %1, score %2: %3, but mir_eval has %4")
                                    .arg(index)
                                    .arg(score)
                                    .arg(ours[score])
                                    .arg(theirs[score])));
    }
}

/// A point every 10 ms. A negative frequency is an unvoiced guess.
F0Track melodyOf(const std::vector<double>& frequencies) {
    F0Track track;
    for (const double frequency : frequencies)
        track.push_back(
            {.time = track.size() / 100.0, .frequency = std::abs(frequency), .voiced = frequency > 0});
    return track;
}

} // namespace

class ScoresTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void notesHaveKnownScores() {
        const Notes reference = {{0, 1, 60}, {0.06, 0.5, 60}, {2, 3, 64}};
        const Notes estimate = {{0.04, 0.52, 60}, {0, 0.9, 60}, {2.05, 2.5, 64}, {4, 5, 70}};
        const NoteScores onsets = scoreNotes(reference, estimate);
        QCOMPARE(onsets.precision, 0.75);
        QCOMPARE(onsets.recall, 1.0);
        QCOMPARE(onsets.f1, 6.0 / 7);
        const NoteScores offsets = scoreNotes(reference, estimate, {.offset = true});
        QCOMPARE(offsets.f1, 4.0 / 7);
        QCOMPARE(offsets.overlap, (0.9 + 0.44 / 0.48) / 2);
        QVERIFY(matchNotes(reference, estimate) == std::vector<Match>({{0, 1}, {1, 0}, {2, 2}}));
    }

    void tolerancesIncludeTheirEnds() {
        const auto isRight = [](const Note& note) {
            return matchNotes({{1, 2, 60}}, {note}, {.offset = true}).size() == 1;
        };
        QVERIFY(isRight({1.05, 2.2, 60.49}));
        QVERIFY(isRight({0.95, 1.8, 59.51}));
        QVERIFY(!isRight({1.0501, 2, 60}));
        QVERIFY(!isRight({1, 2.2001, 60}));
        QVERIFY(!isRight({1, 2, 60.51}));
    }

    void velocitiesMayDifferByALineButNotOtherwise() {
        Notes reference;
        Notes estimate;
        for (int index = 0; index < 11; ++index) {
            reference.push_back({1.0 * index, index + 0.5, 60, 20 + 10 * index});
            estimate.push_back({1.0 * index, index + 0.5, 60, 50 + 3 * index});
        }
        QCOMPARE(scoreNotes(reference, estimate, {.velocity = true}).f1, 1.0);
        estimate[5].velocity += 9;
        QCOMPARE(scoreNotes(reference, estimate, {.velocity = true}).f1, 10.0 / 11);
    }

    void aLongChainOfWrongFirstChoicesIsUndone() {
        // Each estimate lies between two references and takes the earlier, which the very last one needs.
        constexpr int count = 200'000;
        Notes reference;
        Notes estimate;
        for (int index = 0; index < count; ++index) {
            const double onset = 1 + 0.08 * index;
            reference.push_back({onset, onset + 0.05, 60});
            estimate.push_back({onset + 0.04, onset + 0.09, 60});
        }
        estimate.back() = {0.96, 1, 60};
        QCOMPARE(scoreNotes(reference, estimate).f1, 1.0);
    }

    void absurdPilesOfNotesAreRefused() {
        const Notes pile(100'000, {1, 2, 60});
        QCOMPARE(errorOf([&] { scoreNotes(pile, pile); }), "more than 2000 notes start together at 1.00 s");
        QCOMPARE(errorOf([&] { scoreFrames(pile, pile); }), "more than 500 notes sound at once");
    }

    void framesHaveKnownScores() {
        const Notes reference = {{0, 0.02, 60}, {0, 0.01, 64}};
        const Notes estimate = {
            {0, 0.01, 60.4}, {0, 0.01, 76}, {0.01, 0.02, 60}, {0.01, 0.02, 67}, {0.02, 0.03, 62}};
        QCOMPARE(scoreFrames(reference, estimate).pitch.f1, 4.0 / 7); // the last note is past the reference

        const std::vector<PitchFrame> wanted = {{0, {60, 64}}, {0.01, {60}}, {0.02, {}}};
        const std::vector<PitchFrame> given = {{0, {60.4, 76}}, {0.01, {60, 67}}, {0.02, {62}}};
        QCOMPARE(inPeerOrder(scoreMultiPitch(wanted, given)),
                 std::vector<double>({0.4, 2.0 / 3, 1.0 / 3, 1.0 / 3, 0, 2.0 / 3, 1, // pitch
                                      0.6, 1, 0.6, 0, 0, 2.0 / 3, 2.0 / 3}));        // chroma
    }

    void aNoteOfYearsCostsNoMoreThanAShortOne() {
        QCOMPARE(scoreFrames({{0, 1e9, 60}}, {{0, 5e8, 60}}).pitch.recall, 0.5);
    }

    void melodiesHaveKnownScores() {
        const MelodyScores scores =
            scoreMelody(melodyOf({0, 220, 220, 220, 0}), melodyOf({100, 221, -220, 440, 0}));
        QCOMPARE(inPeerOrder(scores), std::vector<double>({2.0 / 3, 0.5, 2.0 / 3, 1, 0.4}));
    }

    void aSparseMelodyIsInterpolatedInCents() {
        const F0Track glide = {{0, 110, 1, true}, {0.02, 440, 1, true}};
        QCOMPARE(scoreMelody(melodyOf({110, 220, 440}), glide).rawPitchAccuracy, 1.0);
    }

    void anEmptySideScoresZero() {
        const Notes one = {{0, 1, 60}};
        for (const auto& [reference, estimate] : {std::pair(one, Notes()), {{}, one}, {{}, {}}}) {
            QCOMPARE(scoreNotes(reference, estimate, {.velocity = true}).f1, 0.0);
            QCOMPARE(scoreFrames(reference, estimate).pitch.f1, 0.0);
        }
        QCOMPARE(scoreMelody(melodyOf({220, 220}), {}).overallAccuracy, 0.0);
        QCOMPARE(scoreMelody({}, melodyOf({220, 220})).overallAccuracy, 0.0);
    }

    void theBootstrapAgreesWithTheStandardError() {
        Random random(1);
        std::vector<double> values(400);
        for (double& value : values)
            value = random.normal(0.7, 0.1);
        const double reach = 1.96 * *deviationOf(values) / 20;
        const Interval interval = *bootstrapInterval(values, 5);
        QVERIFY(std::abs(interval.low - (meanOf(values) - reach)) < reach / 10);
        QVERIFY(std::abs(interval.high - (meanOf(values) + reach)) < reach / 10);
        QCOMPARE(bootstrapInterval(values, 5)->low, interval.low);
        QVERIFY(bootstrapInterval(values, 6)->low != interval.low);
        QVERIFY(!bootstrapInterval(std::vector{0.5}, 5));
        QCOMPARE(*deviationOf(std::vector{1.0, 2.0, 3.0}), 1.0);
    }

    void randomCasesEqualMirEval() {
        if (!hasPeers("mir_eval"))
            QSKIP("needs mir_eval");
        Random random(3);
        std::vector<ScoreCase> cases;
        // Crowded notes have many largest matchings, so their overlaps show whether ties break alike.
        for (int round = 0; round < 150; ++round) {
            const Notes notes = randomNotes(random, random.integer(1, 120), random.logUniform(0.1, 5),
                                            round % 3 == 0 ? 50 : 1);
            cases.push_back(notesCase(notes, misheard(notes, random)));
            if (round % 10 == 0)
                cases.push_back(framesCase(notes, misheard(notes, random)));
        }
        for (const double start : {0.0, 0.005, 0.25})
            for (const double hop : {0.01, 0.010000001, 0.02, 256.0 / 44100})
                for (const double referenceStart : {0.0, 0.02}) {
                    cases.push_back(multiPitchCase(randomFrames(random, 100, referenceStart, 0.01),
                                                   randomFrames(random, 100, start, hop)));
                    cases.push_back(melodyCase(randomMelody(random, 200, referenceStart, 0.01),
                                               randomMelody(random, 200, start, hop)));
                }
        compareWithPeer(cases);
    }

    void realLabelsEqualMirEval() {
        if (!std::filesystem::exists(sharedData("eval")) || !hasPeers("mir_eval"))
            QSKIP("needs the real recordings and mir_eval");
        Random random(4);
        std::vector<ScoreCase> cases;
        for (const char* name : {"piano", "ensemble", "guitar", "voice"}) {
            const Notes notes = openDataset(sharedData("eval") / name).tracks.at(0).loadNotes();
            cases.push_back(notesCase(notes, misheard(notes, random)));
            cases.push_back(framesCase(notes, misheard(notes, random)));
        }
        const Dataset voices = openDataset(sharedData("eval/MIR-1K"));
        const Dataset instruments = openDataset(sharedData("eval/f0-instruments"));
        for (const Track& first : {voices.tracks.at(0), voices.tracks.at(1), instruments.tracks.at(3)})
            for (const Track& second : {voices.tracks.at(1), instruments.tracks.at(1)})
                cases.push_back(melodyCase(first.loadF0(), second.loadF0()));
        compareWithPeer(cases);
    }
};

QTEST_GUILESS_MAIN(ScoresTest)
#include "scores_test.moc"
