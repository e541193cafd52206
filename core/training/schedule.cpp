#include "training/schedule.h"

#include <cmath>
#include <numbers>

namespace pitchlens {

double scheduledRate(const Settings& settings, std::int64_t step) {
    const double peak = settings.number("rate");
    const double warmup = settings.integer("warmup");
    if (step <= warmup)
        return peak * step / warmup;

    // Counted before the step, so that the last one still moves the weights.
    const double done = step - 1 - warmup;
    const double steps = settings.integer("steps");
    const std::string schedule = settings.text("schedule");
    if (schedule == "exponential")
        return peak * std::pow(settings.number("step_factor"), done);
    double height = 1;
    if (schedule == "cosine")
        height = (1 + std::cos(std::numbers::pi * done / (steps - warmup))) / 2;
    if (schedule == "trapezoid")
        height = std::min(1.0, (steps - step + 1) / std::max(1.0, settings.number("cooldown") * steps));
    return peak * std::lerp(settings.number("final_rate"), 1.0, height);
}

} // namespace pitchlens
