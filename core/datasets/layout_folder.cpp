#include "datasets/layout_folder.h"

#include "formats/jams.h"
#include "formats/note_files.h"
#include "support/error.h"
#include "support/files.h"
#include "support/text.h"

#include <algorithm>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

/// The file's path without the place's ending, if it has that.
std::optional<std::string_view> stemAt(const TrackPlace& place, std::string_view file) {
    const std::size_t dot = place.ending.empty() ? file.rfind('.') : file.size() - place.ending.size();
    if (dot >= file.size())
        return std::nullopt;
    const std::string ending = lowerCase(file.substr(dot));
    const bool matches =
        place.ending.empty() ? std::ranges::count(audioEndings(), ending) > 0 : ending == place.ending;
    return matches ? std::optional(file.substr(0, dot)) : std::nullopt;
}

} // namespace

LayoutFolder::LayoutFolder(fs::path root, std::vector<std::string> files, DatasetOptions options)
    : m_root(std::move(root)), m_files(std::move(files)), m_options(std::move(options)) {}

std::set<std::string> LayoutFolder::names(std::initializer_list<TrackPlace> places) const {
    std::set<std::string> found;
    for (const TrackPlace& place : places) {
        auto file = std::ranges::lower_bound(m_files, place.prefix);
        for (; file != m_files.end() && file->starts_with(place.prefix); ++file) {
            const auto rest = stemAt(place, std::string_view(*file).substr(place.prefix.size()));
            if (rest && rest->ends_with(place.suffix))
                found.emplace(rest->substr(0, rest->size() - place.suffix.size()));
        }
    }
    return found;
}

std::vector<fs::path> LayoutFolder::findAll(const TrackPlace& place, const std::string& name) const {
    const std::string stem = place.stem(name);
    const std::string start = stem + '.';
    std::vector<fs::path> found;
    for (auto file = std::ranges::lower_bound(m_files, start);
         file != m_files.end() && file->starts_with(start); ++file)
        if (stemAt(place, *file) == stem)
            found.push_back(m_root / *file);
    if (found.size() > 1)
        std::ranges::stable_partition(
            found, [](const fs::path& path) { return hasEnding(path, ".wav") || hasEnding(path, ".flac"); });
    return found;
}

std::optional<fs::path> LayoutFolder::find(const TrackPlace& place, const std::string& name) const {
    const std::vector<fs::path> found = findAll(place, name);
    return found.empty() ? std::nullopt : std::optional(found.front());
}

std::optional<fs::path> LayoutFolder::expect(const TrackPlace& place, const std::string& name) {
    auto file = find(place, name);
    if (!file)
        report(Problem::Kind::Missing, m_root / (place.stem(name) + place.ending),
               place.ending.empty() ? "the audio file is missing" : "the labels are missing");
    return file;
}

Track* LayoutFolder::addTrack(const TrackPlace& audio, const std::string& name) {
    const auto file = expect(audio, name);
    return file ? &tracks.emplace_back(Track{.name = name, .audio = *file}) : nullptr;
}

void LayoutFolder::report(Problem::Kind kind, const fs::path& file, const std::string& cause) {
    problems.push_back({kind, Error(file, cause).what()});
}

void useNoteFile(Track& track, const std::optional<fs::path>& file, const DatasetOptions& options) {
    if (!file)
        return;
    track.labelFiles.push_back(*file);
    track.loadNotes = [file, columns = options.columns, pedal = options.pedal] {
        return readNotes(*file, columns, pedal);
    };
}

void useF0File(Track& track, const std::optional<fs::path>& file, const Columns& columns) {
    if (!file)
        return;
    track.labelFiles.push_back(*file);
    track.loadF0 = [file, columns] {
        return hasEnding(*file, ".jams") ? readJamsF0(*file) : readF0Table(*file, columns);
    };
}

std::optional<Split> splitOfFolder(std::string_view name) {
    const std::string word = lowerCase(name);
    if (word == "train" || word == "training")
        return Split::Train;
    if (word == "validation" || word == "valid" || word == "val")
        return Split::Validation;
    if (word == "test" || word == "testing")
        return Split::Test;
    return std::nullopt;
}

} // namespace pitchlens
