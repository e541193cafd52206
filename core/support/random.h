#pragma once

#include <cmath>
#include <cstdint>
#include <iterator>
#include <numbers>
#include <utility>

namespace pitchlens {

/// Seeded random numbers (SplitMix64) that are the same with every standard library, as those of
/// <random>'s distributions are not.
class Random {
public:
    explicit Random(std::uint64_t seed) : m_state(seed) {}

    /// An independent generator for item `index`, so that results do not depend on the order of work.
    Random fork(std::uint64_t index) const { return Random(Random(m_state ^ Random(index).bits()).bits()); }

    std::uint64_t bits() {
        std::uint64_t value = m_state += 0x9e3779b97f4a7c15;
        value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
        value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
        return value ^ (value >> 31);
    }

    double uniform(double low = 0, double high = 1) { return low + (high - low) * (bits() >> 11) * 0x1p-53; }
    double logUniform(double low, double high) { return low * std::pow(high / low, uniform()); }
    bool chance(double probability) { return uniform() < probability; }

    /// Both ends included.
    std::int64_t integer(std::int64_t low, std::int64_t high) {
        return low + static_cast<std::int64_t>(bits() % static_cast<std::uint64_t>(high - low + 1));
    }

    double normal(double mean = 0, double deviation = 1) {
        const double radius = std::sqrt(-2 * std::log(1 - uniform()));
        return mean + deviation * radius * std::cos(uniform(0, 2 * std::numbers::pi));
    }

    template <typename Items>
    const auto& pick(const Items& items) {
        return items[integer(0, std::ssize(items) - 1)];
    }

    template <typename Items>
    void shuffle(Items& items) {
        for (auto last = std::ssize(items) - 1; last > 0; --last)
            std::swap(items[last], items[integer(0, last)]);
    }

private:
    std::uint64_t m_state;
};

} // namespace pitchlens
