#include "harmonic/layer.h"

namespace pitchlens::harmonic {

Layer::Layer(const LayerShape& shape)
    : m_shape(shape),
      m_padding{(shape.kernel[0] - 1) / 2 * shape.dilation[0],
                (shape.kernel[1] - 1) / 2 * shape.dilation[1]} {
    const double deviation = shape.gain * std::sqrt(2.0 / (shape.inputs * shape.kernel[0] * shape.kernel[1]));
    const torch::Tensor weight =
        torch::randn({shape.outputs, shape.inputs, shape.kernel[0], shape.kernel[1]});
    m_weight = register_parameter("weight", weight * deviation);
    if (shape.hasBias)
        m_bias = register_parameter("bias", torch::zeros({shape.outputs}));
}

torch::Tensor Layer::linear(const torch::Tensor& input) const {
    return torch::conv2d(input, m_weight, m_bias, {m_shape.frameStride, 1}, m_padding, m_shape.dilation);
}

torch::Tensor Layer::rectified(const torch::Tensor& input) const {
    return linear(input).relu_();
}

torch::Tensor Layer::addedTo(const torch::Tensor& sum, const torch::Tensor& input) const {
    return linear(input).add_(sum);
}

} // namespace pitchlens::harmonic
