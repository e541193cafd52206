#include "transcribe/keeping/keeper.h"

#include "dialogs.h"
#include "path_text.h"

#include "project/project_file.h"
#include "support/error.h"
#include "support/files.h"

#include <QFileDialog>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

constexpr int copyMilliseconds = 1000; // after a change

QString nameOf(const fs::path& file) {
    return pathText(file.filename());
}

} // namespace

Keeper::Keeper(Desk& desk, QMenu* menu) : m_desk(desk) {
    desk.addCommand(menu, tr("&Save Project"), "Ctrl+S", {}, [this] { save(false); });
    desk.addCommand(menu, tr("Save Project &As…"), "Ctrl+Shift+S", {}, [this] { save(true); });
    m_nextCopy.setSingleShot(true);
    connect(&m_nextCopy, &QTimer::timeout, this, &Keeper::keepCopy);
    const auto changed = [this] {
        if (!m_nextCopy.isActive())
            m_nextCopy.start(copyMilliseconds);
        Q_EMIT stateChanged();
    };
    connect(&desk.document.history(), &QUndoStack::indexChanged, this, changed);
    connect(&desk.document.history(), &QUndoStack::cleanChanged, this, changed);
    connect(&m_loading, &BackgroundTask::failed, this, &Keeper::failed);
    connect(&m_recovery, &Recovery::failed, this, [this](const QString& cause) {
        Q_EMIT failed(tr("Your work is not safe from a crash until you save it. %1").arg(cause));
    });
}

bool Keeper::mayDiscard() {
    if (isModified()) {
        const auto answer = choose(
            m_desk.workspace, tr("Save your work on “%1”?").arg(nameOf(m_desk.document.project().audio)),
            tr("Otherwise what you have done since the last save is lost."), {tr("Save"), tr("Discard")});
        if (!answer || (answer == 0 && !save(false)))
            return false;
    }
    m_loading.cancel();
    m_nextCopy.stop();
    m_recovery.drop();
    return true;
}

void Keeper::forgetFile() {
    m_file.clear();
    Q_EMIT stateChanged();
}

void Keeper::touch() {
    if (m_file.empty())
        return;
    m_desk.document.history().resetClean();
    m_nextCopy.start(copyMilliseconds);
}

bool Keeper::offerRecovery() {
    for (const auto& [copy, origin] : Recovery::orphans()) {
        const auto answer = choose(
            m_desk.workspace, tr("Restore your unsaved work on “%1”?").arg(nameOf(origin)),
            tr("Pitchlens ended before it was saved."), {tr("Restore"), tr("Discard")}, tr("Ask Next Time"));
        if (answer == 1)
            m_recovery.drop(copy);
        if (answer == 0) {
            load(copy, origin);
            return true;
        }
    }
    return false;
}

/// With an `origin`, the file is a copy of work that belongs there.
void Keeper::load(const fs::path& file, const std::optional<fs::path>& origin) {
    m_loading.start(
        [file](const Job&) { return readProject(file); },
        [this, file, origin](Project project) {
            try {
                const fs::path remembered = project.audio;
                if (!askForAudio(project))
                    return;
                const AudioInfo info = openAudio(project.audio)->info();
                const bool isOpenOne = !origin && file == m_file && isModified();
                if (!mayDiscard())
                    return;
                if (isOpenOne) // it may just have been saved
                    project = readProjectWithAudio(file);
                m_file = !origin ? file : hasEnding(*origin, projectEnding) ? *origin : fs::path();
                Q_EMIT loaded(project, info);
                if (origin || project.audio != remembered)
                    m_desk.document.history().resetClean();
                if (origin) {
                    keepCopy();
                    m_recovery.drop(file);
                } else {
                    Q_EMIT fileUsed(pathText(file));
                }
                Q_EMIT stateChanged();
            } catch (const Error& error) {
                Q_EMIT failed(error.what());
            }
        });
}

bool Keeper::askForAudio(Project& project) {
    if (isRecordingOf(project.audio, project))
        return true;
    if (!choose(m_desk.workspace, tr("Where is “%1”?").arg(nameOf(project.audio)),
                tr("The project's recording is no longer at %1, nor beside the project.")
                    .arg(pathText(project.audio)),
                {tr("Find It…")}))
        return false;
    const fs::path chosen =
        QFileDialog::getOpenFileName(m_desk.workspace, tr("Find the Recording"), QDir::homePath())
            .toStdString();
    if (chosen.empty())
        return false;
    openAudio(chosen); // says why, if it is no recording
    if (!isRecordingOf(chosen, project) &&
        !confirm(m_desk.workspace, tr("“%1” has another length. Use it?").arg(nameOf(chosen)),
                 tr("The notes may not fit its sound."), tr("Use It")))
        return false;
    project.audio = chosen;
    return true;
}

bool Keeper::save(bool asksForName) try {
    fs::path file = m_file;
    if (asksForName || file.empty()) {
        const fs::path near = file.empty() ? m_desk.document.project().audio : file;
        const auto target =
            askWhereToSave(m_desk.workspace, tr("Save Project"), near.parent_path() / near.stem(),
                           {{tr("Pitchlens project"), {QString::fromUtf8(projectEnding)}}});
        if (!target)
            return false;
        file = target->file;
    }
    writeProject(file, m_desk.snapshot());
    m_file = file;
    m_desk.document.history().setClean();
    m_recovery.drop();
    Q_EMIT m_desk.said(tr("Saved %1").arg(nameOf(file)));
    Q_EMIT fileUsed(pathText(file));
    Q_EMIT stateChanged();
    return true;
} catch (const Error& error) {
    m_desk.complain(error.what());
    return false;
}

void Keeper::keepCopy() {
    if (isModified())
        m_recovery.keep(m_desk.snapshot(), m_file.empty() ? m_desk.document.project().audio : m_file);
    else
        m_recovery.drop();
}

} // namespace pitchlens
