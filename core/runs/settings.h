#pragma once

#include <nlohmann/json.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace pitchlens {

/// One value that a user can choose. Parsers, saved configurations, listings and forms derive from this.
struct Setting {
    enum class Type { Flag, Integer, Number, Choice, Text };

    std::string name; ///< lower case, with underscores
    Type type = Type::Text;
    nlohmann::json fallback; ///< the default
    double low = 0;          ///< for integers and numbers; both ends are allowed
    double high = 0;
    std::vector<std::string> choices;
    std::string help;
    bool shapesNetwork = false; ///< a run that starts from a model takes this from the model

    static Setting flag(std::string name, bool fallback, std::string help);
    static Setting integer(std::string name, std::int64_t fallback, double low, double high,
                           std::string help);
    static Setting number(std::string name, double fallback, double low, double high, std::string help);
    static Setting choice(std::string name, std::string fallback, std::vector<std::string> choices,
                          std::string help);
    static Setting text(std::string name, std::string fallback, std::string help);

    /// The same, with `shapesNetwork` set.
    Setting shaping() const;

    /// In words: "a whole number from 1 to 64".
    std::string allowedValues() const;
};

/// A valid value for each of some declared settings. What is not valid throws Error, naming what is allowed.
class Settings {
public:
    Settings() = default;

    /// Starts from the defaults.
    explicit Settings(std::vector<Setting> declared);

    const std::vector<Setting>& declared() const { return m_declared; }

    /// An object with every setting.
    const nlohmann::json& values() const { return m_values; }

    /// Sets each member of an object.
    void apply(const nlohmann::json& values);

    /// Reads "KEY=VALUE".
    void assign(std::string_view assignment);

    bool flag(const std::string& name) const { return m_values.at(name); }
    std::int64_t integer(const std::string& name) const { return m_values.at(name); }
    double number(const std::string& name) const { return m_values.at(name); }

    /// Of a choice or a text.
    std::string text(const std::string& name) const { return m_values.at(name); }

private:
    const Setting& find(std::string_view name) const;
    void set(const Setting& setting, const nlohmann::json& value);

    std::vector<Setting> m_declared;
    nlohmann::json m_values = nlohmann::json::object();
};

/// The declared settings at their values in `stored`, an object that may lack some and hold others.
Settings storedSettings(std::vector<Setting> declared, const nlohmann::json& stored);

/// A value as it is written after "KEY=".
std::string settingText(const nlohmann::json& value);

} // namespace pitchlens
