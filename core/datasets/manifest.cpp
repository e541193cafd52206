#include "datasets/manifest.h"

#include "support/error.h"
#include "support/files.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

namespace fs = std::filesystem;
using nlohmann::json;

namespace pitchlens {
namespace {

constexpr std::string_view formatName = "pitchlens-dataset";
constexpr int formatVersion = 1;
constexpr std::uintmax_t largestManifest = 64 << 20;
constexpr std::array<std::string_view, 3> originNames{"supplied", "model-labelled", "synthesised"};

} // namespace

std::string_view originName(LabelOrigin origin) {
    return originNames[static_cast<std::size_t>(origin)];
}

std::optional<Manifest> readManifest(const fs::path& folder) {
    const fs::path path = folder / manifestName;
    if (std::error_code ignored; !fs::is_regular_file(path, ignored))
        return std::nullopt;
    try {
        const json document = json::parse(readFile(path, largestManifest));
        if (!document.contains("format") || document["format"] != formatName)
            return std::nullopt;
        if (document.at("version").get<double>() > formatVersion)
            throw Error(path, "written by a newer version of Pitchlens");
        const auto origin = std::ranges::find(originNames, document.at("labels").get<std::string>());
        if (origin == originNames.end())
            throw Error(path, "\"labels\" must be supplied, model-labelled or synthesised");

        Manifest manifest{.origin = static_cast<LabelOrigin>(origin - originNames.begin()),
                          .model = document.value("model", ""),
                          .sources = document.value("sources", std::vector<std::string>()),
                          .settings = document.value("settings", "")};
        if (document.contains("seed"))
            manifest.seed = document["seed"].get<std::uint64_t>();
        return manifest;
    } catch (const json::exception& error) {
        throw Error(path, std::string("damaged: ") + error.what());
    }
}

void writeManifest(const fs::path& folder, const Manifest& manifest) {
    nlohmann::ordered_json document{
        {"format", formatName}, {"version", formatVersion}, {"labels", originName(manifest.origin)}};
    if (!manifest.model.empty())
        document["model"] = manifest.model;
    if (manifest.seed)
        document["seed"] = *manifest.seed;
    document["sources"] = manifest.sources;
    document["settings"] = manifest.settings;
    writeFile(folder / manifestName, document.dump(2, ' ', false, json::error_handler_t::replace) + '\n');
}

} // namespace pitchlens
