#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace pitchlens {

/// The whole file. Throws Error if it is missing, unreadable or longer than `maxBytes`.
std::string readFile(const std::filesystem::path& path, std::uintmax_t maxBytes);

/// Has `write` fill a temporary file beside `path`, flushes that to the disk and renames it to `path`.
/// On any failure `path` is as it was. Missing folders are created.
void replaceFile(const std::filesystem::path& path,
                 const std::function<void(const std::filesystem::path& temporary)>& write);

/// Saves `bytes` through replaceFile().
void writeFile(const std::filesystem::path& path, std::string_view bytes);

using ByteSink = std::function<void(std::string_view)>;

/// The same in pieces, which `produce` hands to the function that it is given.
void streamFile(const std::filesystem::path& path, const std::function<void(const ByteSink&)>& produce);

/// Throws Error if there is anything at `folder` but an empty folder.
void requireNewFolder(const std::filesystem::path& folder);

/// Whether the file's name ends in `ending` (given in lower case), whatever the name's letter case.
bool hasEnding(const std::filesystem::path& path, std::string_view ending);

/// A hash of the file's place, size and time of change: a key for what is derived from it.
std::uint64_t fileFingerprint(const std::filesystem::path& path);

} // namespace pitchlens
