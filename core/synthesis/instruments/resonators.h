#pragma once

#include "synthesis/instruments/catalogue.h"
#include "synthesis/instruments/tone.h"
#include "synthesis/signal.h"

namespace pitchlens::synthesis {

/// A randomly built set of struck or plucked strings or bars, whose tones are sums of decaying partials.
class Resonators {
public:
    /// For Action::Hammered, Plucked or Mallet.
    Resonators(Action action, Random& random);

    /// At least as long as the note and its release.
    std::optional<Tone> toneFor(const Note& note, int rate, Random& random) const;

private:
    double partialRatio(int partial, double pitch) const;

    Action m_action;
    Colour m_body;
    double m_stiffness;  ///< inharmonicity coefficient at middle C
    double m_decay;      ///< seconds: time constant of the fundamental at middle C
    double m_losses;     ///< extra nepers per second at 1 kHz
    double m_position;   ///< where the string is set going, as a fraction of its length
    double m_slope;      ///< the power of its number by which a partial is weaker
    double m_brightness; ///< Hz above which a medium stroke excites little
    double m_radiation;  ///< Hz below which the body gives out little
    std::vector<double> m_barRatios;
};

} // namespace pitchlens::synthesis
