#include "fixtures.h"

#include "metrics/frame_scores.h"
#include "metrics/note_comparison.h"
#include "metrics/note_scores.h"
#include "support/random.h"

#include <QTest>

#include <rapidcheck.h>

using namespace pitchlens;

class NoteComparisonTest : public QObject {
    Q_OBJECT

    const Notes m_reference{{1, 2, 60}, {2.99, 4, 62}, {5, 6, 64}, {9, 10, 65}};
    const Notes m_estimate{{1, 2, 60.2}, {3.01, 3.5, 62}, {5, 6, 76}};

private Q_SLOTS:
    void whatWasNotHeardIsNotMissed() {
        const NoteComparison parts = compareNotes(m_reference, m_estimate, {0, 8});
        QCOMPARE(parts.hits, (Notes{m_estimate[0], m_estimate[1]}));
        QCOMPARE(parts.falseNotes, Notes{m_estimate[2]});
        QCOMPARE(parts.misses, Notes{m_reference[2]});
        QCOMPARE(parts.others, (Notes{m_reference[0], m_reference[1], m_reference[3]}));
        QVERIFY(compareNotes({{0, 1, 60}}, {}, {0, 0}).misses.empty());
    }

    void anEdgeOfThePassageDoesNotPartAPair() {
        const NoteComparison parts = compareNotes(m_reference, m_estimate, {0, 8});
        const PassageScores before = scorePassage(parts, {0, 3});
        QCOMPARE((std::array{before.hits, before.falseNotes, before.misses}), (std::array{1, 0, 0}));
        QCOMPARE(before.offsetF1, 1.0);
        const PassageScores after = scorePassage(parts, {3, 10});
        QCOMPARE((std::array{after.hits, after.falseNotes, after.misses}), (std::array{1, 1, 1}));
        QCOMPARE(after.notes.f1, 0.5);
        QCOMPARE(after.offsetF1, 0.0);
        QVERIFY(std::abs(after.frameF1 - 2 * 0.49 / (2 + 1.49)) < 0.01);
    }

    void theWholeScoresAsAnEvaluationDoes() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random random(seed);
            std::array<Notes, 2> sides;
            for (Notes& notes : sides) {
                notes.resize(random.integer(0, 60));
                for (Note& note : notes) {
                    const double onset = random.uniform(0, 2);
                    note = {onset, onset + random.uniform(0.05, 0.3), random.uniform(60, 62)};
                }
                sortNotes(notes);
            }
            const auto& [reference, estimate] = sides;
            const PassageScores scores = scorePassage(compareNotes(reference, estimate, {0, 3}), {0, 3});
            RC_ASSERT(scores.notes.precision == scoreNotes(reference, estimate).precision);
            RC_ASSERT(scores.notes.recall == scoreNotes(reference, estimate).recall);
            RC_ASSERT(scores.offsetF1 == scoreNotes(reference, estimate, {.offset = true}).f1);
            RC_ASSERT(scores.frameF1 == scoreFrames(reference, estimate).pitch.f1);
        }));
    }
};

QTEST_GUILESS_MAIN(NoteComparisonTest)
#include "note_comparison_test.moc"
