#include "transcribe/exporting/exporter.h"

#include "path_text.h"
#include "timeline/axes.h"
#include "timeline/sheet.h"

#include <QMenu>

namespace fs = std::filesystem;

namespace pitchlens {

Exporter::Exporter(Desk& desk, Finder& finder, const Player& player, const Layers& layers, TaskBar& tasks,
                   QMenu* menu)
    : m_desk(desk), m_finder(finder), m_player(player), m_layers(layers), m_tasks(tasks) {
    const auto withNotes = [this] { return m_finder.hasBegun() || !m_desk.document.notes()->empty(); };
    m_notes = desk.addCommand(menu, tr("&Export Notes…"), "Ctrl+E", withNotes, [this] { exportNotes(); });
    QMenu* more = desk.addMenu(menu, tr("E&xport More"));
    desk.addCommand(
        more, tr("&Pitch Curve…"), "Ctrl+Shift+E", [this] { return !m_desk.document.curve()->empty(); },
        [this] { exportCurve(); });
    desk.addCommand(more, tr("&Figure…"), "Ctrl+P", {}, [this] { exportFigure(); });
    desk.addCommand(more, tr("&Sound as It Is Heard…"), {}, {}, [this] { exportSound(); });
    desk.addCommand(more, tr("&Everything…"), {}, withNotes, [this] { exportAll(); });
    connect(&tasks, &TaskBar::failed, &desk, &Desk::complain);
}

std::optional<Project> Exporter::askForProject(const QString& title) {
    Project project = m_desk.snapshot();
    const double heard = m_finder.secondsHeard();
    if (m_finder.hasBegun() && heard < project.duration) {
        if (!confirm(m_desk.workspace, tr("Export only a part of the recording?"),
                     tr("The first %1 of %2 has been transcribed.")
                         .arg(formatTime(heard, 0), formatTime(project.duration, 0)),
                     tr("Export That Part")))
            return {};
    }
    return askHowToExport(m_desk, title, project.corrections.marks.beats, m_options) ? std::optional(project)
                                                                                     : std::nullopt;
}

std::optional<SaveTarget> Exporter::askWhere(const QString& title, const QList<FileType>& types,
                                             const std::string& suffix) const {
    const fs::path& audio = m_desk.document.project().audio;
    return askWhereToSave(m_desk.workspace, title, audio.parent_path() / (audio.stem() += suffix), types);
}

void Exporter::write(const QString& what, const fs::path& file, std::function<void(const Job&)> work) {
    if (m_tasks.isRunning() && !confirm(m_desk.workspace, tr("Stop the export that is under way?"),
                                        tr("One runs at a time."), tr("Stop It")))
        return;
    m_tasks.start(
        tr("Exporting %1").arg(what),
        [work = std::move(work)](const Job& job) {
            work(job);
            return true;
        },
        [this, what, file](bool) { m_desk.tell(tr("Exported %1 to %2").arg(what, pathText(file))); });
}

void Exporter::exportNotes() {
    const auto project = askForProject(tr("Export Notes"));
    const auto target = project ? askWhere(tr("Export Notes"), noteTypes()) : std::nullopt;
    if (!project || !target)
        return;
    const std::size_t count =
        pitchlens::exportNotes(target->file, static_cast<NoteFormat>(target->type), *project, m_options);
    m_desk.tell(tr("Exported %1 to %2").arg(countOfNotes(count), pathText(target->file)));
}

void Exporter::exportCurve() {
    std::optional<Range> passage;
    if (!askForPassage(m_desk, tr("Export the Pitch Curve"), passage))
        return;
    if (const auto target =
            askWhere(tr("Export the Pitch Curve"), {{tr("Table of pitches"), {".f0.csv", ".csv"}}})) {
        pitchlens::exportCurve(target->file, m_desk.snapshot(), {passage});
        m_desk.tell(tr("Exported the pitch curve to %1").arg(pathText(target->file)));
    }
}

void Exporter::exportSound() {
    std::optional<Range> passage;
    if (!askForPassage(m_desk, tr("Export the Sound"), passage))
        return;
    const auto target =
        askWhere(tr("Export the Sound"),
                 {{tr("WAV"), {".wav"}}, {tr("FLAC"), {".flac"}}, {tr("Ogg Vorbis"), {".ogg"}}}, " (mix)");
    if (!target)
        return;
    const Project project = m_desk.snapshot(); // first, as it brings the mix up to date
    write(tr("the sound"), target->file,
          [file = target->file, project, passage, mix = m_player.mix(),
           pace = m_player.pace()](const Job& job) {
              renderMix(file, project.audio, project.channel, passage.value_or(Range{0, project.duration}),
                        mix, pace, job);
          });
}

void Exporter::exportFigure() {
    std::optional<Range> time;
    const auto target =
        askForPage(m_desk, time, m_page) ? askWhere(tr("Export a Figure"), pictureTypes()) : std::nullopt;
    if (!target)
        return;
    Sheet sheet{m_desk.snapshot(), m_page,
                m_layers.activations.isVisible() ? m_finder.transcriber().store() : nullptr,
                m_layers.comparison.comparison()};
    sheet.project.view.time = time;
    write(tr("the figure"), target->file, [target = *target, sheet](const Job& job) {
        saveSheet(target.file, static_cast<PictureFormat>(target.type), sheet, job);
    });
}

void Exporter::exportAll() {
    const auto project = askForProject(tr("Export Everything"));
    const auto target =
        project ? askWhere(tr("Name a New Folder"), {{tr("A new folder"), {""}}}, " (export)") : std::nullopt;
    if (project && target)
        write(tr("everything"), target->file,
              [folder = target->file, project = *project, options = m_options](const Job& job) {
                  exportEverything(folder, project, options, job);
              });
}

} // namespace pitchlens
