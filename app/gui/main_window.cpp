#include "main_window.h"

#include "controls.h"
#include "datasets/dataset_list.h"
#include "datasets/datasets_workspace.h"
#include "embeddings/embeddings_workspace.h"
#include "evaluation/evaluation_workspace.h"
#include "filters/filters_workspace.h"
#include "help.h"
#include "path_text.h"
#include "preferences.h"
#include "theme.h"
#include "training/training_workspace.h"
#include "transcribe/transcribe_workspace.h"

#include "project/project_file.h"
#include "support/locations.h"

#include <QActionGroup>
#include <QApplication>
#include <QBoxLayout>
#include <QDropEvent>
#include <QFileDialog>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>

#include <ranges>

namespace pitchlens {
namespace {

QString demoFile() {
    return pathText(resourceFolder() / "demo.ogg");
}

QString droppedFile(const QDropEvent& event) {
    return event.mimeData()->urls().value(0).toLocalFile();
}

/// The one chosen earlier, or else the one nearer to the desktop's.
const Theme& preferredTheme() {
    const bool darkDesktop = QApplication::palette().window().color().lightnessF() < 0.5;
    return Preferences().value("darkTheme", darkDesktop).toBool() ? Theme::dark() : Theme::light();
}

} // namespace

MainWindow::MainWindow(Services services)
    : m_shell{std::move(services), &m_links},
      m_sidebar(new QVBoxLayout),
      m_switches(new QActionGroup(this)),
      m_pages(new QStackedWidget) {
    preferredTheme().apply();
    setWindowIcon(themedIcon("pitchlens"));
    setAcceptDrops(true);

    auto* sidebar = withRole(new QFrame, "left");
    sidebar->setLayout(m_sidebar);
    m_sidebar->setContentsMargins(5, 6, 6, 6);
    m_sidebar->addStretch();
    setCentralWidget(new QWidget);
    auto* row = new QHBoxLayout(centralWidget());
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(sidebar);
    row->addWidget(m_pages, 1);

    m_shell.datasets = new DatasetList(this);
    beginMenus();
    auto* transcribe = new TranscribeWorkspace(m_shell);
    addWorkspace(Page::Transcribe, transcribe, tr("Transcribe"), "transcribe");
    addWorkspace(Page::Datasets, new DatasetsWorkspace(m_shell), tr("Datasets"), "datasets");
    addWorkspace(Page::Training, new TrainingWorkspace(m_shell), tr("Training"), "training");
    addWorkspace(Page::Evaluation, new EvaluationWorkspace(m_shell), tr("Evaluation"), "evaluation");
    addWorkspace(Page::Filters, new FiltersWorkspace(m_shell), tr("Filters"), "filters");
    addWorkspace(Page::Embeddings, new EmbeddingsWorkspace(m_shell), tr("Embeddings"), "embeddings");
    finishMenus();
    connectLinks(transcribe);
    showPage(Page::Transcribe);
    if (!restoreGeometry(Preferences().value("geometry").toByteArray()))
        resize(QSize(1440, 860).boundedTo(screen()->availableSize() * 0.92));
}

MainWindow::~MainWindow() {
    delete m_pages; // before the shell that its workspaces refer to
}

void MainWindow::open(const QString& path) {
    const QString absolute = QFileInfo(path).absoluteFilePath();
    // Transcribe comes last, as it takes anything.
    for (const auto& [page, entry] : std::views::reverse(m_entries))
        if (entry.workspace->claims(absolute))
            return showPage(page).open(absolute);
}

void MainWindow::openDemo() {
    open(demoFile());
}

bool MainWindow::offerRecovery() {
    return findChild<TranscribeWorkspace*>()->offerRecovery();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event).isEmpty()) {
        event->setDropAction(Qt::CopyAction); // after a move, a file manager may delete the original
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    open(droppedFile(*event));
}

void MainWindow::closeEvent(QCloseEvent* event) {
    for (const auto& [page, entry] : m_entries)
        if (!entry.workspace->mayClose())
            return event->ignore();
    Preferences().setValue("geometry", saveGeometry());
    QMainWindow::closeEvent(event);
}

void MainWindow::beginMenus() {
    m_shell.menuBar = menuBar();
    m_shell.fileMenu = menuBar()->addMenu(tr("&File"));
    m_shell.viewMenu = menuBar()->addMenu(tr("&View"));
    m_shell.playbackMenu = menuBar()->addMenu(tr("&Playback"));

    m_shell.open =
        m_shell.fileMenu->addAction(tr("&Open…"), QKeySequence::Open, this, &MainWindow::chooseFile);
    QMenu* recent = m_shell.fileMenu->addMenu(tr("Open &Recent"));
    connect(m_shell.fileMenu, &QMenu::aboutToShow, this, [this, recent] { fillRecentMenu(recent); });
    m_shell.openDemo = m_shell.fileMenu->addAction(tr("Open the &Demo"), this, &MainWindow::openDemo);
    m_shell.fileMenu->addSeparator();
}

void MainWindow::finishMenus() {
    m_shell.fileMenu->addSeparator();
    m_shell.fileMenu->addAction(tr("&Quit"), QKeySequence("Ctrl+Q"), this, &QWidget::close);
    addThemeMenu();
    QMenu* help = menuBar()->addMenu(tr("&Help"));
    help->addAction(tr("&Mouse and Keys"), QKeySequence("F1"), this, [this] { showGestures(this); });
    help->addAction(tr("&About Pitchlens"), this, [this] { showAbout(this); });
}

void MainWindow::addThemeMenu() {
    m_shell.viewMenu->addSeparator();
    QAction* dark = m_shell.viewMenu->addAction(tr("&Dark Theme"), QKeySequence("Ctrl+Shift+D"));
    dark->setCheckable(true);
    dark->setChecked(&Theme::current() == &Theme::dark());
    connect(dark, &QAction::toggled, this, [](bool on) {
        Preferences().setValue("darkTheme", on);
        preferredTheme().apply();
    });
}

void MainWindow::fillRecentMenu(QMenu* menu) {
    menu->clear();
    const QStringList files = Preferences().recentFiles();
    for (const QString& file : files) {
        QString text = menu->fontMetrics().elidedText(file, Qt::ElideLeft, 480);
        menu->addAction(text.replace('&', "&&"), this, [this, file] { open(file); });
    }
    menu->addSeparator();
    menu->addAction(tr("&Clear This List"), this, [] { Preferences().clearRecentFiles(); });
    menu->setEnabled(!files.isEmpty());
}

void MainWindow::addWorkspace(Page page, Workspace* workspace, const QString& name, const QString& icon) {
    m_pages->addWidget(workspace);
    const int number = static_cast<int>(page) + 1;
    QAction* action = makeAction(this, name, icon, {QKeySequence(QString("Ctrl+%1").arg(number))});
    const auto entry = m_entries.insert({page, {workspace, action}}).first;
    action->setCheckable(true);
    m_switches->addAction(action);
    QToolButton* button = withRole(toolButton(action, Qt::ToolButtonTextUnderIcon), "workspace");
    button->setIconSize({24, 24});
    button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    m_sidebar->insertWidget(std::distance(m_entries.begin(), entry), button);

    connect(action, &QAction::triggered, this, [this, page] { showPage(page); });
    connect(workspace, &QWidget::windowTitleChanged, this,
            [this] { setWindowTitle(m_pages->currentWidget()->windowTitle()); });
    connect(workspace, &Workspace::opened, this, [](const QString& path) {
        if (path != demoFile())
            Preferences().addRecentFile(path);
    });
}

void MainWindow::connectLinks(TranscribeWorkspace* transcribe) {
    connect(&m_links, &Links::recordingWanted, this, [this, transcribe](const RecordingRequest& request) {
        showPage(Page::Transcribe);
        transcribe->openRequest(request);
    });
    connect(&m_links, &Links::pageWanted, this, [this](Page page, const std::filesystem::path& dataset) {
        Workspace& workspace = showPage(page);
        if (!dataset.empty())
            workspace.useFolder(dataset);
    });
}

Workspace& MainWindow::showPage(Page page) {
    Entry& shown = m_entries.at(page);
    if (!std::exchange(shown.isPrepared, true))
        shown.workspace->prepare();
    for (const auto& [other, entry] : m_entries)
        for (QAction* action : entry.workspace->actions())
            action->setVisible(other == page);
    m_pages->setCurrentWidget(shown.workspace);
    if (QWidget* last = shown.workspace->focusWidget(); last && last->isVisibleTo(this))
        last->setFocus();
    else
        focusFirstControl(*shown.workspace);
    shown.action->setChecked(true);
    setWindowTitle(shown.workspace->windowTitle());
    m_shell.playbackMenu->menuAction()->setVisible(!m_shell.playbackMenu->isEmpty());
    return *shown.workspace;
}

void MainWindow::chooseFile() {
    QStringList patterns{'*' + QString::fromUtf8(projectEnding)};
    for (const std::string_view ending : audioEndings()) {
        const QString pattern = '*' + QString::fromUtf8(ending);
        patterns << pattern << pattern.toUpper(); // some desktops' dialogs tell cases apart
    }
    const QString latest = Preferences().recentFiles().value(0);
    auto* dialog = new QFileDialog(this, tr("Open a Recording or a Project"),
                                   latest.isEmpty() ? QDir::homePath() : QFileInfo(latest).path());
    dialog->setOption(QFileDialog::HideNameFilterDetails);
    dialog->setNameFilters({tr("Recordings and projects (%1)").arg(patterns.join(' ')), tr("All files (*)")});
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QFileDialog::fileSelected, this, &MainWindow::open);
    dialog->open();
}

} // namespace pitchlens
