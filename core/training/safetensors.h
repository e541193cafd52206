#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

// The safetensors container, without LibTorch. Tensors are views: whoever owns the bytes must outlive them.

namespace pitchlens {

struct TensorView {
    std::string type; ///< "F32", "BF16", "I64" and so on
    std::vector<std::int64_t> shape;
    std::string_view bytes; ///< little-endian, row-major
};

struct Safetensors {
    std::map<std::string, TensorView> tensors;
    std::map<std::string, std::string> metadata;
};

/// Every tensor returned has exactly the bytes that its shape calls for. Throws Error with the cause.
Safetensors parseSafetensors(std::string_view bytes);

std::string serialiseSafetensors(const Safetensors& file);

} // namespace pitchlens
