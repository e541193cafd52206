#pragma once

#include "training/model_file.h"

namespace pitchlens::pesto {

/// From a checkpoint in the authors' pesto-pitch package. Beside the network's tensors it has `shift`, and
/// may have those of a ConfidenceHead under `confidence.`. Throws Error.
ModelFile convertPublished(std::string_view bytes);

/// The second paper's judge of voicing. It depends on the recording's level.
class ConfidenceHead : public torch::nn::Module {
public:
    explicit ConfidenceHead(std::int64_t bins);

    /// One value for each row of frames × bins decibels.
    torch::Tensor forward(const torch::Tensor& decibels) const;

private:
    torch::nn::Conv1d m_convolution;
    torch::nn::Linear m_linear;
};

} // namespace pitchlens::pesto
