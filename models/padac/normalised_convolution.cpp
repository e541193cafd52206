#include "padac/normalised_convolution.h"

namespace pitchlens::padac {
namespace {

std::int64_t dividedUp(std::int64_t count, std::int64_t divisor) {
    return (count + divisor - 1) / divisor;
}

/// The same memory with another number of channels in a moment.
torch::Tensor regrouped(const torch::Tensor& signal, std::int64_t channels) {
    return signal.permute({0, 2, 3, 1})
        .reshape({signal.size(0), signal.size(2), -1, channels})
        .permute({0, 3, 1, 2});
}

} // namespace

NormalisedConvolution::NormalisedConvolution(const ConvolutionShape& shape) : m_shape(shape) {
    const auto [first, second] =
        shape.transposed ? std::pair(shape.inputs, shape.outputs) : std::pair(shape.outputs, shape.inputs);
    const double bound = 1 / std::sqrt(second * shape.rows * shape.taps);
    const torch::Tensor weight =
        torch::empty({first, second, shape.rows, shape.taps}).uniform_(-bound, bound);
    m_length = register_parameter("weight_g", weight.flatten(1).norm(2, 1));
    m_direction = register_parameter("weight_v", weight.contiguous(torch::MemoryFormat::ChannelsLast));
    m_bias = register_parameter("bias", torch::empty({shape.outputs}).uniform_(-bound, bound));
}

void NormalisedConvolution::restart(double gain) {
    m_bias.detach().zero_();
    m_length.detach().mul_(gain);
}

void NormalisedConvolution::freeze(torch::ScalarType type) {
    const torch::NoGradGuard noGradients;
    m_frozen.emplace(plainWeight().to(type), plainBias().to(type), plainSteps(),
                     std::array<std::int64_t, 2>{1, 1024});
}

torch::Tensor NormalisedConvolution::plainWeight() const {
    const std::int64_t stride = m_shape.stride;
    const torch::Tensor weight =
        torch::_weight_norm(m_direction.permute({0, 2, 3, 1}), m_length.view({-1, 1, 1, 1}))
            .permute({0, 3, 1, 2});
    if (m_shape.transposed) // each output moment gathers from two input moments, the later one first
        return weight.unflatten(3, {2, stride})
            .flip(3)
            .permute({4, 1, 2, 3, 0})
            .contiguous()
            .flatten(0, 1)
            .permute({0, 3, 1, 2});
    const std::int64_t spare = dividedUp(m_shape.taps, stride) * stride - m_shape.taps;
    return regrouped(spare > 0 ? torch::pad(weight, {0, spare}) : weight, stride * m_shape.inputs)
        .contiguous(torch::MemoryFormat::ChannelsLast);
}

torch::Tensor NormalisedConvolution::plainBias() const {
    return m_shape.transposed ? m_bias.repeat(m_shape.stride) : m_bias;
}

ConvolutionSteps NormalisedConvolution::plainSteps() const {
    const std::int64_t padding =
        m_shape.stride == 1 ? m_shape.taps / 2 * m_shape.dilation : m_shape.transposed;
    return {.padding = {m_shape.rows / 2, padding}, .dilation = {1, m_shape.dilation}};
}

torch::Tensor NormalisedConvolution::forward(const torch::Tensor& signal, const torch::Tensor& sum) const {
    const auto plain = [&](const torch::Tensor& input) {
        return m_frozen ? (*m_frozen)(input, sum, false)
                        : convolveAndAdd(input, plainWeight(), plainBias(), plainSteps(), sum, false);
    };
    const std::int64_t stride = m_shape.stride;
    if (stride == 1)
        return plain(signal);
    // An even kernel is two strides long, and centred on its stride; an odd one on the stride's first moment.
    const std::int64_t before = m_shape.taps == 2 * stride ? dividedUp(stride, 2) : m_shape.taps / 2;
    const std::int64_t length = signal.size(3);
    if (m_shape.transposed)
        return regrouped(plain(signal), m_shape.outputs).narrow(3, before, length * stride);
    const std::int64_t padded = (dividedUp(length, stride) + dividedUp(m_shape.taps, stride) - 1) * stride;
    return plain(regrouped(torch::pad(signal, {before, padded - before - length}), stride * m_shape.inputs));
}

void forEachConvolution(torch::nn::Module& module,
                        const std::function<void(NormalisedConvolution&)>& action) {
    for (const auto& part : module.modules(/*include_self=*/false))
        if (auto* convolution = part->as<NormalisedConvolution>())
            action(*convolution);
}

} // namespace pitchlens::padac
