#include "pesto/layer.h"

#include "convolution.h"
#include "dropout.h"

namespace pitchlens::pesto {
namespace {

constexpr double leak = 0.3;
constexpr std::int64_t shortestSpectralKernel = 25;

} // namespace

Layer::Layer(const LayerShape& shape) : m_shape(shape) {
    const double bound = 1 / std::sqrt(shape.inputs * shape.kernel); // as PyTorch starts a convolution
    m_weight = register_parameter(
        "weight", torch::empty({shape.outputs, shape.inputs, shape.kernel}).uniform_(-bound, bound));
    m_bias = register_parameter("bias", torch::empty({shape.outputs}).uniform_(-bound, bound));
    m_bias.detach().mul_(shape.startsBiased);
    if (shape.attention == "none")
        return;
    m_attention = register_module("attention", std::make_shared<Attention>(shape.attention, shape.outputs));
    // A gate starts half shut. Unless the weights make up for that, six layers leave no signal to learn from.
    const double gain = shape.attention == "cbam" || shape.attention == "se+ca" ? 4 : 2;
    m_weight.detach().mul_(gain);
    m_bias.detach().mul_(gain);
}

torch::Tensor Layer::forward(const torch::Tensor& input) const {
    torch::Tensor output = m_spectra.defined()
                               ? convolveSpectra(input)
                               : convolve(input, m_weight.unsqueeze(2).to(torch::MemoryFormat::ChannelsLast),
                                          m_bias, {.padding = {0, m_shape.kernel / 2}});
    if (m_shape.activates)
        torch::leaky_relu_(output, leak);
    if (m_attention)
        output = m_attention->forward(output);
    return m_shape.activates && is_training() && m_shape.dropout > 0 ? dropOut(output, m_shape.dropout)
                                                                     : output;
}

void Layer::freeze(std::int64_t bins) {
    if (m_shape.inputs == 1 || m_shape.kernel < shortestSpectralKernel)
        return;
    const std::int64_t reach = m_shape.kernel / 2;
    m_fftSize = (bins + reach + 15) / 16 * 16;
    const torch::Tensor centred =
        torch::pad(m_weight.detach(), {0, m_fftSize - m_shape.kernel}).roll(-reach, 2);
    m_spectra = torch::fft::rfft(centred).conj_physical().permute({2, 1, 0}).contiguous();
}

torch::Tensor Layer::convolveSpectra(const torch::Tensor& input) const {
    const torch::Tensor byBin = input.squeeze(2).permute({2, 0, 1});
    const torch::Tensor mixed = torch::bmm(torch::fft::rfft(byBin, m_fftSize, 0), m_spectra);
    const torch::Tensor sums = torch::fft::irfft(mixed, m_fftSize, 0).narrow(0, 0, byBin.size(0));
    return (sums.transpose(0, 1).contiguous() += m_bias).unsqueeze(1).permute({0, 3, 1, 2});
}

} // namespace pitchlens::pesto
