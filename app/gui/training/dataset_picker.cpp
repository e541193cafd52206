#include "training/dataset_picker.h"

#include "controls.h"
#include "forms.h"

#include "support/error.h"

#include <QCheckBox>
#include <QFileInfo>
#include <QGridLayout>

#include <ranges>

namespace pitchlens {

DatasetPicker::DatasetPicker(const DatasetList& datasets)
    : m_datasets(datasets), m_grid(new QGridLayout(this)) {
    m_grid->setContentsMargins({});
    m_grid->setHorizontalSpacing(16);
    m_grid->setColumnStretch(0, 1);
    connect(&datasets, &DatasetList::changed, this, [this] {
        followList();
        rebuild();
    });
    followList();
    rebuild();
}

void DatasetPicker::followList() {
    std::erase_if(m_rows, [](const Row& row) { return !row.trains && !row.validates; });
    for (const DatasetEntry& entry : m_datasets.entries()) {
        const auto row =
            std::ranges::find(m_rows, entry.folder, [](const Row& old) { return old.entry.folder; });
        (row == m_rows.end() ? m_rows.emplace_back() : *row).entry = entry;
    }
}

void DatasetPicker::choose(const RunConfig& config) {
    m_rows.clear();
    followList();
    const auto rowOf = [&](const std::filesystem::path& folder) -> Row& {
        const QFileInfo wanted(folder);
        const auto found =
            std::ranges::find(m_rows, wanted, [](const Row& row) { return QFileInfo(row.entry.folder); });
        Row& row = found == m_rows.end() ? m_rows.emplace_back() : *found;
        if (row.entry.folder.isEmpty() || !config.recipe.empty()) // a clone reads them as its original did
            row.entry = {wanted.filePath(), QString::fromStdString(config.choices.columns),
                         QString::fromStdString(config.choices.channel),
                         config.choices.pedal ? Pedal::Applied : Pedal::Ignored};
        return row;
    };
    // Their order decides which examples a seed draws.
    for (const std::filesystem::path& folder : std::views::reverse(config.data)) {
        Row& row = rowOf(folder);
        row.trains = true;
        std::rotate(m_rows.data(), &row, &row + 1);
    }
    for (const std::filesystem::path& folder : config.validation)
        rowOf(folder).validates = true;
    rebuild();
}

void DatasetPicker::fill(RunConfig& config) const {
    const DatasetEntry* first = nullptr;
    for (const auto& [entry, trains, validates] : m_rows) {
        if (!trains && !validates)
            continue;
        if (trains)
            config.data.push_back(entry.path());
        if (validates)
            config.validation.push_back(entry.path());
        if (!first)
            first = &entry;
        if (entry.columns != first->columns || entry.channel != first->channel || entry.pedal != first->pedal)
            throw Error(tr("a run reads all its datasets alike, but “%1” and “%2” differ in their channel, "
                           "columns or pedal")
                            .arg(first->name(), entry.name())
                            .toStdString());
    }
    if (!first || config.data.empty())
        throw Error(m_rows.empty() ? "add or generate a dataset first" : "tick a dataset to train on");
    config.choices.columns = first->columns.toStdString();
    config.choices.channel = first->channel.toStdString();
    config.choices.pedal = first->pedal == Pedal::Applied;
}

void DatasetPicker::rebuild() {
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    for (int index = 0; index < std::ssize(m_rows); ++index) {
        const DatasetEntry& entry = m_rows[index].entry;
        auto* name = new ElidedLabel;
        name->setText(entry.name());
        name->setToolTip(plainTip(entry.folder));
        m_grid->addWidget(name, index, 0);
        const auto addBox = [&](int column, const QString& text, const QString& tip, bool Row::* ticked) {
            auto* box = new QCheckBox(text);
            box->setAccessibleName(tr("%1 on %2").arg(text, entry.name()));
            box->setToolTip(tip);
            box->setChecked(m_rows[index].*ticked);
            connect(box, &QCheckBox::toggled, this, [this, index, ticked](bool on) {
                m_rows[index].*ticked = on;
                Q_EMIT changed();
            });
            m_grid->addWidget(box, index, column);
        };
        addBox(1, tr("Train"), tr("Train on its train split, and validate on its validation split"),
               &Row::trains);
        addBox(2, tr("Validate"), tr("Validate on all of it, in place of the validation splits"),
               &Row::validates);
    }
    Q_EMIT changed();
}

} // namespace pitchlens
