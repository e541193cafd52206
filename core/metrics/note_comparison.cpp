#include "metrics/note_comparison.h"

#include "metrics/frame_scores.h"
#include "metrics/note_scores.h"

namespace pitchlens {
namespace {

std::vector<bool> matchedOf(const Notes& notes, const std::vector<Match>& matches, int Match::* side) {
    std::vector<bool> matched(notes.size());
    for (const Match& match : matches)
        matched[match.*side] = true;
    return matched;
}

/// What sounds of both lists within the passage, without bends.
Notes cutTo(Range passage, const Notes& some, const Notes& more) {
    Notes cut;
    for (const Notes* notes : {&some, &more})
        for (const Note& note : *notes)
            if (const Range part{std::max(note.onset, passage.from), std::min(note.offset, passage.to)};
                part.length() > 0)
                cut.push_back({part.from, part.to, note.pitch});
    return cut;
}

} // namespace

NoteComparison compareNotes(const Notes& reference, const Notes& estimate, Range heard) {
    NoteComparison parts{.heard = heard};
    const std::vector<Match> matches = matchNotes(reference, estimate);

    const std::vector<bool> isHit = matchedOf(estimate, matches, &Match::estimate);
    for (std::size_t index = 0; index < estimate.size(); ++index)
        (isHit[index] ? parts.hits : parts.falseNotes).push_back(estimate[index]);

    const std::vector<bool> isFound = matchedOf(reference, matches, &Match::reference);
    for (std::size_t index = 0; index < reference.size(); ++index) {
        const bool wasHeard = heard.length() > 0 && heard.contains(reference[index].onset);
        (wasHeard && !isFound[index] ? parts.misses : parts.others).push_back(reference[index]);
    }

    for (const Match& match : matchNotes(reference, estimate, {.offset = true}))
        parts.wholeHits.push_back(estimate[match.estimate].onset);
    return parts;
}

PassageScores scorePassage(const NoteComparison& comparison, Range passage) {
    const auto count = [passage](const auto& items, auto onsetOf) -> int {
        return std::ranges::count_if(
            items, [passage](double onset) { return passage.contains(onset); }, onsetOf);
    };
    PassageScores scores{.hits = count(comparison.hits, &Note::onset),
                         .falseNotes = count(comparison.falseNotes, &Note::onset),
                         .misses = count(comparison.misses, &Note::onset)};
    const auto sharesOf = [&scores](int right) {
        return PrecisionRecall::fromCounts(right, scores.hits + scores.misses,
                                           scores.hits + scores.falseNotes);
    };
    scores.notes = sharesOf(scores.hits);
    scores.offsetF1 = sharesOf(count(comparison.wholeHits, std::identity())).f1;

    const Range heard{std::max(passage.from, comparison.heard.from),
                      std::min(passage.to, comparison.heard.to)};
    scores.frameF1 = scoreFrames(cutTo(heard, comparison.misses, comparison.others),
                                 cutTo(heard, comparison.hits, comparison.falseNotes), Chroma::Skipped)
                         .pitch.f1;
    return scores;
}

} // namespace pitchlens
