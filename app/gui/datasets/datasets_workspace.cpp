#include "datasets/datasets_workspace.h"

#include "controls.h"
#include "datasets/dataset_view.h"
#include "forms.h"
#include "path_text.h"
#include "preferences.h"

#include "datasets/labelling.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QStackedWidget>

namespace pitchlens {
namespace {

using Notice = NoticeBoard::Kind;

constexpr const char* aboutMaking = "making";

} // namespace

DatasetsWorkspace::DatasetsWorkspace(const Shell& shell)
    : m_shell(shell),
      m_add(makeAction(this, tr("&Add a Folder…"))),
      m_generate(makeAction(this, tr("&Generate a Dataset…"))),
      m_remove(makeAction(this, tr("Re&move from the List"))) {
    setWindowTitle(tr("Datasets"));
    shell.fileMenu->addActions({m_add, m_generate, m_remove});
    connect(m_add, &QAction::triggered, this, &DatasetsWorkspace::chooseFolder);
    connect(m_generate, &QAction::triggered, this, &DatasetsWorkspace::generate);
    connect(m_remove, &QAction::triggered, this, &DatasetsWorkspace::removeChoice);
}

void DatasetsWorkspace::prepare() {
    m_view = new DatasetView(m_shell);
    auto* page = new QWidget;
    auto* row = new QHBoxLayout(page);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(makeListPanel());
    row->addWidget(m_view, 1);

    m_pages = new QStackedWidget;
    m_pages->addWidget(welcomePage(
        "datasets", tr("Gather recordings to train and test on"),
        tr("Pitchlens can compose and play its own, with exact labels, or read a folder of yours."),
        {actionButton(m_generate), actionButton(m_add)},
        tr("A dataset is audio files with MIDI, CSV or JAMS beside them, or a published set such as "
           "MAESTRO.")));
    m_pages->addWidget(page);
    m_making = new TaskBar;
    m_notices = new NoticeBoard;
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_making);
    column->addWidget(m_notices);
    column->addWidget(m_pages, 1);

    connect(m_view, &DatasetView::labellingWanted, this, &DatasetsWorkspace::label);
    connect(m_shell.datasets, &DatasetList::changed, this, &DatasetsWorkspace::fillList);
    connect(m_making, &TaskBar::failed, this,
            [this](const QString& cause) { m_notices->post(aboutMaking, Notice::Failure, cause); });
    connect(m_making, &TaskBar::cancelledByUser, this, [this] {
        m_notices->post(aboutMaking, Notice::Information,
                        tr("Stopped. What was made is kept: start again with the same folder to continue."));
    });
    fillList();
}

QWidget* DatasetsWorkspace::makeListPanel() {
    m_list = choiceList(tr("Datasets"));
    connect(m_list, &QListWidget::currentRowChanged, this, &DatasetsWorkspace::showChoice);

    auto* remove = withRole(new QPushButton(tr("Remove")), "link");
    remove->setToolTip(tr("Take the chosen dataset off this list. Its files stay."));
    remove->setFocusPolicy(Qt::NoFocus); // the list comes first, and the File menu has this too
    connect(remove, &QPushButton::clicked, m_remove, &QAction::trigger);
    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(6, 0, 0, 0);
    heading->addWidget(plainLabel(tr("DATASETS"), "section"), 1);
    heading->addWidget(remove);

    auto* panel = withRole(new QFrame, "left");
    panel->setFixedWidth(13 * fontMetrics().height());
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins(8, 10, 9, 10);
    column->addLayout(heading);
    column->addWidget(m_list, 1);
    column->addWidget(actionButton(m_add));
    column->addWidget(actionButton(m_generate));
    return panel;
}

bool DatasetsWorkspace::claims(const QString& path) const {
    return QFileInfo(path).isDir();
}

void DatasetsWorkspace::open(const QString& path) {
    m_list->setCurrentRow(m_shell.datasets->add(path));
}

void DatasetsWorkspace::useFolder(const std::filesystem::path& folder) {
    open(pathText(folder));
}

void DatasetsWorkspace::fillList() {
    const int row = m_list->currentRow();
    const QSignalBlocker quiet(m_list);
    m_list->clear();
    for (const DatasetEntry& entry : m_shell.datasets->entries())
        (new QListWidgetItem(entry.name(), m_list))->setToolTip(plainTip(entry.folder));
    m_list->setCurrentRow(std::min(std::max(row, 0), m_list->count() - 1));
    showChoice();
}

void DatasetsWorkspace::showChoice() {
    const int row = m_list->currentRow();
    m_pages->setCurrentIndex(row < 0 ? 0 : 1);
    m_remove->setEnabled(row >= 0);
    if (row >= 0)
        m_view->showDataset(m_shell.datasets->entries()[row]);
}

void DatasetsWorkspace::chooseFolder() {
    if (const QString folder = QFileDialog::getExistingDirectory(this, tr("Add a Dataset"), QDir::homePath());
        !folder.isEmpty())
        open(folder);
}

void DatasetsWorkspace::removeChoice() {
    const QString folder = m_shell.datasets->entries()[m_list->currentRow()].folder;
    m_view->forget(folder);
    m_shell.datasets->remove(folder);
}

bool DatasetsWorkspace::mayStartMaking() {
    m_notices->withdrawAll();
    if (m_making->isRunning())
        m_notices->post(aboutMaking, Notice::Information,
                        tr("Another dataset is being made. Wait for it, or cancel it."));
    return !m_making->isRunning();
}

void DatasetsWorkspace::generate() {
    if (!mayStartMaking())
        return;
    // A seed for each dataset: two with one seed would hold the same clips, and could not test each other.
    const SynthesisOrder fresh{.folder = unusedDatasetFolder("synthetic"),
                               .seed = Preferences().value("latestSeed", -1).toInt() + 1};
    const auto order = askForSynthesis(this, m_unfinishedSynthesis.value_or(fresh));
    if (!order)
        return;
    m_unfinishedSynthesis = order;
    Preferences().setValue("latestSeed", order->seed);
    m_making->start(
        tr("Generating “%1”…").arg(QDir(order->folder).dirName()),
        [order = *order](const Job& job) {
            order.carryOut(job);
            return order.folder;
        },
        [this](const QString& folder) {
            m_unfinishedSynthesis.reset();
            showMade(folder);
        });
}

void DatasetsWorkspace::label(const DatasetEntry& source) {
    if (!mayStartMaking())
        return;
    const LabellingOrder fresh{.folder = unusedDatasetFolder(source.name() + "-labelled")};
    const auto order = askForLabelling(this, source, m_shell.services.models.names(),
                                       m_unfinishedLabelling.value(source.folder, fresh));
    if (!order)
        return;
    m_unfinishedLabelling[source.folder] = *order;
    m_making->start(
        tr("Labelling “%1” with %2…").arg(source.name(), order->model),
        [source, order = *order, load = m_shell.services.models.load](const Job& job) {
            const std::string name = order.model.toStdString();
            const auto model = load(name);
            labelDataset(openDataset(source.path(), source.options()), *model,
                         {order.folder.toStdString(), name, model->decoderOptions().thresholds}, job);
            return order.folder;
        },
        [this, source](const QString& folder) {
            m_unfinishedLabelling.remove(source.folder);
            showMade(folder);
        });
}

void DatasetsWorkspace::showMade(const QString& folder) {
    m_notices->withdrawAll();
    if (!m_making->warnings().isEmpty())
        m_notices->post(aboutMaking, Notice::Warning, m_making->warnings());
    m_view->forget(folder); // it may have been listed with fewer tracks
    open(folder);
    showChoice();
}

} // namespace pitchlens
