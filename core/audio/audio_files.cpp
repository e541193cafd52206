#include "audio/audio_reader.h"

#include "support/error.h"
#include "support/files.h"

#include <algorithm>
#include <set>

namespace fs = std::filesystem;

namespace pitchlens {

std::span<const std::string_view> audioEndings() {
    static const std::vector<std::string_view> endings{
        ".wav", ".wave", ".w64", ".rf64", ".bwf", ".aif", ".aiff", ".aifc", ".au",   ".caf", ".flac", ".ogg",
        ".oga", ".opus", ".mp3", ".mp2",
#ifdef PITCHLENS_FFMPEG
        ".m4a", ".m4b",  ".aac", ".ac3",  ".amr", ".ape", ".wma",  ".wv",   ".mka",  ".mp4", ".m4v",  ".mov",
        ".mkv", ".webm", ".avi", ".wmv",  ".flv", ".mpg", ".mpeg", ".mts",  ".m2ts", ".ogv", ".3gp",
#endif
    };
    return endings;
}

bool hasAudioEnding(const fs::path& path) {
    return std::ranges::any_of(audioEndings(),
                               [&](std::string_view ending) { return hasEnding(path, ending); });
}

std::vector<fs::path> findAudioFiles(const fs::path& folder) try {
    std::vector<fs::path> found;
    // Datasets are often put together from links to folders. A loop of links is entered only once.
    std::set<fs::path> visited{fs::canonical(folder)};
    fs::recursive_directory_iterator entries(folder, fs::directory_options::follow_directory_symlink |
                                                         fs::directory_options::skip_permission_denied);
    for (const fs::directory_entry& entry : entries) {
        std::error_code unreadable; // such a file is listed, so that opening it says what is wrong
        const bool hidden = entry.path().filename().string().starts_with('.');
        if (entry.is_directory(unreadable)) {
            if (hidden || !visited.insert(fs::canonical(entry)).second)
                entries.disable_recursion_pending();
        } else if (!hidden && hasAudioEnding(entry)) {
            found.push_back(entry);
        }
    }
    std::ranges::sort(found);
    return found;
} catch (const fs::filesystem_error& error) {
    throw Error(folder, "cannot be read: " + error.code().message());
}

} // namespace pitchlens
