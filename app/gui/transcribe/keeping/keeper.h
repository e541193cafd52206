#pragma once

#include "background_task.h"
#include "transcribe/desk.h"
#include "transcribe/keeping/recovery.h"

#include <QTimer>

namespace pitchlens {

/// Opens and saves the project's file, and sees that unsaved work is not lost.
class Keeper : public QObject {
    Q_OBJECT

public:
    Keeper(Desk& desk, QMenu* menu);

    /// Empty until the project has been saved.
    const std::filesystem::path& file() const { return m_file; }
    bool isModified() const { return !m_desk.document.history().isClean(); }

    /// Whether the present work may go. It asks if that is unsaved.
    bool mayDiscard();

    /// The document now holds a recording that has no project.
    void forgetFile();

    /// A setting has changed, which matters if the project has a file.
    void touch();

    void open(const std::filesystem::path& file) { load(file, {}); }

    /// Asks about work that was left unsaved. Returns whether it is being restored.
    bool offerRecovery();

Q_SIGNALS:
    /// It is to be shown at once. Its recording is there.
    void loaded(const pitchlens::Project& project, const pitchlens::AudioInfo& info);

    void stateChanged();
    void fileUsed(const QString& path);
    void failed(const QString& cause);

private:
    void load(const std::filesystem::path& file, const std::optional<std::filesystem::path>& origin);
    bool askForAudio(Project& project);
    bool save(bool asksForName);
    void keepCopy();

    Desk& m_desk;
    std::filesystem::path m_file;
    BackgroundTask m_loading;
    Recovery m_recovery;
    QTimer m_nextCopy;
};

} // namespace pitchlens
