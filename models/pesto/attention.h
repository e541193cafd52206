#pragma once

#include <torch/torch.h>

namespace pitchlens::pesto {

/// Gates frames × channels × 1 × bins by what each frame holds.
class Attention : public torch::nn::Module {
public:
    /// `kind` is "se", "cbam", "ca" or "se+ca".
    Attention(const std::string& kind, std::int64_t channels);

    torch::Tensor forward(torch::Tensor input);

private:
    torch::nn::Sequential m_squeeze{nullptr};    ///< SE's network, which CBAM has too
    torch::nn::Conv2d m_spatial{nullptr};        ///< CBAM's gate along frequency
    torch::nn::Sequential m_coordinate{nullptr}; ///< CA's network
};

} // namespace pitchlens::pesto
