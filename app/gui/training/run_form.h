#pragma once

#include "training/launch_form.h"
#include "workspace.h"

#include "runs/recipe_description.h"
#include "runs/run_config.h"

namespace pitchlens {

class DatasetPicker;
class SettingFields;

/// The form of a new run, made from the settings that its recipe declares.
class RunForm : public LaunchForm {
    Q_OBJECT

public:
    explicit RunForm(const Shell& shell);

    /// Keeps the earlier choices, under a new name. A `dataset` replaces the ticked ones.
    void begin(const std::filesystem::path& dataset = {});

    /// Takes all choices from another run.
    void beginClone(const RunConfig& config, const QString& name);

private:
    /// Of work off the GUI thread: neither a value nor a problem while that is under way.
    struct Finding {
        std::optional<QString> value;
        QString problem;
    };

    std::optional<QString> complete(Launch& launch) const override;
    const RecipeDescription& recipe() const;
    RunConfig dataConfig() const;
    void addModelSection(QFormLayout* column);
    void listPresets();
    void listModels(const QString& chosen);
    void findBase();
    void examineData();

    const ModelSource& m_models;
    const std::vector<RecipeDescription> m_recipes;
    QComboBox* m_recipe;
    QLabel* m_summary;
    QComboBox* m_preset;
    QComboBox* m_init;
    DatasetPicker* m_datasets;
    SettingFields* m_settings;
    SettingFields* m_options;
    Finding m_base;
    Finding m_tracks;
    BackgroundTask m_findingBase;
    BackgroundTask m_examining;
};

} // namespace pitchlens
