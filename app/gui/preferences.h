#pragma once

#include <QSettings>

namespace pitchlens {

/// What the window remembers between runs. The file's name carries the version of its keys.
class Preferences : public QSettings {
public:
    Preferences() : QSettings(IniFormat, UserScope, "pitchlens", "window-v1") {}

    /// The latest first.
    QStringList recentFiles() const { return value("recentFiles").toStringList(); }

    void addRecentFile(const QString& file) {
        constexpr int mostFiles = 8;
        QStringList files = recentFiles();
        files.removeAll(file);
        files.prepend(file);
        setValue("recentFiles", files.mid(0, mostFiles));
    }

    void clearRecentFiles() { remove("recentFiles"); }
};

} // namespace pitchlens
