#include "metrics/f0_errors.h"

#include "metrics/melody_scores.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace pitchlens {

F0Errors& F0Errors::operator+=(const F0Errors& other) {
    right += other.right;
    octave += other.octave;
    wrong += other.wrong;
    missed += other.missed;
    falselyVoiced += other.falselyVoiced;
    silent += other.silent;
    std::ranges::transform(byCents, other.byCents, byCents.begin(), std::plus());
    return *this;
}

F0Errors findF0Errors(const F0Track& reference, const F0Track& estimate) {
    F0Errors errors;
    compareMelodies(reference, estimate, [&errors](const MelodyFrame& frame) {
        if (!frame.voiced) {
            ++(frame.calledVoiced ? errors.falselyVoiced : errors.silent);
        } else if (!frame.calledVoiced || !frame.centsSharp) {
            ++errors.missed;
        } else {
            ++(frame.hasRightPitch() ? errors.right : frame.hasRightChroma() ? errors.octave : errors.wrong);
            const long bin = std::lround((*frame.centsSharp + F0Errors::widestCents) / F0Errors::centsPerBin);
            if (bin >= 0 && bin < std::ssize(errors.byCents))
                ++errors.byCents[bin];
        }
    });
    return errors;
}

} // namespace pitchlens
