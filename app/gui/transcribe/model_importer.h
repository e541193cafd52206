#pragma once

#include "background_task.h"
#include "notice_board.h"
#include "workspace.h"

namespace pitchlens {

/// Adds model files to the user's models, and tells the workspaces.
class ModelImporter : public QObject {
    Q_OBJECT

public:
    /// It reports under `topic`.
    ModelImporter(const Shell& shell, QWidget* workspace, NoticeBoard& notices, const char* topic);

    /// Asks for a file.
    QAction* action() const { return m_action; }

    void import(const std::filesystem::path& file);

private:
    ModelSource m_models;
    Links& m_links;
    NoticeBoard& m_notices;
    const char* m_topic;
    QAction* m_action;
    BackgroundTask m_task;
};

} // namespace pitchlens
