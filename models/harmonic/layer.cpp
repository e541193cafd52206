#include "harmonic/layer.h"

#include "harmonic/features.h"

namespace pitchlens::harmonic {

Layer::Layer(const LayerShape& shape)
    : m_shape(shape),
      m_steps{{shape.frameStride, 1},
              {(shape.kernel[0] - 1) / 2 * shape.dilation[0], (shape.kernel[1] - 1) / 2 * shape.dilation[1]},
              shape.dilation} {
    const double deviation = shape.gain * std::sqrt(2.0 / (shape.inputs * shape.kernel[0] * shape.kernel[1]));
    const torch::Tensor weight =
        torch::randn({shape.outputs, shape.inputs, shape.kernel[0], shape.kernel[1]});
    m_weight = register_parameter("weight", weight * deviation);
    if (shape.hasBias)
        m_bias = register_parameter("bias", torch::zeros({shape.outputs}));
}

void Layer::freeze() {
    m_frozen.emplace(m_weight, m_bias, m_steps, std::array<std::int64_t, 2>{256, semitones});
}

torch::Tensor Layer::apply(const torch::Tensor& input, const torch::Tensor& sum, bool rectify) const {
    return m_frozen ? (*m_frozen)(input, sum, rectify)
                    : convolveAndAdd(input, m_weight, m_bias, m_steps, sum, rectify);
}

} // namespace pitchlens::harmonic
