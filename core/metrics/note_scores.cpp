#include "metrics/note_scores.h"

#include "music/pitch.h"
#include "support/error.h"

#include <fmt/format.h>

#include <algorithm>

namespace pitchlens {
namespace {

constexpr double timeTolerance = 0.05; // seconds
constexpr double centsTolerance = 50;
constexpr double offsetShare = 0.2;
constexpr double velocityTolerance = 0.1;
constexpr int mostSimultaneousOnsets = 2000;

/// Rounded to 0.1 ms, so that a difference of exactly the tolerance passes.
double timeDistance(double first, double second) {
    return std::nearbyint(std::abs(first - second) * 1e4) / 1e4;
}

/// By way of hertz, so that rounding decides a distance of exactly 50 cents as it does in mir_eval.
double octavesOf(const Note& note) {
    return std::log2(hzFromPitch(note.pitch));
}

bool endsInTime(const Note& reference, const Note& estimate) {
    return timeDistance(reference.offset, estimate.offset) <=
           std::max(timeTolerance, offsetShare * reference.duration());
}

std::vector<Match> findCandidates(const Notes& reference, const Notes& estimate, bool withOffsets) {
    struct Start {
        double time;
        double octaves;
        int index;
    };
    std::vector<Start> starts;
    starts.reserve(estimate.size());
    for (int index = 0; index < std::ssize(estimate); ++index)
        starts.push_back({estimate[index].onset, octavesOf(estimate[index]), index});
    std::ranges::sort(starts, {}, &Start::time);

    constexpr double reach = timeTolerance + 1e-4; // beyond what rounding lets pass
    std::vector<Match> candidates;
    for (int index = 0; index < std::ssize(reference); ++index) {
        const Note& note = reference[index];
        const double octaves = octavesOf(note);
        const auto known = std::ssize(candidates);
        const auto first = std::ranges::lower_bound(starts, note.onset - reach, {}, &Start::time);
        for (auto start = first; start != starts.end() && start->time <= note.onset + reach; ++start) {
            if (start - first == mostSimultaneousOnsets)
                throw Error(fmt::format("more than {} notes start together at {:.2f} s",
                                        mostSimultaneousOnsets, note.onset));
            if (std::abs(1200 * (octaves - start->octaves)) <= centsTolerance &&
                timeDistance(note.onset, start->time) <= timeTolerance &&
                (!withOffsets || endsInTime(note, estimate[start->index])))
                candidates.push_back({index, start->index});
        }
        std::sort(candidates.begin() + known, candidates.end());
    }
    return candidates;
}

/// Fits a line from the estimate's velocities to the reference's, and drops the matches that lie far from it.
void dropWrongVelocities(const Notes& reference, const Notes& estimate, std::vector<Match>& matches) {
    double meanEstimate = 0;
    double meanReference = 0;
    for (const Match& match : matches) {
        meanEstimate += estimate[match.estimate].velocity;
        meanReference += reference[match.reference].velocity;
    }
    meanEstimate /= matches.size();
    meanReference /= matches.size();
    const auto centred = [&](const Match& match) {
        return std::pair(estimate[match.estimate].velocity - meanEstimate,
                         reference[match.reference].velocity - meanReference);
    };

    double covariance = 0;
    double variance = 0;
    for (const Match& match : matches) {
        const auto [x, y] = centred(match);
        covariance += x * y;
        variance += x * x;
    }
    const double slope = shareOf(covariance, variance);

    const auto [softest, loudest] = std::ranges::minmax_element(reference, {}, &Note::velocity);
    const double range = std::max(1, loudest->velocity - softest->velocity);
    std::erase_if(matches, [&](const Match& match) {
        const auto [x, y] = centred(match);
        return std::abs(slope * x - y) / range >= velocityTolerance;
    });
}

double overlapOf(const Note& first, const Note& second) {
    return shareOf(std::min(first.offset, second.offset) - std::max(first.onset, second.onset),
                   std::max(first.offset, second.offset) - std::min(first.onset, second.onset));
}

} // namespace

std::vector<Match> matchNotes(const Notes& reference, const Notes& estimate, NoteCriteria criteria) {
    auto matches = largestMatching(findCandidates(reference, estimate, criteria.offset));
    if (criteria.velocity && !matches.empty())
        dropWrongVelocities(reference, estimate, matches);
    return matches;
}

NoteScores scoreNotes(const Notes& reference, const Notes& estimate, NoteCriteria criteria) {
    const auto matches = matchNotes(reference, estimate, criteria);
    double overlap = 0;
    for (const Match& match : matches)
        overlap += overlapOf(reference[match.reference], estimate[match.estimate]);
    return {PrecisionRecall::fromCounts(matches.size(), reference.size(), estimate.size()),
            shareOf(overlap, matches.size())};
}

} // namespace pitchlens
