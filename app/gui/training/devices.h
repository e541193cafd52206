#pragma once

#include <QList>
#include <QString>

namespace pitchlens {

struct DeviceChoice {
    std::string name; ///< for --device
    QString title;    ///< "GPU 0: NVIDIA H100 PCIe, 80 GB"
};

struct Devices {
    QList<DeviceChoice> choices; ///< the GPUs that can train, and then the CPU
    QString whyNoGpu;
};

/// Asks the NVIDIA driver, which may take a second.
Devices findDevices();

} // namespace pitchlens
