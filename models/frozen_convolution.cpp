#include "frozen_convolution.h"

namespace pitchlens {
namespace {

// LibTorch has no C++ functions for its fused oneDNN operators, so they are called by name.
c10::OperatorHandle findOperator(const char* name, const char* overload = "") {
    return c10::Dispatcher::singleton().findSchemaOrThrow(name, overload);
}

torch::Tensor call(const c10::OperatorHandle& handle, torch::jit::Stack arguments) {
    handle.callBoxed(arguments);
    return arguments.front().toTensor();
}

} // namespace

FrozenConvolution::FrozenConvolution(const torch::Tensor& weight, const torch::Tensor& bias,
                                     const ConvolutionSteps& steps, std::array<std::int64_t, 2> usualSize)
    : m_weight(weight.detach()), m_bias(bias), m_steps(steps) {
    if (weight.is_cpu() && at::hasMKLDNN()) {
        static const auto reorder = findOperator("mkldnn::_reorder_convolution_weight");
        const std::vector<std::int64_t> input = {1, weight.size(1), usualSize[0], usualSize[1]};
        m_weight = call(reorder, {m_weight, steps.padding, steps.stride, steps.dilation, 1, input});
    }
}

torch::Tensor FrozenConvolution::operator()(const torch::Tensor& input, const torch::Tensor& sum,
                                            bool rectify) const {
    if (!m_weight.is_mkldnn())
        return convolveAndAdd(input, m_weight, m_bias, m_steps, sum, rectify);
    static const auto convolve = findOperator("mkldnn::_convolution_pointwise");
    static const auto accumulate = findOperator("mkldnn::_convolution_pointwise_", "binary");
    torch::jit::Stack arguments = {input,          m_weight,         m_bias, m_steps.padding,
                                   m_steps.stride, m_steps.dilation, 1};
    if (sum.defined()) {
        arguments.insert(arguments.begin(), sum);
        arguments.insert(arguments.end(), {"add", c10::IValue()});
    }
    const c10::IValue plain = sum.defined() ? c10::IValue() : c10::IValue("none");
    const c10::List<std::optional<at::Scalar>> noScalars;
    arguments.insert(arguments.end(), {rectify ? c10::IValue("relu") : plain, noScalars, c10::IValue()});
    return call(sum.defined() ? accumulate : convolve, std::move(arguments));
}

} // namespace pitchlens
