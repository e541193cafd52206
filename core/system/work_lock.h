#pragma once

#include "system/open_file.h"

#include <thread>

namespace pitchlens {

/// Marks a folder as the work of one process, until this object or that process ends. Others can ask the
/// holder to stop, also from another machine: they add a line to the file, and it sends itself SIGTERM.
class WorkLock {
public:
    /// Throws Error, naming the file's folder and `ifTaken`, if another holds it.
    WorkLock(const std::filesystem::path& file, const std::string& ifTaken);

private:
    OpenFile m_file;
    std::jthread m_listener;
};

bool isLocked(const std::filesystem::path& lockFile);

/// Throws Error if the file is another user's.
void askHolderToStop(const std::filesystem::path& lockFile);

} // namespace pitchlens
