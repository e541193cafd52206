#include "training/setting_fields.h"

#include "controls.h"
#include "forms.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QStyle>

namespace pitchlens {

SettingFields::SettingFields() : m_grid(new QGridLayout(this)) {
    m_grid->setContentsMargins({});
    m_grid->setHorizontalSpacing(10);
    m_grid->setVerticalSpacing(4);
    m_grid->setColumnStretch(2, 1);
}

void SettingFields::setBase(const Settings& base) {
    m_base = base;
    std::erase_if(m_edits, [this](const auto& edit) {
        return !m_base.values().contains(edit.first) ||
               settingText(m_base.values()[edit.first]) == edit.second;
    });
    rebuild();
}

void SettingFields::setEdits(const nlohmann::json& values) {
    m_edits.clear();
    for (const auto& value : values.items())
        m_edits[value.key()] = settingText(value.value());
}

Settings SettingFields::settings() const {
    Settings settings = m_base;
    for (const auto& [name, text] : m_edits)
        settings.assign(std::string(name).append("=").append(text));
    return settings;
}

std::vector<std::string> SettingFields::assignments() const {
    const Settings chosen = settings();
    std::vector<std::string> changed;
    for (const Setting& setting : chosen.declared())
        if (const auto& value = chosen.values()[setting.name]; value != m_base.values()[setting.name])
            changed.push_back(setting.name + '=' + settingText(value));
    return changed;
}

void SettingFields::rebuild() {
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    m_fields.clear();
    for (int row = 0; const Setting& setting : m_base.declared()) {
        const QString name = QString::fromStdString(setting.name);
        const Field& field = m_fields[setting.name] = {plainLabel(name), makeEditor(setting)};
        field.name->setMinimumWidth(9 * fontMetrics().height());
        field.editor->setAccessibleName(name);
        field.editor->setToolTip(plainTip(QString::fromStdString(setting.allowedValues())));
        field.editor->setFixedWidth(7 * fontMetrics().height());
        m_grid->addWidget(field.name, row, 0);
        m_grid->addWidget(field.editor, row, 1);
        m_grid->addWidget(wrappedLabel(QString::fromStdString(setting.help), "hint"), row++, 2);
    }
    markEdits();
}

QWidget* SettingFields::makeEditor(const Setting& setting) {
    const auto edited = m_edits.find(setting.name);
    const QString value = QString::fromStdString(
        edited == m_edits.end() ? settingText(m_base.values()[setting.name]) : edited->second);
    const auto take = [this, name = setting.name](const QString& text) { edit(name, text); };
    if (setting.type != Setting::Type::Choice && setting.type != Setting::Type::Flag) {
        auto* line = new QLineEdit(value);
        connect(line, &QLineEdit::textEdited, this, take);
        return line;
    }
    QComboBox* box = comboBox({});
    if (setting.type == Setting::Type::Flag)
        box->addItems({"true", "false"});
    for (const std::string& choice : setting.choices)
        box->addItem(QString::fromStdString(choice));
    box->setCurrentText(value);
    connect(box, &QComboBox::textActivated, this, take);
    return box;
}

void SettingFields::edit(const std::string& name, const QString& text) {
    m_edits[name] = text.toStdString();
    if (m_edits[name] == settingText(m_base.values()[name]))
        m_edits.erase(name);
    markEdits();
    Q_EMIT edited();
}

void SettingFields::markEdits() {
    for (const auto& [name, field] : m_fields)
        style()->polish(withRole(field.name, m_edits.contains(name) ? "changed" : ""));
}

} // namespace pitchlens
