#include "training/precision.h"

#include <ATen/autocast_mode.h>
#include <ATen/core/dispatch/Dispatcher.h>
#include <ATen/detail/CUDAHooksInterface.h>
#include <c10/core/DeviceGuard.h>

namespace pitchlens {

c10::Device torchDevice(Device device) {
    return device.isCuda() ? c10::Device(c10::kCUDA, static_cast<c10::DeviceIndex>(device.cudaIndex))
                           : c10::Device(c10::kCPU);
}

bool hasFastBfloat16(Device device) {
    if (device.isCuda()) {
        // The one way to ask for compute capability 8 or more without CUDA's own headers.
        const c10::DeviceGuard guard(torchDevice(device));
        return at::detail::getCUDAHooks().supportsBFloat16ConvolutionWithCuDNNv8();
    }
#ifdef __x86_64__
    if (!at::hasMKLDNN() || !__builtin_cpu_supports("avx512bf16"))
        return false;
    // ONEDNN_MAX_CPU_ISA can forbid the instructions.
    return c10::Dispatcher::singleton()
        .findSchemaOrThrow("mkldnn::_is_mkldnn_bf16_supported", "")
        .typed<bool()>()
        .call();
#else
    return false;
#endif
}

c10::TensorOptions inferencePlacement(Device device) {
    return at::device(torchDevice(device))
        .dtype(!device.isCuda() && hasFastBfloat16(device) ? at::kBFloat16 : at::kFloat);
}

MixedPrecision::MixedPrecision(Device device, bool enabled)
    : m_type(torchDevice(device).type()), m_wasEnabled(at::autocast::is_autocast_enabled(m_type)) {
    at::autocast::set_autocast_dtype(m_type, at::kBFloat16);
    at::autocast::set_autocast_enabled(m_type, enabled);
    at::autocast::increment_nesting();
}

MixedPrecision::~MixedPrecision() {
    if (at::autocast::decrement_nesting() == 0)
        at::autocast::clear_cache(); // of weights in bfloat16, which the next update makes stale
    at::autocast::set_autocast_enabled(m_type, m_wasEnabled);
}

} // namespace pitchlens
