#pragma once

#include <memory>
#include <string>
#include <system_error>

#include <windows.h>

namespace pitchlens {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

inline std::string lastErrorText() {
    return std::system_category().message(static_cast<int>(GetLastError()));
}

} // namespace pitchlens
