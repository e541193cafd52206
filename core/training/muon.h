#pragma once

#include <ATen/core/Tensor.h>

// Muon (Jordan et al., 2024): momentum whose update is made orthogonal, so that a layer learns at the same
// pace in all directions. Small networks reach a given loss in far fewer steps than with Adam.

namespace pitchlens {

/// Whether the rule suits the parameter: the weights of a layer with several inputs and outputs.
bool suitsMuon(const at::Tensor& parameter);

/// Updates `momenta` and returns the steps, whose size matches Adam's so that both can share a rate.
std::vector<at::Tensor> muonSteps(at::TensorList gradients, at::TensorList momenta, double memory);

} // namespace pitchlens
