#pragma once

#include <torch/torch.h>

namespace pitchlens::padac {

/// x + sin²(αx) / α, with an α for each channel of a signal: batch × channels × rows × time.
class Snake : public torch::nn::Module {
public:
    explicit Snake(std::int64_t channels);

    torch::Tensor forward(const torch::Tensor& signal) const;

private:
    torch::Tensor m_alpha;
};

} // namespace pitchlens::padac
