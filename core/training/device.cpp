#include "training/device.h"

#include "support/error.h"
#include "support/text.h"

#include <fmt/format.h>
#include <torch/torch.h>

namespace pitchlens {

Device chooseDevice(std::string_view name) {
    if (name == "cpu")
        return {};
    const int gpuCount = static_cast<std::uint8_t>(torch::cuda::device_count());
    if (name == "auto")
        return {gpuCount > 0 ? 0 : -1};

    std::optional<double> index;
    if (name == "cuda")
        index = 0;
    else if (name.starts_with("cuda:"))
        index = parseNumber(name.substr(5));
    if (!index || *index < 0 || *index != std::floor(*index))
        throw Error(fmt::format("unknown device '{}': use auto, cpu, cuda or cuda:N", name));
    if (*index >= gpuCount)
        throw Error(fmt::format("no device '{}': {}", name,
                                at::hasCUDA() || gpuCount > 0
                                    ? "CUDA finds " + counted(gpuCount, "GPU")
                                    : "there is no GPU, or LibTorch was built without CUDA"));
    return {static_cast<int>(*index)};
}

} // namespace pitchlens
