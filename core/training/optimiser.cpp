#include "training/optimiser.h"

#include "training/muon.h"

#include <torch/torch.h>

namespace pitchlens {

Optimiser::Optimiser(std::vector<at::Tensor> parameters, const Settings& settings)
    : m_rule(settings.text("optimiser")),
      m_beta1(settings.number("beta1")),
      m_beta2(settings.number("beta2")),
      m_weightDecay(settings.number("weight_decay")),
      m_parameters(std::move(parameters)) {
    std::erase_if(m_parameters, [](const at::Tensor& parameter) { return !parameter.requires_grad(); });
    if (m_rule == "muon")
        m_muonCount =
            std::stable_partition(m_parameters.begin(), m_parameters.end(), suitsMuon) - m_parameters.begin();
    std::int64_t size = 0;
    for (const at::Tensor& parameter : m_parameters)
        size += parameter.numel();
    m_gradient = torch::zeros({size}, m_parameters.at(0).options());
    m_step = torch::zeros({}, m_gradient.options());

    // The fused operations walk through memory, so all tensors of a parameter need its strides.
    std::int64_t offset = 0;
    for (const at::Tensor& parameter : m_parameters) {
        TORCH_CHECK(parameter.is_non_overlapping_and_dense(), "a parameter has gaps in its memory");
        m_gradients.push_back(m_gradient.as_strided(parameter.sizes(), parameter.strides(), offset));
        offset += parameter.numel();
        m_means.push_back(torch::zeros_like(parameter));
        if (m_rule != "sgd")
            m_squares.push_back(torch::zeros_like(parameter));
    }
}

at::Tensor Optimiser::differentiate(const at::Tensor& loss) {
    std::vector<at::Tensor> found = torch::autograd::grad({loss}, m_parameters, {}, /*retain_graph=*/false,
                                                          /*create_graph=*/false, /*allow_unused=*/true);
    for (std::size_t index = 0; index < found.size(); ++index)
        if (!found[index].defined())
            found[index] = torch::zeros_like(m_parameters[index]);
    at::_foreach_copy_(m_gradients, found);
    return m_gradient;
}

at::Tensor Optimiser::clip(double limit) {
    at::Tensor norm = m_gradient.norm();
    if (limit > 0)
        m_gradient.mul_((limit / (norm + 1e-6)).clamp_max(1));
    return norm;
}

void Optimiser::update(std::int64_t step, double rate) {
    constexpr double epsilon = 1e-8;
    const torch::NoGradGuard noGradients;
    if (m_rule == "sgd") {
        at::_fused_sgd_(m_parameters, m_gradients, m_beta1 > 0 ? at::TensorList(m_means) : at::TensorList(),
                        m_weightDecay, m_beta1, rate, /*dampening=*/0, /*nesterov=*/false, /*maximize=*/false,
                        /*is_first_step=*/false);
        return;
    }
    if (m_muonCount > 0) {
        const auto first = [this](at::TensorList all) { return all.slice(0, m_muonCount); };
        at::_foreach_mul_(first(m_parameters), 1 - rate * m_weightDecay);
        at::_foreach_add_(first(m_parameters), muonSteps(first(m_gradients), first(m_means), m_beta1), -rate);
    }

    // As plain vectors, or LibTorch would copy each gradient that has its channels last.
    const auto rest = [this](at::TensorList all) {
        std::vector<at::Tensor> vectors;
        for (const at::Tensor& tensor : all.slice(m_muonCount))
            vectors.push_back(tensor.as_strided({tensor.numel()}, {1}));
        return vectors;
    };
    const std::vector<at::Tensor> steps(m_parameters.size() - m_muonCount, m_step.fill_(step));
    if (m_rule == "adam")
        at::_fused_adam_(rest(m_parameters), rest(m_gradients), rest(m_means), rest(m_squares), {}, steps,
                         rate, m_beta1, m_beta2, m_weightDecay, epsilon, /*amsgrad=*/false,
                         /*maximize=*/false);
    else if (!steps.empty())
        at::_fused_adamw_(rest(m_parameters), rest(m_gradients), rest(m_means), rest(m_squares), {}, steps,
                          rate, m_beta1, m_beta2, m_weightDecay, epsilon, /*amsgrad=*/false,
                          /*maximize=*/false);
}

std::vector<at::Tensor> Optimiser::state() const {
    std::vector<at::Tensor> all = m_means;
    all.insert(all.end(), m_squares.begin(), m_squares.end());
    return all;
}

} // namespace pitchlens
