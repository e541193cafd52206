#include "evaluation/order_panel.h"

#include "controls.h"
#include "forms.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QEvent>
#include <QFileDialog>
#include <QListWidget>
#include <QPushButton>
#include <QStyledItemDelegate>

namespace pitchlens {
namespace {

// What an item in the list of sources holds.
constexpr int nameRole = Qt::UserRole;
constexpr int sourceRole = Qt::UserRole + 1;

/// Lets a click on an item's name tick it, as on a check box.
class WholeRowTicks : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                     const QModelIndex& index) override {
        if (event->type() != QEvent::MouseButtonRelease)
            return QStyledItemDelegate::editorEvent(event, model, option, index);
        const bool wasTicked = index.data(Qt::CheckStateRole).toInt() == Qt::Checked;
        return model->setData(index, wasTicked ? Qt::Unchecked : Qt::Checked, Qt::CheckStateRole);
    }
};

} // namespace

OrderPanel::OrderPanel(const Shell& shell, QAction* evaluate)
    : m_shell(shell),
      m_evaluate(evaluate),
      m_datasets(comboBox(tr("Dataset"))),
      m_splits(comboBox(tr("Split"))),
      m_sources(choiceList(tr("Models"))) {
    withRole(this, "left");
    setFixedWidth(15 * fontMetrics().height());
    m_datasets->setPlaceholderText(tr("None yet"));
    m_splits->addItem(tr("All tracks"), "all");
    m_splits->addItem(tr("Test tracks"), "test");
    m_splits->addItem(tr("Validation tracks"), "validation");
    m_splits->addItem(tr("Training tracks"), "train");
    m_sources->setSelectionMode(QAbstractItemView::NoSelection);
    m_sources->setItemDelegate(new WholeRowTicks(m_sources));
    auto* addModel = withRole(new QPushButton(tr("Add a model file…")), "link");
    auto* addEstimates = withRole(new QPushButton(tr("Add a folder of estimates…")), "link");
    addEstimates->setToolTip(tr("Another program's NAME.notes.csv, NAME.mid or NAME.f0.csv for each track"));

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(14, 14, 15, 12);
    column->setSpacing(7);
    column->addWidget(plainLabel(tr("DATASET"), "section"));
    column->addWidget(m_datasets);
    column->addWidget(m_splits);
    column->addWidget(
        wrappedLabel(tr("Choose the test tracks if a model was trained on this dataset."), "muted"));
    column->addSpacing(10);
    column->addWidget(plainLabel(tr("MODELS"), "section"));
    column->addWidget(m_sources, 1);
    column->addWidget(addModel, 0, Qt::AlignLeft);
    column->addWidget(addEstimates, 0, Qt::AlignLeft);
    column->addSpacing(4);
    column->addWidget(actionButton(evaluate, "primary"));

    connect(addModel, &QPushButton::clicked, this, [this] {
        addSource(QFileDialog::getOpenFileName(this, tr("Add a Model File"), QDir::homePath(),
                                               tr("Models (*.safetensors)")),
                  Source::Model);
    });
    connect(addEstimates, &QPushButton::clicked, this, [this] {
        addSource(QFileDialog::getExistingDirectory(this, tr("Add a Folder of Estimates"), QDir::homePath()),
                  Source::Estimates);
    });
    connect(m_sources, &QListWidget::itemChanged, this, &OrderPanel::enableEvaluation);
    connect(shell.datasets, &DatasetList::changed, this, &OrderPanel::fillDatasets);
    connect(shell.links, &Links::modelsChanged, this, &OrderPanel::fillModels);
    fillDatasets();
    fillModels({});
    if (m_sources->count() > 0)
        m_sources->item(0)->setCheckState(Qt::Checked);
}

void OrderPanel::chooseDataset(const QString& folder) {
    m_datasets->setCurrentIndex(m_shell.datasets->indexOf(folder));
}

EvaluationOrder OrderPanel::order() const {
    EvaluationOrder order{.split = parseSplit(m_splits->currentData().toString().toStdString())};
    if (m_datasets->currentIndex() >= 0)
        order.dataset = m_shell.datasets->entries()[m_datasets->currentIndex()];
    for (int row = 0; row < m_sources->count(); ++row)
        if (const QListWidgetItem* item = m_sources->item(row); item->checkState() == Qt::Checked)
            (item->data(sourceRole) == static_cast<int>(Source::Estimates) ? order.estimates : order.models)
                << item->data(nameRole).toString();
    return order;
}

void OrderPanel::fillDatasets() {
    const int chosen = m_shell.datasets->indexOf(m_datasets->currentData().toString());
    m_datasets->clear();
    for (const DatasetEntry& entry : m_shell.datasets->entries()) {
        m_datasets->addItem(entry.name(), entry.folder);
        m_datasets->setItemData(m_datasets->count() - 1, plainTip(entry.folder), Qt::ToolTipRole);
    }
    m_datasets->setCurrentIndex(std::max(chosen, 0));
    m_datasets->setEnabled(m_datasets->count() > 0);
    enableEvaluation();
}

void OrderPanel::fillModels(const std::string& wanted) {
    for (const auto& names : {m_shell.services.models.names(), m_shell.services.models.f0Names()})
        for (const std::string& name : names)
            if (QListWidgetItem* item = listSource(QString::fromStdString(name), Source::Model);
                name == wanted)
                item->setCheckState(Qt::Checked);
}

/// Adds its item unless it is there, and returns that.
QListWidgetItem* OrderPanel::listSource(const QString& name, Source source) {
    for (int row = 0; row < m_sources->count(); ++row)
        if (m_sources->item(row)->data(nameRole) == name)
            return m_sources->item(row);
    auto* item = new QListWidgetItem(shortName(name));
    item->setToolTip(plainTip(name));
    item->setData(nameRole, name);
    item->setData(sourceRole, static_cast<int>(source));
    item->setCheckState(Qt::Unchecked);
    m_sources->addItem(item);
    return item;
}

void OrderPanel::addSource(const QString& path, Source source) {
    if (!path.isEmpty())
        listSource(path, source)->setCheckState(Qt::Checked);
}

void OrderPanel::enableEvaluation() {
    const EvaluationOrder chosen = order();
    m_evaluate->setEnabled(!chosen.dataset.folder.isEmpty() && !(chosen.models + chosen.estimates).isEmpty());
}

} // namespace pitchlens
