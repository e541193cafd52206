#include "project/corrections.h"
#include "project/edits.h"
#include "support/random.h"

#include <QTest>

#include <rapidcheck.h>

using namespace pitchlens;

namespace {

using Spans = std::vector<std::array<double, 3>>;

Spans spansOf(const Notes& notes) {
    Spans spans;
    for (const Note& note : notes)
        spans.push_back({note.onset, note.offset, note.pitch});
    return spans;
}

void edit(Corrections& corrections, NoteEdit notes) {
    Change(corrections, std::move(notes), corrections.marks).apply(corrections);
}

/// No two on one key overlap, as with a model.
Notes randomNotes(Random& random) {
    Notes notes;
    for (int key = 60; key < 65; ++key) {
        for (double end = 0; end < 9;) {
            const double onset = end + random.uniform();
            end = onset + random.uniform(0.05, 1);
            notes.push_back({onset, end, key + random.uniform(-0.2, 0.2), 64, 0.5F, {0, 0.1F}});
        }
    }
    sortNotes(notes);
    return notes;
}

NoteEdit randomEdit(Random& random, const Notes& shown) {
    Notes taken;
    std::ranges::copy_if(shown, std::back_inserter(taken), [&](const Note&) { return random.chance(0.15); });
    switch (random.integer(0, 5)) {
    case 0:
        return {taken, {}};
    case 1:
        return {{}, moved(taken, random.uniform(-3, 3), 0, 12)};
    case 2:
        return {taken, moved(taken, random.uniform(-1, 1), random.integer(-2, 2), 12)};
    case 3:
        return {taken, resized(taken, random.uniform(-1, 1), random.uniform(-1, 1), 12)};
    case 4:
        return {taken, splitAt(taken, random.uniform(0, 10))};
    default:
        return {taken, merged(taken, 0)};
    }
}

F0Track curveOf(std::initializer_list<double> frequencies) {
    F0Track curve;
    for (const double hz : frequencies)
        curve.push_back({curve.size() * 0.25, hz, 1, hz > 0});
    return curve;
}

} // namespace

class CorrectionsTest : public QObject {
    Q_OBJECT

    const Notes m_found{{0, 1, 60}, {1, 2, 60}, {1, 2, 64}, {3, 4, 67}};

private Q_SLOTS:
    void correctionsOutliveAnotherModelsNotes() {
        Corrections corrections;
        edit(corrections, {{m_found[1]}, {}});
        edit(corrections, {{m_found[3]}, moved({m_found[3]}, 0, 12, 9)});
        QCOMPARE(spansOf(corrections.applyTo(m_found)), (Spans{{0, 1, 60}, {1, 2, 64}, {3, 4, 79}}));

        // It joins the repeated note, is a little off throughout, and hears one note more.
        const Notes other{
            {0.02, 2.1, 60.2}, {0.97, 1.5, 63.9}, {2.95, 3.4, 66.8}, {3.4, 4.2, 67.1}, {5, 6, 70}};
        QCOMPARE(spansOf(corrections.applyTo(other)),
                 (Spans{{0.02, 1, 60.2}, {0.97, 1.5, 63.9}, {3, 4, 79}, {5, 6, 70}}));
        QCOMPARE(spansOf(corrections.applyTo(Notes())), (Spans{{3, 4, 79}}));
    }

    void aNoteThatPassesOverAnotherLeavesItUnharmed() {
        Corrections corrections;
        edit(corrections, {{m_found[1]}, moved({m_found[1]}, 0, 4, 9)});
        QCOMPARE(corrections.applyTo(m_found).size(), 3U);
        edit(corrections, {corrections.notes, moved(corrections.notes, 0, 1, 9)});
        QCOMPARE(spansOf(corrections.applyTo(m_found)),
                 (Spans{{0, 1, 60}, {1, 2, 64}, {1, 2, 65}, {3, 4, 67}}));
    }

    void checkedPassagesAndRetakesNoLongerFollowTheModel() {
        Corrections corrections;
        corrections.marks.setChecked({0.5, 1.5}, true);
        corrections.marks.setChecked({1.2, 2.5}, true);
        corrections.marks.setChecked({2, 2.2}, false);
        QCOMPARE(corrections.marks.checked, (std::vector<Range>{{0.5, 2}, {2.2, 2.5}}));
        corrections.marks.retakes.push_back(
            {{2.8, 5}, std::make_shared<Notes>(Notes{{3, 4, 55}, {4, 5, 57}})});
        edit(corrections, {{{4, 5, 57}}, {}});
        QCOMPARE(spansOf(corrections.applyTo(m_found)), (Spans{{0, 1, 60}, {3, 4, 55}}));
    }

    void candidatesAreNeitherShownNorRejected() {
        Corrections corrections;
        edit(corrections, {{m_found[3]}, {}});
        const Notes faint{{0, 0.5, 60}, {0.5, 1, 60}, {1, 2, 72}, {2.9, 4.3, 67}};
        QCOMPARE(spansOf(corrections.candidatesAmong(faint, corrections.applyTo(m_found))),
                 (Spans{{1, 2, 72}}));
    }

    void anyEditsShowWhatTheyGaveAndCanBeUndone() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random random(seed);
            Corrections corrections;
            std::vector<std::pair<Change, Spans>> history;
            const Notes original = randomNotes(random);
            for (int step = 0; step < 15; ++step) {
                const Notes found = random.chance(0.3) ? randomNotes(random) : original;
                const NoteEdit notes = randomEdit(random, corrections.applyTo(found));
                history.emplace_back(Change(corrections, notes, {}), spansOf(corrections.applyTo(original)));
                history.back().first.apply(corrections);
                const Notes shown = corrections.applyTo(randomNotes(random));
                RC_ASSERT(std::ranges::is_sorted(shown, {}, placeOf));
                for (const Note& note : history.back().first.given())
                    RC_ASSERT(note.onset >= 0 && note.duration() > 0 && std::ranges::count(shown, note) > 0);
            }
            for (; !history.empty(); history.pop_back()) {
                history.back().first.revert(corrections);
                RC_ASSERT(std::ranges::is_permutation(spansOf(corrections.applyTo(original)),
                                                      history.back().second));
            }
            RC_ASSERT(corrections == Corrections());
        }));
    }

    void splittingAndMergingKeepThePitchThatSounds() {
        const Note slide{.onset = 1, .offset = 2, .pitch = 60, .bend = {0, 0, 0.2F, 0.2F}, .label = "sigh"};
        const Notes pieces = splitAt({slide}, 1.5);
        QCOMPARE(spansOf(pieces), (Spans{{1, 1.5, 60}, {1.5, 2, 60}}));
        QCOMPARE(pieces[1].bend, (std::vector{0.2F, 0.2F}));
        const Note whole = merged(pieces, 0).at(0);
        QCOMPARE(whole.label, "sigh");
        QVERIFY(whole.pitchAt(1.2) == 60 && std::abs(whole.pitchAt(1.8) - 60.2) < 1e-6);

        QCOMPARE(merged({{0, 0.2, 59}, {0.2, 1, 60}}, 0).at(0).pitchAt(0.1), 59.0);
        QCOMPARE(spansOf(merged({{0, 1, 60}, {0, 1, 64}, {1, 2, 60}}, 0)), (Spans{{0, 2, 60}, {0, 1, 64}}));
    }

    void notesStayInTheRecordingAndOnTheKeys() {
        QCOMPARE(spansOf(moved({{1, 2, 30}, {3, 4, 60}}, -5, -12, 9)), (Spans{{0, 1, 30}, {2, 3, 60}}));
        QCOMPARE(spansOf(resized({{1, 2, 60}}, 0, 20, 9)), (Spans{{1, 9, 60}}));
        QCOMPARE(resized({{1, 2, 60}}, 5, 0, 9).at(0).onset, 2 - shortestEditedNote);
    }

    void aRepairedCurveStaysWhateverTheTrackerFindsNext() {
        const F0Track jumpy = curveOf({220, 221, 444, 0, 446, 224, 112});
        QVERIFY(repaired(jumpy, {0, 9}, CurveRepair::MendOctaves) ==
                curveOf({220, 221, 222, 0, 223, 224, 224}));
        QVERIFY(!repaired(jumpy, {0, 0.1}, CurveRepair::Erase).at(0).voiced);
        Corrections corrections;
        corrections.marks.curvePatches = {
            std::make_shared<F0Track>(repaired(jumpy, {0.4, 1.1}, CurveRepair::OctaveDown))};
        QVERIFY(corrections.applyTo(curveOf({1, 2, 3, 4, 5, 6})) == curveOf({1, 2, 222, 0, 223, 6}));
    }
};

QTEST_GUILESS_MAIN(CorrectionsTest)
#include "corrections_test.moc"
