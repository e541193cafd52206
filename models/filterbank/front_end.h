#pragma once

#include "dsp/vqt.h"
#include "filterbank/tap_bank.h"

namespace pitchlens::filterbank {

/// From audio to the picture that the transcriber sees, in three stages.
class FrontEnd : public torch::nn::Module {
public:
    explicit FrontEnd(const Settings& settings);

    std::int64_t bins() const;

    /// Samples that prepare() needs before the first frame's centre, and after the last one's.
    int margin() const;

    /// What does not learn, on the CPU and any thread: a fixed transform's powers, or else the samples.
    torch::Tensor prepare(std::span<const float> samples, std::int64_t frames) const;

    /// Batch × frames × bins, of a batch of those.
    torch::Tensor powers(const torch::Tensor& prepared) const;

    /// The powers' last 80 dB under `peak` as 0 to 1, and for a bank of taps normalised.
    torch::Tensor picture(const torch::Tensor& powers, const torch::Tensor& peak);

    const Design design;
    std::shared_ptr<TapBank> bank; ///< null for a fixed transform

private:
    std::optional<Vqt> m_vqt;
    torch::Tensor m_weighting; ///< the mel filters, or the length of each of the VQT's
    torch::nn::BatchNorm1d m_norm{nullptr};
};

} // namespace pitchlens::filterbank
