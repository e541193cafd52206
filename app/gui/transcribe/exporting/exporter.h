#pragma once

#include "task_bar.h"
#include "timeline/layers.h"
#include "transcribe/exporting/export_dialogs.h"
#include "transcribe/finder.h"
#include "transcribe/player.h"

namespace pitchlens {

/// The commands that write the open recording's notes, curve, sound and picture to files.
class Exporter : public QObject {
    Q_OBJECT

public:
    /// Long exports show in `tasks`, which stays while other recordings are opened.
    Exporter(Desk& desk, Finder& finder, const Player& player, const Layers& layers, TaskBar& tasks,
             QMenu* menu);

    QAction* notesAction() const { return m_notes; }

private:
    std::optional<Project> askForProject(const QString& title);
    std::optional<SaveTarget> askWhere(const QString& title, const QList<FileType>& types,
                                       const std::string& suffix = {}) const;
    void write(const QString& what, const std::filesystem::path& file, std::function<void(const Job&)> work);
    void exportNotes();
    void exportCurve();
    void exportSound();
    void exportFigure();
    void exportAll();

    Desk& m_desk;
    Finder& m_finder;
    const Player& m_player;
    const Layers& m_layers;
    TaskBar& m_tasks;
    QAction* m_notes = nullptr;
    ExportOptions m_options;
    PageSize m_page;
};

} // namespace pitchlens
