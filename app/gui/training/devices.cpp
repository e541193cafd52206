#include "training/devices.h"

#include "model_source.h"

#include "support/error.h"
#include "support/parallel.h"
#include "support/text.h"
#include "system/system.h"

#include <QLibrary>
#include <QSysInfo>

namespace pitchlens {
namespace {

constexpr double gibibyte = 1 << 30;

/// CUDA's driver API. It numbers the GPUs as LibTorch will, which nvidia-smi does not.
class Driver {
public:
    Driver() {
        if (!m_library.load())
            throw Error("no NVIDIA driver is installed");
    }

    template <typename... Arguments>
    void call(const char* function, Arguments... arguments) {
        if (const int status = find<Arguments...>(function)(arguments...); status != 0) {
            const char* reason = nullptr;
            find<int, const char**>("cuGetErrorString")(status, &reason);
            throw Error(std::string("the NVIDIA driver says: ") + (reason ? reason : "unknown error"));
        }
    }

private:
    template <typename... Arguments>
    std::add_pointer_t<int(Arguments...)> find(const char* function) {
        const QFunctionPointer found = m_library.resolve(function);
        if (!found)
            throw Error("the NVIDIA driver is too old");
        return reinterpret_cast<int (*)(Arguments...)>(found);
    }

    QLibrary m_library{QSysInfo::kernelType() == "winnt" ? "nvcuda" : "cuda", 1};
};

QList<DeviceChoice> findGpus() {
    Driver driver;
    int count = 0;
    driver.call("cuInit", 0U);
    driver.call("cuDeviceGetCount", &count);
    QList<DeviceChoice> gpus;
    for (int index = 0; index < count; ++index) {
        int device = 0;
        std::array<char, 256> name{};
        std::size_t bytes = 0;
        driver.call("cuDeviceGet", &device, index);
        driver.call("cuDeviceGetName", name.data(), static_cast<int>(name.size()), device);
        driver.call("cuDeviceTotalMem_v2", &bytes, device);
        gpus.append(
            {"cuda:" + std::to_string(index),
             QObject::tr("GPU %1: %2, %3 GB").arg(index).arg(name.data()).arg(qRound(bytes / gibibyte))});
    }
    if (gpus.empty())
        throw Error("the NVIDIA driver finds none");
    if (!installedModels().canUseCuda())
        throw Error("this build's LibTorch lacks CUDA, or needs a newer driver, so it cannot use " +
                    gpus.first().title.toStdString());
    return gpus;
}

} // namespace

Devices findDevices() {
    Devices devices;
    try {
        devices.choices = findGpus();
    } catch (const Error& reason) {
        devices.whyNoGpu = QObject::tr("No GPU: %1.").arg(reason.what());
    }
    const double memory = physicalMemoryBytes() / gibibyte;
    devices.choices.append(
        {"cpu",
         QObject::tr("CPU: %1, %2 GB").arg(counted(threadCount(), "core").c_str()).arg(qRound(memory))});
    return devices;
}

} // namespace pitchlens
