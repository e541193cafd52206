#include "training/muon.h"

#include <torch/torch.h>

namespace pitchlens {
namespace {

/// Brings all singular values near 1, by the method's five Newton-Schulz steps.
at::Tensor orthogonalised(const at::Tensor& matrix) {
    if (matrix.size(0) > matrix.size(1))
        return orthogonalised(matrix.t()).t();
    at::Tensor result = matrix / (matrix.norm() + 1e-12);
    for (int step = 0; step < 5; ++step) {
        const at::Tensor gram = result.mm(result.t());
        result = torch::addmm(result, torch::addmm(gram, gram, gram, -4.775, 2.0315), result, 3.4445);
    }
    return result;
}

} // namespace

bool suitsMuon(const at::Tensor& parameter) {
    constexpr int fewestChannels = 8;
    return parameter.dim() >= 2 && std::min(parameter.size(0), parameter[0].numel()) >= fewestChannels;
}

at::Tensor muonStep(const at::Tensor& gradient, at::Tensor& momentum, double memory) {
    constexpr double adamStepSize = 0.2; // RMS
    momentum.lerp_(gradient, 1 - memory);
    const at::Tensor step = orthogonalised(gradient.lerp(momentum, memory).flatten(1));
    return (step * (adamStepSize * std::sqrt(std::max(step.size(0), step.size(1)))))
        .reshape(gradient.sizes());
}

} // namespace pitchlens
