#pragma once

#include "runs/settings.h"

#include <ATen/core/Tensor.h>

namespace pitchlens {

/// AdamW, Adam, SGD or Muon over float32 parameters of one device, in operations that never wait for it.
class Optimiser {
public:
    Optimiser(std::vector<at::Tensor> parameters, const Settings& settings);

    /// Finds the gradient of `loss` for these parameters alone, and returns it as one vector that may be
    /// changed in place until update().
    at::Tensor differentiate(const at::Tensor& loss);

    /// Scales the gradient down to a norm of `limit`, unless that is 0. Returns the norm that it had.
    at::Tensor clip(double limit);

    /// `step` counts from 1.
    void update(std::int64_t step, double rate);

    /// The running means, which a checkpoint must hold.
    std::vector<at::Tensor> state() const;

private:
    std::string m_rule;
    double m_beta1;
    double m_beta2;
    double m_weightDecay;
    std::vector<at::Tensor> m_parameters;
    std::size_t m_muonCount = 0; ///< Muon's parameters come first; it leaves the rest to AdamW
    at::Tensor m_gradient;
    std::vector<at::Tensor> m_gradients; ///< views of it, each laid out as its parameter is
    std::vector<at::Tensor> m_means;
    std::vector<at::Tensor> m_squares; ///< none for SGD
    at::Tensor m_step;
};

} // namespace pitchlens
