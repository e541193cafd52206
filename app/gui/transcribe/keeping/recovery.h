#pragma once

#include "project/project.h"

#include <QLockFile>
#include <QThreadPool>

namespace pitchlens {

/// A copy of unsaved work in the user's data folder, locked for as long as its window lives.
class Recovery : public QObject {
    Q_OBJECT

public:
    /// A copy whose window has gone.
    struct Orphan {
        std::filesystem::path copy;
        std::filesystem::path origin; ///< the project's own file, or else its recording
    };

    /// The latest first.
    static std::vector<Orphan> orphans();

    Recovery();

    // These are done in turn, off the GUI thread. Destruction waits for them.
    void keep(Project project, const std::filesystem::path& origin);
    void drop() { drop(m_copy); }
    void drop(const std::filesystem::path& copy);

Q_SIGNALS:
    void failed(const QString& cause);

private:
    std::filesystem::path m_copy;
    QLockFile m_lock;
    bool m_hasFailed = false; ///< the latest keep(); only the queue's thread uses this
    QThreadPool m_queue;
};

} // namespace pitchlens
