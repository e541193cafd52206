#include "basic_pitch/published_weights.h"

#include "basic_pitch/onnx_weights.h"
#include "support/error.h"

namespace pitchlens::basic_pitch {

NamedTensors publishedWeights(std::string_view onnxBytes) {
    OnnxWeights onnx = parseOnnxWeights(onnxBytes);
    // The exporter joined the names of fused nodes, so some are known only by how they start or end.
    const auto find = [&](std::string_view start, std::string_view end) {
        for (const auto& [name, tensor] : onnx.tensors)
            if (name.starts_with(start) && name.ends_with(end) && !(start.empty() && end.empty()))
                return torch::tensor(tensor.values).view(tensor.shape);
        throw Error("not the nmp.onnx of Basic Pitch 0.4");
    };
    const auto constant = [](int number) { return "const_fold_opt__" + std::to_string(number); };

    NamedTensors weights = {{"front_end.low_pass", find("", constant(734)).flatten()},
                            {"front_end.bin_gains", find("model_1/cq_t2010v2_1/Sqrt", "").flatten()},
                            {"front_end.scale", find("", "batch_normalization/FusedBatchNormV3")},
                            {"front_end.offset", find("", "batch_normalization/FusedBatchNormV31")},
                            {"front_end.filters", torch::cat({find("", constant(655)).flatten(),
                                                              find("", constant(664)).flatten()})}};
    for (const auto& [layer, number] : std::map<std::string, int>{{"contour1", 727},
                                                                  {"contour2", 710},
                                                                  {"note1", 738},
                                                                  {"note2", 702},
                                                                  {"onset1", 707},
                                                                  {"onset2", 680}}) {
        const std::string bias = onnx.biasOfWeight[constant(number)];
        weights[layer + ".weight"] = find("", constant(number));
        weights[layer + ".bias"] = find(bias, bias);
    }
    return weights;
}

} // namespace pitchlens::basic_pitch
