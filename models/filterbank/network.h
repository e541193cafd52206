#pragma once

#include "filterbank/front_end.h"

namespace pitchlens::filterbank {

/// Each batch × frames × keys, in float32.
struct Logits {
    torch::Tensor onset;
    torch::Tensor offset;
    torch::Tensor frame;
};

class AcousticStack;
class RecurrentHead;

/// Onsets and Frames, in its second version and without velocities, behind a front end.
class Network : public torch::nn::Module {
public:
    explicit Network(const Settings& settings);

    /// `prepared` is a batch of FrontEnd::prepare(). Without a `peak` power, each example has its own.
    Logits forward(const torch::Tensor& prepared, std::optional<double> peak = {}) const;

    std::shared_ptr<FrontEnd> frontEnd;

private:
    std::shared_ptr<AcousticStack> m_onsetStack, m_offsetStack, m_pitchStack;
    std::shared_ptr<RecurrentHead> m_onsetHead, m_offsetHead, m_frameHead;
    torch::nn::Linear m_pitchHead{nullptr};
};

} // namespace pitchlens::filterbank
