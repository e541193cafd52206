#pragma once

#include "workspace.h"

#include <QMainWindow>

class QActionGroup;
class QBoxLayout;
class QStackedWidget;

namespace pitchlens {

/// The menus, and a sidebar that switches between workspaces.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Services services);

    /// In the workspace that it belongs to, which also reports any failure.
    void open(const QString& path);

    void openDemo();

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void beginMenus();
    void finishMenus();
    void addThemeMenu();
    void fillRecentMenu(QMenu* menu);
    void addWorkspace(Workspace* workspace, const QString& name, const QString& icon);
    void showWorkspace(int index);
    void chooseFile();

    Shell m_shell;
    QBoxLayout* m_sidebar;
    QActionGroup* m_switches;
    QStackedWidget* m_pages;
    std::vector<Workspace*> m_workspaces;
};

} // namespace pitchlens
