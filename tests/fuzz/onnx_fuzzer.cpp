#include "fuzzing.h"

#include "basic_pitch/onnx_weights.h"

using namespace pitchlens;
using namespace pitchlens::fuzz;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    return allowingRefusal([&] {
        const OnnxWeights weights = parseOnnxWeights(bytesOf(data, size));
        for (const auto& [name, tensor] : weights.tensors)
            assert(elementCount(tensor.shape) == tensor.values.size());
    });
}
