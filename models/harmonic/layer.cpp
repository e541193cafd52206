#include "harmonic/layer.h"

#include "convolution.h"
#include "harmonic/features.h"

namespace pitchlens::harmonic {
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

Layer::Layer(const LayerShape& shape)
    : m_shape(shape),
      m_padding{(shape.kernel[0] - 1) / 2 * shape.dilation[0], (shape.kernel[1] - 1) / 2 * shape.dilation[1]},
      m_stride{shape.frameStride, 1} {
    const double deviation = shape.gain * std::sqrt(2.0 / (shape.inputs * shape.kernel[0] * shape.kernel[1]));
    const torch::Tensor weight =
        torch::randn({shape.outputs, shape.inputs, shape.kernel[0], shape.kernel[1]});
    m_weight = register_parameter("weight", weight * deviation);
    if (shape.hasBias)
        m_bias = register_parameter("bias", torch::zeros({shape.outputs}));
}

void Layer::freeze() {
    if (m_weight.is_cpu() && at::hasMKLDNN()) {
        static const auto reorder = findOperator("mkldnn::_reorder_convolution_weight");
        const std::vector<std::int64_t> usualInput = {1, m_shape.inputs, 256, semitones};
        m_frozenWeight =
            call(reorder, {m_weight.detach(), m_padding, m_stride, m_shape.dilation, 1, usualInput});
    }
}

torch::Tensor Layer::apply(const torch::Tensor& input, const torch::Tensor& sum, bool rectify) const {
    if (m_frozenWeight.defined())
        return applyFused(input, sum, rectify);
    torch::Tensor output = convolve(input, m_weight, m_bias, {m_stride, m_padding, m_shape.dilation});
    if (sum.defined())
        output += sum;
    return rectify ? output.relu_() : output;
}

torch::Tensor Layer::applyFused(const torch::Tensor& input, const torch::Tensor& sum, bool rectify) const {
    static const auto convolve = findOperator("mkldnn::_convolution_pointwise");
    static const auto accumulate = findOperator("mkldnn::_convolution_pointwise_", "binary");
    torch::jit::Stack arguments = {input, m_frozenWeight, m_bias, m_padding, m_stride, m_shape.dilation, 1};
    if (sum.defined()) {
        arguments.insert(arguments.begin(), sum);
        arguments.insert(arguments.end(), {"add", c10::IValue()});
    }
    const c10::IValue plain = sum.defined() ? c10::IValue() : c10::IValue("none");
    const c10::List<std::optional<at::Scalar>> noScalars;
    arguments.insert(arguments.end(), {rectify ? c10::IValue("relu") : plain, noScalars, c10::IValue()});
    return call(sum.defined() ? accumulate : convolve, std::move(arguments));
}

} // namespace pitchlens::harmonic
