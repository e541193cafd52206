#include "runs/run_config.h"

#include "runs/settings.h"
#include "support/error.h"
#include "support/files.h"

#include <fmt/format.h>

using nlohmann::json;

namespace pitchlens {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DataChoices, split, channel, columns, pedal, splitSeed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunConfig, recipe, preset, settings, seed, data, validation, choices, init,
                                   tracks, device, threads)

namespace {

constexpr const char* formatName = "pitchlens-run";
constexpr int formatVersion = 1;
constexpr int maxDepth = 8;

/// By the names that users know them by.
json fixedValues(const RunConfig& config) {
    json values = config.settings;
    values.erase("steps");
    values.update({{"--preset", config.preset},
                   {"--seed", config.seed},
                   {"--init", config.init},
                   {"--split", config.choices.split},
                   {"--channel", config.choices.channel},
                   {"--columns", config.choices.columns},
                   {"--no-pedal", !config.choices.pedal},
                   {"--split-seed", config.choices.splitSeed}});
    return values;
}

} // namespace

DatasetOptions DataChoices::options() const {
    DatasetOptions parsed{
        .split = parseSplit(split), .pedal = pedal ? Pedal::Applied : Pedal::Ignored, .splitSeed = splitSeed};
    if (!channel.empty())
        parsed.channel.emplace(parseChannel(channel));
    if (!columns.empty())
        parsed.columns = parseColumns(columns);
    return parsed;
}

void writeRunConfig(const std::filesystem::path& file, const RunConfig& config) try {
    json stored = config;
    stored.update({{"format", formatName}, {"version", formatVersion}});
    writeFile(file, stored.dump(2) + '\n');
} catch (const json::type_error&) {
    throw Error(file, "cannot be written: a path or a setting is not UTF-8 text");
}

RunConfig readRunConfig(const std::filesystem::path& file) try {
    const auto limitDepth = [](int depth, auto, auto&) { return depth <= maxDepth; };
    const json stored = json::parse(readFile(file, 1 << 20), limitDepth);
    if (stored.at("format") != formatName || !stored.at("version").is_number_integer())
        throw Error(file, "not the configuration of a run");
    if (stored.at("version") > formatVersion)
        throw Error(file, "the run was made by a newer Pitchlens");
    return stored;
} catch (const json::exception&) {
    throw Error(file, "damaged, or not the configuration of a run");
}

void requireSameRun(const RunConfig& saved, const RunConfig& wanted) {
    const auto refuse = [](const std::string& difference) {
        throw Error(difference + ": resume it as it was, or start a new run from its model with --init");
    };
    if (wanted.recipe != saved.recipe)
        refuse(fmt::format("the run has the recipe '{}'", saved.recipe));
    const json before = fixedValues(saved);
    const json now = fixedValues(wanted);
    for (const auto& item : before.items())
        if (const json value = now.value(item.key(), json()); value != item.value())
            refuse(fmt::format("the run has {} '{}', not '{}'", item.key(), settingText(item.value()),
                               settingText(value)));
    if (const json steps = saved.settings.value("steps", json(0)); wanted.settings.at("steps") < steps)
        refuse(fmt::format("the run has {} steps, which can only be raised", steps.dump()));
    if (wanted.tracks != saved.tracks && (wanted.data != saved.data || wanted.validation != saved.validation))
        refuse("the run has other datasets");
}

} // namespace pitchlens
