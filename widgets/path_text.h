#pragma once

#include <QString>

#include <filesystem>

namespace pitchlens {

/// A path converts to std::string by itself only where it is made of bytes, and on Windows it is not.
inline QString pathText(const std::filesystem::path& path) {
    return QString::fromStdString(path.string());
}

} // namespace pitchlens
