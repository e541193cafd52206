#include "training/run_form.h"

#include "controls.h"
#include "forms.h"
#include "path_text.h"
#include "training/dataset_picker.h"
#include "training/setting_fields.h"

#include "runs/training_data.h"
#include "support/error.h"

#include <QComboBox>
#include <QFormLayout>
#include <QPushButton>

#include <set>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

/// Options of the command that are no settings of a recipe, by their names there.
Settings commandOptions() {
    constexpr double mostSeeds = 9e15; // a double holds every whole number up to here
    return Settings({Setting::integer("seed", 0, 0, mostSeeds, "Seed of all random choices"),
                     Setting::integer("threads", 0, 0, 1024, "Threads to use; 0 for one a core"),
                     Setting::choice("split", "train", {"train", "validation", "test", "all"},
                                     "The part of each dataset to train on"),
                     Setting::integer("split-seed", 0, 0, mostSeeds, "Of splits that a dataset lacks")});
}

std::string chosenIn(const QComboBox* box) {
    return box->currentData().toString().toStdString();
}

} // namespace

RunForm::RunForm(const Shell& shell)
    : LaunchForm(tr("New run")),
      m_models(shell.services.models),
      m_recipes(m_models.recipes()),
      m_recipe(comboBox({})),
      m_summary(wrappedLabel({}, "muted")),
      m_preset(comboBox({})),
      m_init(comboBox({})),
      m_datasets(new DatasetPicker(*shell.datasets)),
      m_settings(new SettingFields),
      m_options(new SettingFields) {
    QFormLayout* choices = addColumn(3);
    addModelSection(choices);
    addSection(choices, tr("Data"));
    choices->addRow(m_datasets);
    auto* more = withRole(new QPushButton(tr("Add or generate a dataset…")), "link");
    more->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    connect(more, &QPushButton::clicked, this, [&shell] { shell.links->showPage(Page::Datasets); });
    choices->addRow(more);
    addDeviceAndFolder(choices);

    QFormLayout* settings = addColumn(4);
    addSection(settings, tr("Settings"));
    settings->addRow(m_settings);
    settings->addRow(m_options);
    auto* reset = withRole(new QPushButton(tr("Back to the preset's values")), "link");
    reset->setSizePolicy(more->sizePolicy());
    settings->addRow(reset);
    m_options->setBase(commandOptions());

    connect(reset, &QPushButton::clicked, this, [this] {
        m_settings->setEdits({});
        findBase();
    });
    connect(m_settings, &SettingFields::edited, this, &RunForm::check);
    connect(m_options, &SettingFields::edited, this, &RunForm::examineData);
    connect(m_datasets, &DatasetPicker::changed, this, &RunForm::examineData);
    for (const auto& [task, finding] :
         {std::pair(&m_findingBase, &m_base), std::pair(&m_examining, &m_tracks)})
        connect(task, &BackgroundTask::failed, this, [this, found = finding](const QString& problem) {
            found->problem = problem;
            check();
        });
    if (shell.datasets->entries().size() == 1)
        m_datasets->choose({.data = {shell.datasets->entries().front().path()}});
}

void RunForm::addModelSection(QFormLayout* column) {
    addSection(column, tr("Model"));
    addField(column, tr("Recipe"), m_recipe);
    addHint(column, m_summary);
    addField(column, tr("Preset"), m_preset);
    addField(column, tr("Start from"), m_init);
    for (const RecipeDescription& offered : m_recipes)
        m_recipe->addItem(QString::fromStdString(offered.name));
    listPresets();
    connect(m_recipe, &QComboBox::activated, this, [this] {
        listPresets();
        m_settings->setEdits({});
        begin();
    });
    connect(m_preset, &QComboBox::activated, this, &RunForm::findBase);
    connect(m_init, &QComboBox::activated, this, &RunForm::findBase);
}

const RecipeDescription& RunForm::recipe() const {
    return m_recipes[m_recipe->currentIndex()];
}

/// The sizes by their steps, and then those for a purpose, such as fine-tuning.
void RunForm::listPresets() {
    m_summary->setText(QString::fromStdString(recipe().summary));
    std::set<std::tuple<bool, std::int64_t, QString>> ordered;
    const nlohmann::json presets = recipePresets(recipe());
    for (const auto& preset : presets.items()) {
        const QString name = QString::fromStdString(preset.key());
        ordered.emplace(!QStringList{"tiny", "small", "full"}.contains(name),
                        m_models.startingSettings(recipe(), preset.key(), {}).integer("steps"), name);
    }
    m_preset->clear();
    for (const auto& [hasPurpose, steps, name] : ordered)
        m_preset->addItem(tr("%1 (%L2 steps)").arg(name).arg(steps), name);
    m_preset->addItem(tr("None: the recipe's defaults"), "");
}

void RunForm::listModels(const QString& chosen) {
    m_init->clear();
    m_init->addItem(tr("Random weights"), "");
    for (const auto& [name, isShipped] : m_models.shippedByName())
        m_init->addItem(QString::fromStdString(name), QString::fromStdString(name));
    if (m_init->findData(chosen) < 0)
        m_init->addItem(chosen, chosen);
    m_init->setCurrentIndex(m_init->findData(chosen));
}

void RunForm::begin(const fs::path& dataset) {
    listModels(QString::fromStdString(chosenIn(m_init)));
    suggestName(m_recipe->currentText());
    if (!dataset.empty())
        m_datasets->choose({.data = {dataset}});
    findBase();
    examineData();
}

void RunForm::beginClone(const RunConfig& config, const QString& name) {
    const int index = m_recipe->findText(QString::fromStdString(config.recipe));
    if (index < 0)
        throw Error("this Pitchlens has no recipe '" + config.recipe + "'");
    m_recipe->setCurrentIndex(index);
    listPresets();
    const int preset = m_preset->findData(QString::fromStdString(config.preset));
    m_preset->setCurrentIndex(preset < 0 ? m_preset->count() - 1 : preset);
    listModels(pathText(config.init));
    chooseDevice(config.device);
    suggestName(name);
    m_settings->setEdits(config.settings);
    findBase();
    m_options->setEdits({{"seed", config.seed},
                         {"threads", config.threads},
                         {"split", config.choices.split},
                         {"split-seed", config.choices.splitSeed}});
    m_options->setBase(commandOptions());
    m_datasets->choose(config);
}

void RunForm::findBase() {
    m_base = {};
    m_findingBase.start(
        [models = m_models, chosen = recipe(), preset = chosenIn(m_preset),
         init = chosenIn(m_init)](const Job&) { return models.startingSettings(chosen, preset, init); },
        [this](const Settings& base) {
            m_settings->setBase(base);
            m_base.value.emplace();
            check();
        });
    check();
}

RunConfig RunForm::dataConfig() const {
    const Settings options = m_options->settings();
    RunConfig config;
    config.choices.split = options.text("split");
    config.choices.splitSeed = options.integer("split-seed");
    m_datasets->fill(config);
    return config;
}

void RunForm::examineData() {
    m_tracks = {};
    try {
        m_examining.start(
            [config = dataConfig()](const Job& job) { return describeTracks(openTrainingData(config, job)); },
            [this](const std::string& tracks) {
                m_tracks.value = QString::fromStdString(tracks);
                check();
            });
    } catch (const Error& mistake) {
        m_examining.cancel();
        m_tracks.problem = mistake.what();
    }
    check();
}

std::optional<QString> RunForm::complete(Launch& launch) const {
    for (const Finding* finding : {&m_base, &m_tracks})
        if (!finding->problem.isEmpty())
            throw Error(finding->problem.toStdString());
    if (fs::exists(launch.folder) && !fs::is_empty(launch.folder))
        throw Error(launch.folder, "is taken: choose another name");
    if (!m_base.value || !m_tracks.value)
        return {};

    std::vector<std::string>& words = launch.arguments = {"train", recipe().name};
    const auto addOption = [&words](const char* option, const auto& values) {
        if (!values.empty())
            words.emplace_back(option);
        for (const auto& value : values)
            words.push_back(std::filesystem::path(value).string());
    };
    const auto unlessEmpty = [](const std::string& value) {
        return std::vector(value.empty() ? 0 : 1, value);
    };
    const RunConfig config = dataConfig();
    addOption("--preset", unlessEmpty(chosenIn(m_preset)));
    addOption("--init", unlessEmpty(chosenIn(m_init)));
    addOption("--data", config.data);
    addOption("--validate", config.validation);
    addOption("--channel", unlessEmpty(config.choices.channel));
    addOption("--columns", unlessEmpty(config.choices.columns));
    if (!config.choices.pedal)
        words.emplace_back("--no-pedal");
    addOption("--set", m_settings->assignments());
    for (const std::string& option : m_options->assignments())
        words.push_back("--" + option);
    words.insert(words.end(), {"--device", launch.device, "--run", launch.folder.string()});
    return m_tracks.value;
}

} // namespace pitchlens
