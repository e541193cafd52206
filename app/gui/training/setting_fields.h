#pragma once

#include "runs/settings.h"

#include <QWidget>

#include <map>

class QGridLayout;
class QLabel;

namespace pitchlens {

/// A field, with its meaning, for each of some declared settings.
class SettingFields : public QWidget {
    Q_OBJECT

public:
    SettingFields();

    /// The values of the fields that have not been edited.
    void setBase(const Settings& base);

    /// In place of all earlier edits. The next setBase() drops those that it agrees with or does not know.
    void setEdits(const nlohmann::json& values);

    /// Throws Error, naming what is allowed, if a field holds something else.
    Settings settings() const;

    /// "KEY=VALUE" for each setting that differs from the base. Throws as settings() does.
    std::vector<std::string> assignments() const;

Q_SIGNALS:
    void edited();

private:
    struct Field {
        QLabel* name = nullptr;
        QWidget* editor = nullptr;
    };

    void rebuild();
    QWidget* makeEditor(const Setting& setting);
    void edit(const std::string& name, const QString& text);
    void markEdits();

    Settings m_base;
    std::map<std::string, std::string> m_edits; ///< as typed
    std::map<std::string, Field> m_fields;
    QGridLayout* m_grid;
};

} // namespace pitchlens
