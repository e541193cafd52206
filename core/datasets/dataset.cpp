#include "datasets/dataset.h"

#include "datasets/layouts.h"
#include "datasets/splits.h"
#include "support/error.h"

#include <algorithm>
#include <array>
#include <map>
#include <regex>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

/// A regular expression for the end of a path. It has a slash for each of the path's.
class Marker {
public:
    explicit Marker(std::string_view pattern)
        : m_levels(std::ranges::count(pattern, '/') + 1),
          m_pattern(pattern.begin(), pattern.end(), std::regex::nosubs) {}

    /// If the file's path ends so, what comes before: empty or with a slash at its end.
    std::optional<std::string> rootOf(const std::string& file) const {
        std::size_t start = file.size() + 1;
        for (auto levels = m_levels; levels > 0; --levels) {
            if (start < 2)
                return std::nullopt;
            start = file.rfind('/', start - 2) + 1;
        }
        return std::regex_match(file.c_str() + start, m_pattern) ? std::optional(file.substr(0, start))
                                                                 : std::nullopt;
    }

private:
    std::ptrdiff_t m_levels;
    std::regex m_pattern;
};

struct Layout {
    std::string_view name;
    void (*read)(LayoutFolder&);
    std::string_view marker;      ///< a path from the dataset's root, which only this layout's files match
    bool namesValidation = false; ///< its official split has three parts
};

constexpr Layout plainFolder{"plain folder", readPlainFolder};

constexpr auto publishedLayouts = std::to_array<Layout>({
    {"GTZAN", readGtzan,
     R"(.*/(blues|classical|country|disco|hiphop|jazz|metal|pop|reggae|rock)\.000\d\d\..*)"},
    {"GuitarSet", readGuitarSet, R"(annotation/0[0-5]_.*_(comp|solo)\.jams)"},
    {"MAESTRO", readMaestro, R"(maestro-v.*\.(csv|json))", true},
    {"MAPS", readMaps, ".*/MUS/MAPS_MUS-.*"},
    {"MDB-stem-synth", readMdbStemSynth, R"(annotation_stems/.*\.RESYN\.csv)"},
    {"MIR-1K", readMir1k, R"(PitchLabel/.*\.pv)"},
    {"MusicNet", readMusicNet, R"((train|test)_labels/[12]\d\d\d\.csv)"},
    {"Slakh2100", readSlakh, R"(Track\d+/metadata\.yaml)", true},
    {"URMP", readUrmp, R"(\d\d_.*/(AuMix|AuSep)_.*)"},
    {"vocadito", readVocadito, R"(Annotations/(F0|Notes)/vocadito_.*\.csv)"},
});

/// The files in a folder and below it. It follows links, entering each folder once, and skips hidden files.
class Listing {
public:
    Listing(const fs::path& folder, std::vector<Problem>& problems) : m_problems(problems) {
        enter(folder, "");
        std::ranges::sort(files);
    }

    std::vector<std::string> files; ///< relative and sorted

private:
    void enter(const fs::path& folder, const std::string& prefix) try {
        if (!m_entered.insert(fs::canonical(folder)).second)
            return;
        std::set<fs::path> subfolders;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
            const std::string name = entry.path().filename().string();
            std::error_code ignored;
            if (name.starts_with('.') || name == "__MACOSX")
                continue;
            if (entry.is_regular_file(ignored))
                files.push_back(prefix + name);
            else if (entry.is_directory(ignored))
                subfolders.insert(name);
            else if (!entry.exists(ignored))
                m_problems.push_back(
                    {Problem::Kind::Missing, Error(entry, "a link to a missing file").what()});
        }
        for (const fs::path& name : subfolders)
            enter(folder / name, prefix + name.string() + '/');
    } catch (const fs::filesystem_error& error) {
        m_problems.push_back(
            {Problem::Kind::Unreadable, Error(folder, "cannot be read: " + error.code().message()).what()});
    }

    std::set<fs::path> m_entered;
    std::vector<Problem>& m_problems;
};

/// A folder may be a dataset, wrap one, or hold several.
struct Root {
    const Layout* layout = &plainFolder;
    std::string prefix; ///< of its files' paths in the folder
    std::vector<std::string> files;
};

/// A folder with a manifest is plain whatever it looks like, as labelled copies keep their source's names.
std::map<std::string, const Layout*> findMarkers(Dataset& dataset, const std::vector<std::string>& files) {
    std::map<std::string, const Layout*> marked;
    for (const Layout& layout : publishedLayouts)
        for (const Marker marker(layout.marker); const std::string& file : files)
            if (const auto prefix = marker.rootOf(file))
                marked.emplace(*prefix, &layout);
    for (const std::string& file : files) {
        if (fs::path(file).filename() != manifestName)
            continue;
        const std::string prefix = file.substr(0, file.rfind('/') + 1);
        if (const auto manifest = readManifest(dataset.folder / prefix)) {
            marked[prefix] = &plainFolder;
            if (manifest->origin == LabelOrigin::Model || (prefix.empty() && !dataset.isModelLabelled()))
                dataset.manifest = *manifest;
        }
    }
    return marked;
}

/// Each file goes to the outermost marked folder above it. Recordings under none make a plain root.
std::vector<Root> findRoots(Dataset& dataset, const std::vector<std::string>& files) {
    std::vector<Root> roots;
    for (const auto& [prefix, layout] : findMarkers(dataset, files))
        if (roots.empty() || !prefix.starts_with(roots.back().prefix))
            roots.push_back({layout, prefix});

    Root rest;
    for (const std::string& file : files) {
        const auto after = std::ranges::upper_bound(roots, file, {}, &Root::prefix);
        Root& root = after != roots.begin() && file.starts_with(after[-1].prefix) ? after[-1] : rest;
        root.files.push_back(file.substr(root.prefix.size()));
    }
    if (roots.empty() || std::ranges::any_of(rest.files, hasAudioEnding))
        roots.push_back(std::move(rest));
    return roots;
}

template <typename Item>
void append(std::vector<Item>& items, std::vector<Item>& more) {
    std::ranges::move(more, std::back_inserter(items));
}

/// Adds the tracks of all the roots of one layout, which are split together.
void addLayout(Dataset& dataset, const Layout& layout, std::vector<Root>& roots,
               const DatasetOptions& options) {
    std::vector<Track> official;
    std::vector<Track> seeded;
    for (Root& root : roots) {
        if (root.layout != &layout)
            continue;
        LayoutFolder folder(dataset.folder / root.prefix, std::move(root.files), options);
        layout.read(folder);
        for (Track& track : folder.tracks) {
            if (track.group.empty())
                track.group = track.name;
            if (roots.size() > 1)
                track.name.insert(0, root.prefix);
            track.channel = options.channel.value_or(track.channel);
        }
        append(folder.hasOfficialSplit ? official : seeded, folder.tracks);
        append(dataset.problems, folder.problems);
    }
    if (official.empty() && seeded.empty())
        return;

    if (!layout.namesValidation)
        setValidationAside(official, options.splitSeed);
    splitBySeed(seeded, options.splitSeed);
    dataset.hasOfficialSplit = seeded.empty() && (dataset.tracks.empty() || dataset.hasOfficialSplit);
    append(official, seeded);

    const bool isUnlabelled = &layout == &plainFolder && std::ranges::none_of(official, &Track::isLabelled);
    dataset.layout += dataset.layout.empty() ? "" : " and ";
    dataset.layout += isUnlabelled ? "unlabelled audio" : layout.name;
    append(dataset.tracks, official);
}

} // namespace

Dataset openDataset(const fs::path& folder, const DatasetOptions& options) {
    if (std::error_code ignored; !fs::is_directory(folder, ignored))
        throw Error(folder, fs::exists(folder, ignored) ? "a dataset is a folder, and this is a file"
                                                        : "no such folder");

    Dataset dataset{.folder = folder};
    std::vector<Root> roots = findRoots(dataset, Listing(folder, dataset.problems).files);
    for (const Layout& layout : publishedLayouts)
        addLayout(dataset, layout, roots, options);
    addLayout(dataset, plainFolder, roots, options);
    if (dataset.tracks.empty())
        throw Error(folder, dataset.problems.empty()
                                ? "it holds no audio files"
                                : "it holds no usable audio (" + dataset.problems.front().message + ")");

    if (options.split)
        std::erase_if(dataset.tracks, [&](const Track& track) { return track.split != options.split; });
    std::ranges::sort(dataset.tracks, {}, &Track::name);
    return dataset;
}

} // namespace pitchlens
