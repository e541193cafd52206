#include "training/muon.h"

#include <torch/torch.h>

namespace pitchlens {
namespace {

/// Brings all singular values of a stack of matrices near 1, by the method's five Newton-Schulz steps.
at::Tensor orthogonalised(const at::Tensor& matrices) {
    if (matrices.size(1) > matrices.size(2))
        return orthogonalised(matrices.mT()).mT();
    at::Tensor result = matrices / (matrices.norm(2, {1, 2}, /*keepdim=*/true) + 1e-12);
    for (int step = 0; step < 5; ++step) {
        const at::Tensor gram = result.bmm(result.mT());
        result = torch::baddbmm(result, torch::baddbmm(gram, gram, gram, -4.775, 2.0315), result, 3.4445);
    }
    return result;
}

} // namespace

bool suitsMuon(const at::Tensor& parameter) {
    constexpr int fewestChannels = 8;
    return parameter.dim() >= 2 && std::min(parameter.size(0), parameter[0].numel()) >= fewestChannels;
}

std::vector<at::Tensor> muonSteps(at::TensorList gradients, at::TensorList momenta, double memory) {
    constexpr double adamStepSize = 0.2; // RMS
    at::_foreach_lerp_(momenta, gradients, 1 - memory);
    std::vector<at::Tensor> steps = at::_foreach_lerp(gradients, momenta, memory);

    // Layers of one shape go together, as a GPU takes longer to start such small products than to do them.
    std::map<std::vector<std::int64_t>, std::vector<at::Tensor>> byShape;
    for (const at::Tensor& step : steps)
        byShape[step.sizes().vec()].push_back(step);
    for (const auto& [shape, alike] : byShape) {
        const at::Tensor stack = torch::stack(alike);
        const at::Tensor matrices = orthogonalised(stack.flatten(2));
        const double size = adamStepSize * std::sqrt(std::max(matrices.size(1), matrices.size(2)));
        at::_foreach_copy_(alike, (matrices * size).reshape(stack.sizes()).unbind());
    }
    return steps;
}

} // namespace pitchlens
