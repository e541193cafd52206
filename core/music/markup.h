#pragma once

#include "music/beats.h"
#include "support/range.h"

#include <optional>

namespace pitchlens {

/// A voice or instrument that notes are assigned to.
struct NamedPart {
    static constexpr int most = 15; ///< MIDI has no more channels for pitches

    std::string name;
    int program = 0; ///< General MIDI, from 0

    bool operator==(const NamedPart&) const = default;
};

struct Section {
    Range time;
    std::string name;

    bool operator==(const Section&) const = default;
};

/// What is known of a piece besides its notes.
struct Markup {
    std::optional<double> tuning;             ///< by default the notes' own
    std::vector<NamedPart> parts{{"Part 1"}}; ///< one for each Note::part
    std::vector<Section> sections;            ///< by their starts
    Beats beats;

    bool operator==(const Markup&) const = default;
};

} // namespace pitchlens
