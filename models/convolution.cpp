#include "convolution.h"

#include "avx2.h"

#include <ATen/Version.h>
#include <ATen/autocast_mode.h>

#include <cstring>

namespace pitchlens {
namespace {

using torch::autograd::AutogradContext;
using torch::autograd::variable_list;

constexpr std::int64_t cellsAtOnce = 128; // of a long row, so that they stay in the cache for all taps
constexpr std::int64_t fewestWideChannels = 48;
constexpr std::int64_t patchesAtOnce = 4096; // or those of one example: they are copied

bool prefersOwnGradient() {
    static const bool prefers = hasAvx2() && at::get_cpu_capability() != "AVX512";
    return prefers;
}

/// Adds the outer products of `count` cells of input and of gradient to `sums`, which is inputs × outputs.
WITH_AVX2 void addOuterProducts(const float* input, std::int64_t inputs, const float* gradient,
                                std::int64_t outputs, std::int64_t count, float* sums) {
    for (std::int64_t in = 0; in < inputs; in += lanes) {
        for (std::int64_t out = 0; out < outputs; out += lanes) {
            FloatLanes tile[lanes];
#pragma GCC unroll 8
            for (int row = 0; row < lanes; ++row)
                std::memcpy(&tile[row], sums + (in + row) * outputs + out, sizeof(FloatLanes));
            for (std::int64_t cell = 0; cell < count; ++cell) {
                FloatLanes slopes;
                std::memcpy(&slopes, gradient + cell * outputs + out, sizeof(FloatLanes));
#pragma GCC unroll 8
                for (int row = 0; row < lanes; ++row)
                    tile[row] += input[cell * inputs + in + row] * slopes;
            }
#pragma GCC unroll 8
            for (int row = 0; row < lanes; ++row)
                std::memcpy(sums + (in + row) * outputs + out, &tile[row], sizeof(FloatLanes));
        }
    }
}

/// Both tensors have their channels last in memory. Padding is skipped, not multiplied.
torch::Tensor weightGradient(const torch::Tensor& input, const torch::Tensor& gradient,
                             torch::IntArrayRef shape, const ConvolutionSteps& steps) {
    const std::int64_t outputs = shape[0], inputs = shape[1], kernelRows = shape[2], kernelColumns = shape[3];
    const std::int64_t inputRows = input.size(2), inputColumns = input.size(3);
    const std::int64_t rows = gradient.size(2), columns = gradient.size(3);
    const torch::Tensor sums =
        torch::zeros({at::get_num_threads(), kernelRows, kernelColumns, inputs, outputs});

    const auto addRow = [&](std::int64_t item, std::int64_t row, std::int64_t begin, float* tapSums) {
        const float* slopes = gradient.data_ptr<float>() + (item * rows + row) * columns * outputs;
        for (std::int64_t tap = 0; tap < kernelRows * kernelColumns; ++tap, tapSums += inputs * outputs) {
            const std::int64_t from =
                row * steps.stride[0] + tap / kernelColumns * steps.dilation[0] - steps.padding[0];
            const std::int64_t shift = tap % kernelColumns * steps.dilation[1] - steps.padding[1];
            const std::int64_t first = std::max(begin, -shift);
            const std::int64_t count = std::min({begin + cellsAtOnce, columns, inputColumns - shift}) - first;
            const std::int64_t cell = (item * inputRows + from) * inputColumns + first + shift;
            if (from >= 0 && from < inputRows && count > 0)
                addOuterProducts(input.data_ptr<float>() + cell * inputs, inputs, slopes + first * outputs,
                                 outputs, count, tapSums);
        }
    };
    const std::int64_t pieces = (columns + cellsAtOnce - 1) / cellsAtOnce;
    at::parallel_for(0, gradient.size(0) * rows * pieces, 1, [&](std::int64_t begin, std::int64_t end) {
        float* own = sums.data_ptr<float>() + at::get_thread_num() * sums.stride(0);
        for (std::int64_t piece = begin; piece < end; ++piece)
            addRow(piece / pieces / rows, piece / pieces % rows, piece % pieces * cellsAtOnce, own);
    });
    return sums.sum(0).permute({3, 2, 0, 1}).contiguous();
}

/// The same by products of matrices, which is faster once the channels fill its tiles. The result has its
/// channels last, like the weights.
torch::Tensor wideWeightGradient(const torch::Tensor& input, const torch::Tensor& gradient,
                                 torch::IntArrayRef shape, const ConvolutionSteps& steps) {
    const auto [above, before] = steps.padding;
    const torch::Tensor cells = input.permute({0, 2, 3, 1});
    const torch::Tensor padded =
        above + before > 0 ? torch::pad(cells, {0, 0, before, before, above, above}) : cells;
    const torch::Tensor patches = padded.as_strided(
        {gradient.size(0), gradient.size(2), gradient.size(3), shape[2], shape[3], shape[1]},
        {padded.stride(0), padded.stride(1) * steps.stride[0], shape[1], padded.stride(1) * steps.dilation[0],
         shape[1] * steps.dilation[1], 1});
    const std::int64_t items =
        std::max<std::int64_t>(1, patchesAtOnce / (gradient.size(2) * gradient.size(3)));
    const torch::Tensor sums = torch::empty({shape[0], shape[2] * shape[3] * shape[1]});
    for (std::int64_t first = 0; first < gradient.size(0); first += items) {
        const torch::Tensor slopes =
            gradient.slice(0, first, first + items).permute({0, 2, 3, 1}).flatten(0, 2);
        sums.addmm_(slopes.t(), patches.slice(0, first, first + items).reshape({slopes.size(0), -1}),
                    first > 0 ? 1 : 0);
    }
    return sums.view({shape[0], shape[2], shape[3], shape[1]}).permute({0, 3, 1, 2});
}

/// Of a tensor with its channels last in memory. LibTorch's sum is slow over so few channels.
torch::Tensor channelSums(const torch::Tensor& gradient) {
    const torch::Tensor cells = gradient.permute({0, 2, 3, 1}).flatten(0, 2);
    return torch::mv(cells.t(), torch::ones({cells.size(0)}));
}

class Convolution : public torch::autograd::Function<Convolution> {
public:
    static torch::Tensor forward(AutogradContext* context, const torch::Tensor& input,
                                 const torch::Tensor& weight, const std::optional<torch::Tensor>& bias,
                                 const ConvolutionSteps& steps) {
        context->save_for_backward({input, weight});
        context->saved_data = {{"stride", steps.stride},
                               {"padding", steps.padding},
                               {"dilation", steps.dilation},
                               {"biased", bias.has_value()}};
        return torch::conv2d(input, weight, bias, steps.stride, steps.padding, steps.dilation);
    }

    static variable_list backward(AutogradContext* context, const variable_list& gradients) {
        using Pair = std::array<std::int64_t, 2>;
        auto& saved = context->saved_data;
        const ConvolutionSteps steps{saved["stride"].to<Pair>(), saved["padding"].to<Pair>(),
                                     saved["dilation"].to<Pair>()};
        const variable_list tensors = context->get_saved_variables();
        const torch::Tensor input = tensors[0].contiguous(torch::MemoryFormat::ChannelsLast);
        const torch::Tensor& weight = tensors[1];
        const torch::Tensor gradient = gradients[0].contiguous(torch::MemoryFormat::ChannelsLast);

        variable_list results(4);
        if (context->needs_input_grad(0))
            results[0] =
                std::get<0>(at::convolution_backward(gradient, input, weight, {}, steps.stride, steps.padding,
                                                     steps.dilation, false, {0, 0}, 1, {true, false, false}));
        if (!context->needs_input_grad(1))
            return results;
        const bool isWide = std::min(weight.size(0), weight.size(1)) >= fewestWideChannels;
        results[1] = (isWide ? wideWeightGradient : weightGradient)(input, gradient, weight.sizes(), steps);
        if (saved["biased"].toBool())
            results[2] = channelSums(gradient);
        return results;
    }
};

} // namespace

torch::Tensor convolve(const torch::Tensor& input, const torch::Tensor& weight, const torch::Tensor& bias,
                       const ConvolutionSteps& steps) {
    const bool fits = input.is_cpu() && input.scalar_type() == torch::kFloat && steps.stride[1] == 1 &&
                      weight.size(0) % lanes == 0 && weight.size(1) % lanes == 0;
    if (fits && torch::GradMode::is_enabled() && !at::autocast::is_autocast_enabled(at::kCPU) &&
        prefersOwnGradient())
        return Convolution::apply(input, weight, bias.defined() ? std::optional(bias) : std::nullopt, steps);
    return torch::conv2d(input, weight, bias, steps.stride, steps.padding, steps.dilation);
}

torch::Tensor convolveAndAdd(const torch::Tensor& input, const torch::Tensor& weight,
                             const torch::Tensor& bias, const ConvolutionSteps& steps,
                             const torch::Tensor& sum, bool rectify) {
    torch::Tensor output = convolve(input, weight, bias, steps);
    if (sum.defined())
        output += sum;
    return rectify ? output.relu_() : output;
}

} // namespace pitchlens
