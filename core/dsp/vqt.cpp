#include "dsp/vqt.h"

#include "dsp/hann_bank.h"
#include "music/pitch.h"
#include "support/error.h"
#include "support/parallel.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>

namespace pitchlens {
namespace {

/// Bins share a block size while their windows are within this ratio. A wider group saves an FFT of the
/// signal, but its short windows need more weights than stay in the cache.
constexpr double groupRatio = 8;

constexpr int longestWindow = 1 << 22;  // samples
constexpr int samplesPerTask = 1 << 17; // enough to be worth a thread

/// Neighbouring bins, with a bank for each block shape that has been asked for.
struct Group {
    int firstBin = 0;
    std::vector<HannFilter> filters;
    mutable std::map<HannBank::Shape, HannBank> banks;
};

std::vector<Group> groupsOf(const VqtSettings& settings) {
    const double rate = settings.grid.rate;
    const double alpha = settings.alpha > 0 ? settings.alpha : std::exp2(1.0 / settings.binsPerOctave) - 1;
    std::vector<Group> groups;
    for (int bin = 0; bin < settings.binCount; ++bin) {
        const double hz = hzFromPitch(settings.pitchOfBin(bin));
        if (hz > rate / 2)
            break;
        const HannFilter filter{hz / rate, rate / (alpha * hz + settings.gamma)};
        if (filter.length < 2 || filter.length > longestWindow)
            throw Error(fmt::format("a transform's windows must last 2 to {} samples", longestWindow));
        if (groups.empty() || filter.length * groupRatio < groups.back().filters.front().length)
            groups.push_back({.firstBin = bin});
        groups.back().filters.push_back(filter);
    }
    return groups;
}

} // namespace

struct Vqt::State {
    VqtSettings settings;
    std::vector<Group> groups;
    mutable std::mutex banksMutex;

    const HannBank& bank(const Group& group, HannBank::Shape shape) const {
        const std::scoped_lock lock(banksMutex);
        return group.banks.try_emplace(shape, group.filters, settings.grid.hop, shape).first->second;
    }
};

Vqt::Vqt(const VqtSettings& settings) {
    if (std::min({settings.grid.rate, settings.grid.hop, settings.binsPerOctave, settings.binCount}) < 1 ||
        settings.alpha < 0 || settings.gamma < 0)
        throw Error(
            "a transform's rate, hop and bin counts must be positive, its alpha and gamma not negative");
    auto state = std::make_unique<State>();
    state->settings = settings;
    state->groups = groupsOf(settings);
    m_state = std::move(state);
}

Vqt::~Vqt() = default;

const VqtSettings& Vqt::settings() const {
    return m_state->settings;
}

std::int64_t Vqt::reach() const {
    return m_state->groups.empty() ? 0 : m_state->groups.front().filters.front().reach();
}

std::vector<float> Vqt::magnitudes(std::span<const float> samples, std::int64_t firstCentre,
                                   std::int64_t frameCount) const {
    if (frameCount <= 0)
        return {};
    const int hop = settings().grid.hop;
    const int binCount = settings().binCount;

    struct Task {
        const Group* group;
        HannBank::Shape shape;
        std::int64_t firstFrame;
        std::int64_t frameCount;
    };
    std::vector<Task> tasks;
    for (const Group& group : m_state->groups) {
        const HannBank::Shape shape = HannBank::shapeFor(group.filters.front().reach(), hop, frameCount);
        const std::int64_t step = shape.frames * std::max(1, samplesPerTask / shape.length);
        for (std::int64_t first = 0; first < frameCount; first += step)
            tasks.push_back({&group, shape, first, std::min(step, frameCount - first)});
    }

    std::vector<float> rows(frameCount * binCount);
    const auto run = [&](std::size_t index) {
        const Task& task = tasks[index];
        m_state->bank(*task.group, task.shape)
            .apply(samples, firstCentre + task.firstFrame * hop, task.frameCount,
                   &rows[task.firstFrame * binCount + task.group->firstBin], binCount);
    };
    parallelFor(tasks.size(), run);
    return rows;
}

} // namespace pitchlens
