#include "metrics/matching.h"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace pitchlens {
namespace {

constexpr int none = -1;

/// Hopcroft and Karp's algorithm after a greedy start. The order of every loop decides ties.
class Matcher {
public:
    explicit Matcher(std::span<const Match> candidates)
        : m_estimateOf(candidates.back().reference + 1, none),
          m_referenceOf(std::ranges::max(candidates, {}, &Match::estimate).estimate + 1, none),
          m_firstOption(m_referenceOf.size() + 1),
          m_options(candidates.size()) {
        m_estimates.reserve(m_referenceOf.size());
        for (const Match& candidate : candidates)
            if (m_firstOption[candidate.estimate]++ == 0)
                m_estimates.push_back(candidate.estimate);
        std::partial_sum(m_firstOption.begin(), m_firstOption.end(), m_firstOption.begin());
        for (const Match& candidate : std::views::reverse(candidates))
            m_options[--m_firstOption[candidate.estimate]] = candidate.reference;
    }

    std::vector<Match> solve() {
        matchGreedily();
        for (auto ends = findShortestPaths(); !ends.empty(); ends = findShortestPaths()) {
            std::vector<bool> visited(m_referenceOf.size());
            for (const int end : ends)
                augmentFrom(end, visited);
        }

        std::vector<Match> matches;
        matches.reserve(m_estimates.size());
        for (int reference = 0; reference < std::ssize(m_estimateOf); ++reference)
            if (m_estimateOf[reference] != none)
                matches.push_back({reference, m_estimateOf[reference]});
        return matches;
    }

private:
    std::span<const int> optionsOf(int estimate) const {
        return {m_options.data() + m_firstOption[estimate], m_options.data() + m_firstOption[estimate + 1]};
    }

    void join(int reference, int estimate) {
        m_estimateOf[reference] = estimate;
        m_referenceOf[estimate] = reference;
    }

    void matchGreedily() {
        for (const int estimate : m_estimates)
            for (const int reference : optionsOf(estimate))
                if (m_estimateOf[reference] == none) {
                    join(reference, estimate);
                    break;
                }
    }

    /// Searches outwards from the free estimates, and returns the nearest free references.
    std::vector<int> findShortestPaths() {
        std::vector<int> layer;
        for (const int estimate : m_estimates)
            if (m_referenceOf[estimate] == none)
                layer.push_back(estimate);
        if (layer.empty())
            return {};

        m_reachedFrom.assign(m_estimateOf.size(), {});
        std::vector<bool> inEarlierLayer(m_estimateOf.size());
        std::vector<int> ends;
        while (!layer.empty() && ends.empty()) {
            std::vector<int> reached;
            for (const int estimate : layer)
                for (const int reference : optionsOf(estimate)) {
                    if (inEarlierLayer[reference])
                        continue;
                    if (m_reachedFrom[reference].empty())
                        reached.push_back(reference);
                    m_reachedFrom[reference].push_back(estimate);
                }
            layer.clear();
            for (const int reference : reached) {
                inEarlierLayer[reference] = true;
                if (m_estimateOf[reference] == none)
                    ends.push_back(reference);
                else
                    layer.push_back(m_estimateOf[reference]);
            }
        }
        return ends;
    }

    /// Walks back from a free reference to a free estimate, if it can, and swaps the partners on the way.
    /// A path can be as long as a trill, too long for recursion.
    void augmentFrom(int end, std::vector<bool>& visited) {
        struct Step {
            int reference;
            std::size_t tried = 0;
        };
        std::vector<Step> path{{end}};
        while (!path.empty()) {
            Step& step = path.back();
            if (step.tried == m_reachedFrom[step.reference].size()) {
                path.pop_back();
                continue;
            }
            const int estimate = m_reachedFrom[step.reference][step.tried++];
            if (visited[estimate])
                continue;
            visited[estimate] = true;
            if (m_referenceOf[estimate] == none)
                break;
            path.push_back({m_referenceOf[estimate]});
        }
        for (const Step& step : path)
            join(step.reference, m_reachedFrom[step.reference][step.tried - 1]);
    }

    std::vector<int> m_estimateOf;
    std::vector<int> m_referenceOf;
    std::vector<std::size_t> m_firstOption;      ///< where each estimate's part of m_options starts
    std::vector<int> m_options;                  ///< the references that each estimate may take
    std::vector<int> m_estimates;                ///< those with options, in the order of their first
    std::vector<std::vector<int>> m_reachedFrom; ///< for each reference, estimates of the layer before it
};

} // namespace

std::vector<Match> largestMatching(std::span<const Match> candidates) {
    return candidates.empty() ? std::vector<Match>() : Matcher(candidates).solve();
}

PrecisionRecall PrecisionRecall::fromCounts(double hits, double references, double estimates) {
    return {.precision = shareOf(hits, estimates),
            .recall = shareOf(hits, references),
            .f1 = shareOf(2 * hits, references + estimates)};
}

} // namespace pitchlens
