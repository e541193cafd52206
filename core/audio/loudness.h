#pragma once

#include <memory>
#include <span>

namespace pitchlens {

/// Integrated loudness by ITU-R BS.1770, in flat memory.
class LoudnessMeter {
public:
    static constexpr double silence = -70; ///< LUFS; the standard's absolute gate

    explicit LoudnessMeter(int rate);

    /// Takes the mono samples that follow those given so far.
    void add(std::span<const float> samples);

    /// In LUFS, to 0.1; `silence` for anything quieter, or shorter than 0.4 s.
    double loudness() const;

private:
    std::shared_ptr<void> m_state;
};

} // namespace pitchlens
