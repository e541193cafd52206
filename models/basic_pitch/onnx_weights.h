#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace pitchlens {

/// The stored float tensors of an ONNX graph. The graph itself is never run.
struct OnnxWeights {
    struct Tensor {
        std::vector<std::int64_t> shape;
        std::vector<float> values;
    };

    std::map<std::string, Tensor> tensors;
    /// For each convolution, the name of its bias under the name of its weight.
    std::map<std::string, std::string> biasOfWeight;
};

/// Every tensor returned has exactly the values that its shape calls for. Throws Error with the cause.
OnnxWeights parseOnnxWeights(std::string_view bytes);

} // namespace pitchlens
