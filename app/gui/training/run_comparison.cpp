#include "training/run_comparison.h"

#include "runs/settings.h"

#include <fmt/ranges.h>

namespace pitchlens {
namespace {

std::string listed(const std::vector<std::filesystem::path>& folders) {
    return fmt::to_string(fmt::join(std::vector<std::string>(folders.begin(), folders.end()), ", "));
}

std::vector<std::pair<std::string, nlohmann::json>> valuesOf(const RunConfig& config) {
    std::vector<std::pair<std::string, nlohmann::json>> values = {{"recipe", config.recipe},
                                                                  {"preset", config.preset},
                                                                  {"data", listed(config.data)},
                                                                  {"validate", listed(config.validation)},
                                                                  {"split", config.choices.split},
                                                                  {"split seed", config.choices.splitSeed},
                                                                  {"channel", config.choices.channel},
                                                                  {"columns", config.choices.columns},
                                                                  {"pedal", config.choices.pedal},
                                                                  {"init", config.init},
                                                                  {"seed", config.seed},
                                                                  {"device", config.device},
                                                                  {"threads", config.threads}};
    for (const auto& setting : config.settings.items())
        values.emplace_back(setting.key(), setting.value());
    return values;
}

} // namespace

QList<ComparedSetting> compareRuns(const std::vector<RunSummary>& runs) {
    QList<ComparedSetting> rows;
    for (std::size_t run = 0; run < runs.size(); ++run) {
        if (!runs[run].config)
            continue;
        for (const auto& [key, value] : valuesOf(*runs[run].config)) {
            const QString name = QString::fromStdString(key);
            const qsizetype row = std::ranges::find(rows, name, &ComparedSetting::name) - rows.begin();
            if (row == rows.size())
                rows.append({name, QStringList(runs.size())});
            rows[row].values[run] = QString::fromStdString(settingText(value));
        }
    }
    std::stable_partition(rows.begin(), rows.end(), std::mem_fn(&ComparedSetting::differs));
    return rows;
}

} // namespace pitchlens
