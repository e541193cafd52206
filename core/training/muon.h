#pragma once

#include <ATen/core/Tensor.h>

// Muon (Jordan et al., 2024): momentum whose update is made orthogonal, so that a layer learns at the same
// pace in all directions. Small networks reach a given loss in far fewer steps than with Adam.

namespace pitchlens {

/// Whether the rule suits the parameter: the weights of a layer with several inputs and outputs.
bool suitsMuon(const at::Tensor& parameter);

/// Updates `momentum` and returns the step, whose size matches Adam's so that both can share a rate.
at::Tensor muonStep(const at::Tensor& gradient, at::Tensor& momentum, double memory);

} // namespace pitchlens
