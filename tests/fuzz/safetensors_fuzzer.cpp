#include "fuzzing.h"

#include "training/safetensors.h"

using namespace pitchlens;
using namespace pitchlens::fuzz;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    return allowingRefusal([&] {
        const Safetensors file = parseSafetensors(bytesOf(data, size));
        const std::string saved = serialiseSafetensors(file);
        const Safetensors again = parseSafetensors(saved);
        assert(again.metadata == file.metadata);
        for (const auto& [name, tensor] : file.tensors) {
            assert(elementCount(tensor.shape) <= tensor.bytes.size());
            assert(again.tensors.at(name).bytes == tensor.bytes);
        }
    });
}
