#include "filterbank/design.h"

#include <fmt/format.h>

namespace pitchlens::filterbank {
namespace {

// In the order of Design's enumerations.
constexpr std::array<std::string_view, 6> kindNames = {"mel", "cqt", "vqt", "comb", "cl", "hb"};
constexpr std::array<std::string_view, 3> startNames = {"+rnd", "+vqt", "+comb"};
constexpr std::array<std::string_view, 4> dropoutNames = {"", "+brn", "+gau", "+var"};
constexpr std::size_t fixedKinds = 4;

} // namespace

std::vector<Setting> networkSettings() {
    std::vector<std::string> names(kindNames.begin(), kindNames.begin() + fixedKinds);
    for (std::size_t kind = fixedKinds; kind < kindNames.size(); ++kind)
        for (const std::string_view start : startNames)
            for (const std::string_view dropout : dropoutNames)
                names.push_back(fmt::format("{}{}{}", kindNames[kind], start, dropout));
    return {
        Setting::choice("front_end", "hb+rnd+var", names,
                        "Fixed, or classic or Hilbert + how it starts + its dropout")
            .shaping(),
        Setting::flag("prune", false, "Outside training, drops the taps whose log α is over 3"),
        Setting::number("log_variance", -10, -30, 0, "Of each tap's noise: fixed for gau, the start for var"),
        Setting::integer("channels", 48, 1, 256, "Of the first two convolutions; the third has twice as many")
            .shaping(),
        Setting::integer("width", 768, 1, 4096, "Values that each acoustic stack gives for a frame")
            .shaping(),
        Setting::integer("memory", 256, 1, 2048, "Units of each LSTM, in each direction").shaping(),
        Setting::number("dropout", 0.25, 0, 0.45, "After each pooling; twice as much after a stack")};
}

Design::Design(const Settings& settings) {
    const std::string name = settings.text("front_end");
    const auto lastThat = [](const auto& names, const auto& fits) {
        return names.rend() - std::find_if(names.rbegin(), names.rend(), fits) - 1;
    };
    const auto isPart = [&](std::string_view part) { return name.find(part) != std::string::npos; };
    kind =
        static_cast<Kind>(lastThat(kindNames, [&](std::string_view part) { return name.starts_with(part); }));
    if (kind > Kind::FixedComb)
        start = static_cast<Start>(lastThat(startNames, isPart));
    dropout = static_cast<Dropout>(lastThat(dropoutNames, isPart));
}

} // namespace pitchlens::filterbank
