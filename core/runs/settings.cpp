#include "runs/settings.h"

#include "support/error.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

using nlohmann::json;

namespace pitchlens {
namespace {

bool allows(const Setting& setting, const json& value) {
    const bool inRange = value.is_number() && value >= setting.low && value <= setting.high;
    switch (setting.type) {
    case Setting::Type::Flag:
        return value.is_boolean();
    case Setting::Type::Integer:
        return inRange && value == std::floor(value.get<double>());
    case Setting::Type::Number:
        return inRange;
    case Setting::Type::Choice:
        return value.is_string() && std::ranges::count(setting.choices, value.get<std::string>()) > 0;
    case Setting::Type::Text:
        break;
    }
    return value.is_string();
}

/// What does not spell a value of the setting's type stays text, which allows() then refuses.
json parseValue(const Setting& setting, std::string_view text) {
    if (setting.type == Setting::Type::Text)
        return text;
    const std::string word = lowerCase(text);
    if (setting.type == Setting::Type::Choice) {
        const auto match = std::ranges::find(setting.choices, word, lowerCase);
        return match == setting.choices.end() ? json(text) : json(*match);
    }
    if (word == "true" || word == "false")
        return word == "true";
    const std::optional<double> number = parseNumber(text);
    return number ? json(*number) : json(text);
}

} // namespace

Setting Setting::flag(std::string name, bool fallback, std::string help) {
    return {std::move(name), Type::Flag, fallback, 0, 0, {}, std::move(help)};
}

Setting Setting::integer(std::string name, std::int64_t fallback, double low, double high, std::string help) {
    return {std::move(name), Type::Integer, fallback, low, high, {}, std::move(help)};
}

Setting Setting::number(std::string name, double fallback, double low, double high, std::string help) {
    return {std::move(name), Type::Number, fallback, low, high, {}, std::move(help)};
}

Setting Setting::choice(std::string name, std::string fallback, std::vector<std::string> choices,
                        std::string help) {
    return {std::move(name), Type::Choice, std::move(fallback), 0, 0, std::move(choices), std::move(help)};
}

Setting Setting::text(std::string name, std::string fallback, std::string help) {
    return {std::move(name), Type::Text, std::move(fallback), 0, 0, {}, std::move(help)};
}

Setting Setting::shaping() const {
    Setting marked = *this;
    marked.shapesNetwork = true;
    return marked;
}

std::string Setting::allowedValues() const {
    switch (type) {
    case Type::Flag:
        return "true or false";
    case Type::Integer:
        return fmt::format("a whole number from {} to {}", low, high);
    case Type::Number:
        return fmt::format("a number from {} to {}", low, high);
    case Type::Choice:
        return fmt::format("one of {}", fmt::join(choices, ", "));
    case Type::Text:
        break;
    }
    return "text";
}

Settings::Settings(std::vector<Setting> declared) : m_declared(std::move(declared)) {
    for (const Setting& setting : m_declared) {
        if (m_values.contains(setting.name))
            throw Error(fmt::format("the setting '{}' is declared twice", setting.name));
        set(setting, setting.fallback);
    }
}

void Settings::apply(const json& values) {
    if (!values.is_object())
        throw Error("settings must be an object of names and values");
    for (const auto& item : values.items())
        set(find(item.key()), item.value());
}

void Settings::assign(std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos)
        throw Error(fmt::format("'{}' is not of the form KEY=VALUE", assignment));
    const Setting& setting = find(trimmed(assignment.substr(0, equals)));
    set(setting, parseValue(setting, trimmed(assignment.substr(equals + 1))));
}

const Setting& Settings::find(std::string_view name) const {
    std::vector<std::string_view> names;
    for (const Setting& setting : m_declared) {
        if (setting.name == name)
            return setting;
        names.push_back(setting.name);
    }
    throw Error(fmt::format("unknown setting '{}': there are {}", name, fmt::join(names, ", ")));
}

void Settings::set(const Setting& setting, const json& value) {
    if (!allows(setting, value))
        throw Error(fmt::format("the setting '{}' must be {}, not '{}'", setting.name,
                                setting.allowedValues(), settingText(value)));
    m_values[setting.name] = setting.type == Setting::Type::Integer ? json(value.get<std::int64_t>()) : value;
}

Settings storedSettings(std::vector<Setting> declared, const nlohmann::json& stored) {
    Settings settings(std::move(declared));
    for (const Setting& setting : settings.declared())
        settings.apply({{setting.name, stored.value(setting.name, setting.fallback)}});
    return settings;
}

std::string settingText(const json& value) {
    if (value.is_number_float())
        return fmt::format("{}", value.get<double>());
    return value.is_string() ? value.get<std::string>() : value.dump();
}

} // namespace pitchlens
