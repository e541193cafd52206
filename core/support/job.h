#pragma once

#include <functional>
#include <stdexcept>
#include <stop_token>
#include <string>

namespace pitchlens {

/// Thrown out of long work whose job was asked to stop.
class Cancelled : public std::runtime_error {
public:
    Cancelled() : std::runtime_error("cancelled") {}
};

/// How long work talks to whoever started it. The callbacks are optional and may run on any thread.
struct Job {
    std::stop_token stop;
    std::function<void(double)> onProgress; ///< 0 to 1
    std::function<void(const std::string&)> onWarning;

    void throwIfStopped() const {
        if (stop.stop_requested())
            throw Cancelled();
    }

    /// Also the place where a stop request takes effect.
    void progress(double fraction) const {
        throwIfStopped();
        if (onProgress)
            onProgress(fraction);
    }

    void warn(const std::string& message) const {
        if (onWarning)
            onWarning(message);
    }

    /// The job for step `index` of `count` equal steps. It must not outlive this one.
    Job step(std::size_t index, std::size_t count) const {
        const auto scaled = [this, index, count](double fraction) { progress((index + fraction) / count); };
        return {stop, scaled, onWarning};
    }
};

} // namespace pitchlens
