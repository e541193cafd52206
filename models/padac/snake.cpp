#include "padac/snake.h"

#include "avx2.h"

// On a CPU, the formula's five operations and their gradients take longer than the convolutions between them.
// So each direction is one pass over memory.

namespace pitchlens::padac {
namespace {

using torch::autograd::AutogradContext;
using torch::autograd::variable_list;

constexpr float guard = 1e-9F; // added to α in the divisor, as in DAC
constexpr std::int64_t cellsPerTask = 256;

struct Wave {
    FloatLanes sine;
    FloatLanes cosine;
};

/// Of an angle less its nearest multiple of π, which changes neither sin² nor sin·cos. Right to 1e-7.
[[gnu::always_inline]] WITH_AVX2 inline Wave waveOf(const FloatLanes& angle) {
    constexpr float rounder = 0x1.8p23F; // adding it leaves no bits for a fraction
    const FloatLanes turns = angle * std::numbers::inv_pi_v<float> + rounder - rounder;
    const FloatLanes x = angle - turns * 3.140625F - turns * 9.676535897e-4F;
    const FloatLanes y = x * x;
    return {x + x * y * (-1.F / 6 + y * (1.F / 120 + y * (-1.F / 5040 + y * (1.F / 362880 - y * 2.466e-8F)))),
            1 + y * (-0.5F + y * (1.F / 24 + y * (-1.F / 720 + y * (1.F / 40320 - y * 2.705e-7F))))};
}

const FloatLanes* lanesOf(const torch::Tensor& tensor) {
    return static_cast<const FloatLanes*>(tensor.const_data_ptr());
}

FloatLanes* lanesToFill(const torch::Tensor& tensor) {
    return static_cast<FloatLanes*>(tensor.data_ptr());
}

/// A cell is the channels of one moment: `width` groups of lanes.
struct Cells {
    std::int64_t width;
    const FloatLanes* alpha;
    const FloatLanes* inverse;
    const FloatLanes* input;

    WITH_AVX2 void apply(std::int64_t begin, std::int64_t end, FloatLanes* output) const {
        for (std::int64_t at = begin * width; at < end * width;)
            for (std::int64_t group = 0; group < width; ++group, ++at) {
                const FloatLanes sine = waveOf(alpha[group] * input[at]).sine;
                output[at] = input[at] + sine * sine * inverse[group];
            }
    }

    WITH_AVX2 void differentiate(std::int64_t begin, std::int64_t end, const FloatLanes* gradient,
                                 FloatLanes* byInput, FloatLanes* byAlpha) const {
        for (std::int64_t at = begin * width; at < end * width;)
            for (std::int64_t group = 0; group < width; ++group, ++at) {
                const auto [sine, cosine] = waveOf(alpha[group] * input[at]);
                const FloatLanes scaled = gradient[at] * sine * inverse[group];
                byInput[at] = gradient[at] + 2 * scaled * cosine * alpha[group];
                byAlpha[group] += scaled * (2 * cosine * input[at] - sine * inverse[group]);
            }
    }
};

class FusedSnake : public torch::autograd::Function<FusedSnake> {
public:
    static torch::Tensor forward(AutogradContext* context, const torch::Tensor& input,
                                 const torch::Tensor& alpha) {
        const torch::Tensor inverse = (alpha + guard).reciprocal();
        context->save_for_backward({input, alpha, inverse});
        const Cells cells{alpha.numel() / lanes, lanesOf(alpha), lanesOf(inverse), lanesOf(input)};
        const torch::Tensor output = torch::empty_like(input);
        FloatLanes* values = lanesToFill(output);
        at::parallel_for(0, input.numel() / alpha.numel(), cellsPerTask,
                         [&](std::int64_t begin, std::int64_t end) { cells.apply(begin, end, values); });
        return output;
    }

    static variable_list backward(AutogradContext* context, const variable_list& gradients) {
        const variable_list saved = context->get_saved_variables();
        const torch::Tensor &input = saved[0], &alpha = saved[1];
        const Cells cells{alpha.numel() / lanes, lanesOf(alpha), lanesOf(saved[2]), lanesOf(input)};
        const torch::Tensor gradient = gradients[0].contiguous(torch::MemoryFormat::ChannelsLast);
        const torch::Tensor byInput = torch::empty_like(input);
        const torch::Tensor byAlpha = torch::zeros({at::get_num_threads(), alpha.numel()});
        at::parallel_for(0, input.numel() / alpha.numel(), cellsPerTask,
                         [&](std::int64_t begin, std::int64_t end) {
                             cells.differentiate(begin, end, lanesOf(gradient), lanesToFill(byInput),
                                                 lanesToFill(byAlpha) + at::get_thread_num() * cells.width);
                         });
        return {byInput, byAlpha.sum(0)};
    }
};

} // namespace

Snake::Snake(std::int64_t channels) : m_alpha(register_parameter("alpha", torch::ones({channels}))) {}

torch::Tensor Snake::forward(const torch::Tensor& signal) const {
    if (signal.is_cpu() && m_alpha.numel() % lanes == 0 && hasAvx2())
        return FusedSnake::apply(signal.to(torch::kFloat).contiguous(torch::MemoryFormat::ChannelsLast),
                                 m_alpha.to(torch::kFloat))
            .to(signal.scalar_type());
    const torch::Tensor alpha = m_alpha.view({-1, 1, 1});
    return signal + ((alpha * signal).sin().square() / (alpha + guard)).to(signal.scalar_type());
}

} // namespace pitchlens::padac
