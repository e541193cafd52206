#include "activation_tensors.h"

namespace pitchlens {

void ActivationTensors::quantise(std::span<ActivationFrame> frames) const {
    const auto fill = [frames]<typename Field>(const torch::Tensor& values, Field Activation::* field,
                                               float scale, float low, float high) {
        const torch::Tensor plain = values.narrow(0, 0, std::ssize(frames)).to(torch::kCPU, torch::kFloat);
        const torch::Tensor rounded = (plain * scale).nan_to_num_(0).clamp_(low, high).round_().contiguous();
        const float* next = rounded.data_ptr<float>();
        for (ActivationFrame& frame : frames)
            for (Activation& activation : frame)
                activation.*field = static_cast<Field>(*next++);
    };
    fill(onset, &Activation::onset, 255, 0, 255);
    fill(sounding, &Activation::sounding, 255, 0, 255);
    fill(bend, &Activation::cents, 100, -127, 127);
    fill(velocity, &Activation::velocity, 127, 0, 127);
}

std::vector<float> valuesOf(const torch::Tensor& tensor) {
    std::vector<float> values(tensor.numel());
    torch::from_blob(values.data(), tensor.sizes()).copy_(tensor);
    return values;
}

} // namespace pitchlens
