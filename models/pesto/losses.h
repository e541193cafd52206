#pragma once

#include <torch/torch.h>

// Each takes frames × classCount probabilities, and gives a mean over the frames. `shifts` holds for each
// frame by how many bins the sound behind `shifted` is higher.

namespace pitchlens::pesto {

enum class CrossEntropy {
    Code, ///< of the probabilities' own softmax, as in the authors' training code
    Paper
};

torch::Tensor invarianceLoss(const torch::Tensor& clean, const torch::Tensor& augmented, CrossEntropy form);

torch::Tensor equivarianceLoss(const torch::Tensor& unshifted, const torch::Tensor& shifted,
                               const torch::Tensor& shifts);

torch::Tensor shiftedCrossEntropy(const torch::Tensor& unshifted, const torch::Tensor& shifted,
                                  const torch::Tensor& shifts, CrossEntropy form);

} // namespace pitchlens::pesto
