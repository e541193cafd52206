#pragma once

#include "workspace.h"

#include <QMainWindow>

#include <map>

class QActionGroup;
class QBoxLayout;
class QStackedWidget;

namespace pitchlens {

class TranscribeWorkspace;

/// The menus, and a sidebar that switches between workspaces.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Services services);
    ~MainWindow() override;

    /// In the workspace that it belongs to, which also reports any failure.
    void open(const QString& path);

    void openDemo();

    /// Asks about work that was unsaved when the program last ended. Returns whether it is being restored.
    bool offerRecovery();

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    struct Entry {
        Workspace* workspace = nullptr;
        QAction* action = nullptr;
        bool isPrepared = false;
    };

    void beginMenus();
    void finishMenus();
    void addThemeMenu();
    void fillRecentMenu(QMenu* menu);
    void addWorkspace(Page page, Workspace* workspace, const QString& name, const QString& icon);
    void connectLinks(TranscribeWorkspace* transcribe);
    Workspace& showPage(Page page);
    void chooseFile();

    Links m_links;
    Shell m_shell;
    QBoxLayout* m_sidebar;
    QActionGroup* m_switches;
    QStackedWidget* m_pages;
    std::map<Page, Entry> m_entries;
};

} // namespace pitchlens
