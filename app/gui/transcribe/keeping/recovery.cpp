#include "transcribe/keeping/recovery.h"

#include "path_text.h"

#include "project/project_file.h"
#include "support/error.h"
#include "support/files.h"
#include "support/locations.h"

#include <QDir>
#include <QUuid>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

fs::path folder() {
    return userDataFolder() / "recovery";
}

fs::path originFile(fs::path copy) {
    return copy.replace_extension(".origin");
}

QString lockFile(fs::path copy) {
    return pathText(copy.replace_extension(".lock"));
}

} // namespace

std::vector<Recovery::Orphan> Recovery::orphans() {
    std::vector<Orphan> found;
    for (const QFileInfo& file :
         QDir(folder()).entryInfoList({'*' + QString::fromUtf8(projectEnding)}, QDir::Files, QDir::Time)) {
        const fs::path copy = file.filesystemAbsoluteFilePath();
        QLockFile lock(lockFile(copy));
        lock.setStaleLockTime(0); // only the end of its process makes it stale
        if (lock.tryLock() && fs::exists(originFile(copy)))
            found.push_back({copy, readFile(originFile(copy), 1 << 16)});
    }
    return found;
}

Recovery::Recovery()
    : m_copy(folder() / (QUuid::createUuid().toString(QUuid::Id128).toStdString() += projectEnding)),
      m_lock(lockFile(m_copy)) {
    m_queue.setMaxThreadCount(1);
}

void Recovery::keep(Project project, const fs::path& origin) {
    m_queue.start([this, project = std::move(project), origin] {
        try {
            writeFile(originFile(m_copy), origin.string());
            if (!m_lock.isLocked())
                m_lock.tryLock();
            writeProject(m_copy, project);
            m_hasFailed = false;
        } catch (const Error& error) {
            m_hasFailed = true;
            Q_EMIT failed(error.what());
        }
    });
}

void Recovery::drop(const fs::path& copy) {
    m_queue.start([this, copy] {
        std::error_code ignored;
        if (copy != m_copy && m_hasFailed) // it may be the only one
            return;
        for (const fs::path& file : {copy, originFile(copy)})
            fs::remove(file, ignored);
    });
}

} // namespace pitchlens
