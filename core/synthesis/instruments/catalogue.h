#pragma once

#include "synthesis/writing/harmony.h"

#include <span>

namespace pitchlens::synthesis {

/// How an instrument makes its sound, which decides how it is played and which model stands in for it.
enum class Action { Hammered, Plucked, Mallet, Organ, Bowed, Reed, Clarinet, Flute, Brass, Sung };

struct Instrument {
    int program = 0; ///< General MIDI, from 0
    Action action = Action::Hammered;
    Range range;
    double weight = 1; ///< how often it is drawn, against the rest of its group
};

constexpr Instrument grandPiano{0, Action::Hammered, {21, 108}};

std::span<const Instrument> otherKeyboards();
std::span<const Instrument> guitars();
std::span<const Instrument> otherPluckedStrings();
std::span<const Instrument> basses();

/// Bowed strings, woodwinds and brass.
std::span<const Instrument> melodyInstruments();

/// String sections, choirs and synthesiser pads.
std::span<const Instrument> pads();

/// An item, with a chance in proportion to its `weight`.
template <typename Items>
const auto& pickWeighted(const Items& items, Random& random) {
    double total = 0;
    for (const auto& item : items)
        total += item.weight;
    double left = random.uniform(0, total);
    for (const auto& item : items) {
        left -= item.weight;
        if (left < 0)
            return item;
    }
    return items.back();
}

} // namespace pitchlens::synthesis
