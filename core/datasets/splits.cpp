#include "datasets/splits.h"

#include "support/error.h"
#include "support/random.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

namespace pitchlens {
namespace {

constexpr std::array<std::string_view, 3> splitNames{"train", "validation", "test"};

using Groups = std::set<std::string>;

Groups groupsIn(std::span<const Track> tracks, Split split) {
    Groups groups;
    for (const Track& track : tracks)
        if (track.split == split)
            groups.insert(track.group);
    return groups;
}

/// Returns how many training tracks were in those groups.
int moveFromTraining(std::span<Track> tracks, const Groups& groups, Split split) {
    int moved = 0;
    for (Track& track : tracks) {
        if (track.split == Split::Train && groups.contains(track.group)) {
            track.split = split;
            ++moved;
        }
    }
    return moved;
}

/// The `count` groups whose names draw the lowest lots.
Groups draw(const Groups& groups, std::size_t count, std::uint64_t seed) {
    std::set<std::pair<std::uint64_t, std::string>> lots;
    for (const std::string& group : groups) {
        Random random(seed);
        for (const unsigned char letter : group)
            random = random.fork(letter);
        lots.emplace(random.bits(), group);
    }
    Groups drawn;
    for (auto lot = lots.begin(); drawn.size() < count; ++lot)
        drawn.insert(lot->second);
    return drawn;
}

std::size_t tenthOf(std::size_t count) {
    return std::max<std::size_t>(1, (count + 5) / 10);
}

} // namespace

std::string_view splitName(Split split) {
    return splitNames[static_cast<std::size_t>(split)];
}

std::optional<Split> parseSplit(std::string_view name) {
    if (name == "all")
        return std::nullopt;
    const auto found = std::ranges::find(splitNames, name);
    if (found == splitNames.end())
        throw Error(fmt::format("\"{}\" is not a split; choose train, validation, test or all", name));
    return static_cast<Split>(found - splitNames.begin());
}

void splitBySeed(std::span<Track> tracks, std::uint64_t seed) {
    const std::size_t count = tenthOf(groupsIn(tracks, Split::Train).size());
    for (const Split split : {Split::Validation, Split::Test})
        if (const Groups left = groupsIn(tracks, Split::Train); left.size() > count)
            moveFromTraining(tracks, draw(left, count, seed), split);
}

void setValidationAside(std::span<Track> tracks, std::uint64_t seed) {
    if (!groupsIn(tracks, Split::Validation).empty() ||
        moveFromTraining(tracks, groupsIn(tracks, Split::Test), Split::Validation) > 0)
        return;
    if (const Groups groups = groupsIn(tracks, Split::Train); groups.size() > 1)
        moveFromTraining(tracks, draw(groups, tenthOf(groups.size()), seed), Split::Validation);
}

} // namespace pitchlens
