#include "audio/loudness.h"

#include <ebur128.h>

#include <algorithm>

namespace pitchlens {

LoudnessMeter::LoudnessMeter(int rate) {
    ebur128_state* state = ebur128_init(1, rate, EBUR128_MODE_I | EBUR128_MODE_HISTOGRAM);
    if (!state)
        throw std::bad_alloc();
    m_state.reset(state, [](ebur128_state* own) { ebur128_destroy(&own); });
}

void LoudnessMeter::add(std::span<const float> samples) {
    ebur128_add_frames_float(static_cast<ebur128_state*>(m_state.get()), samples.data(), samples.size());
}

double LoudnessMeter::loudness() const {
    double found = silence;
    ebur128_loudness_global(static_cast<ebur128_state*>(m_state.get()), &found);
    return std::max(found, silence);
}

} // namespace pitchlens
