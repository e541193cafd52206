#include "padac/quantiser.h"

#include <ATen/autocast_mode.h>

namespace pitchlens::padac {

Quantiser::Quantiser(const CodecShape& shape) {
    const auto addGroup = [](Module& parent, const std::string& name) {
        return parent.register_module(name, std::make_shared<Module>());
    };
    const auto list = addGroup(*this, "quantizers");
    for (int index = 0; index < shape.codebooks; ++index) {
        const auto stage = addGroup(*list, std::to_string(index));
        const auto project = [&](const std::string& name, std::int64_t inputs, std::int64_t outputs) {
            return stage->register_module(
                name, std::make_shared<NormalisedConvolution>(ConvolutionShape{inputs, outputs}));
        };
        m_stages.push_back(
            {project("in_proj", shape.latent, shape.codeWidth),
             project("out_proj", shape.codeWidth, shape.latent),
             addGroup(*stage, "codebook")
                 ->register_parameter("weight", torch::randn({shape.codebookSize, shape.codeWidth}))});
    }
}

Quantised Quantiser::forward(const torch::Tensor& latent, const torch::Tensor& stages) const {
    const c10::impl::ExcludeDispatchKeyGuard inFloat32(c10::autocast_dispatch_keyset);
    torch::Tensor residual = latent.to(torch::kFloat);
    const torch::Tensor zero = torch::zeros({}, residual.options());
    Quantised result{.latent = zero, .codebookLoss = zero, .commitmentLoss = zero};
    std::vector<torch::Tensor> codes;
    for (const auto& [narrow, widen, codebook] : m_stages) {
        const torch::Tensor used =
            stages.defined() ? stages.gt(std::ssize(codes)).view({-1, 1, 1, 1}) : zero + 1;
        const torch::Tensor wanted = narrow->forward(residual).permute({0, 2, 3, 1});
        const torch::Tensor directions = torch::nn::functional::normalize(codebook.detach());
        const torch::Tensor& nearest =
            codes.emplace_back(torch::linear(wanted.detach(), directions).argmax(3));
        const torch::Tensor found = torch::embedding(codebook, nearest);
        result.commitmentLoss = result.commitmentLoss + ((wanted - found.detach()).square() * used).mean();
        result.codebookLoss = result.codebookLoss + ((found - wanted.detach()).square() * used).mean();

        const torch::Tensor part = widen->forward((wanted + (found - wanted).detach()).permute({0, 3, 1, 2}));
        result.latent = result.latent + part * used;
        residual = residual - part;
    }
    result.codes = torch::cat(codes, 1);
    return result;
}

} // namespace pitchlens::padac
