#pragma once

#include <QList>
#include <QString>

#include <filesystem>
#include <optional>

class QWidget;

namespace pitchlens {

/// Asks a question whose safe answer, Cancel, is the default.
bool confirm(QWidget* parent, const QString& question, const QString& details, const QString& yes);

/// Asks with a button for each answer, the first being the default, and one to cancel. Returns the answer's
/// index, or nothing.
std::optional<int> choose(QWidget* parent, const QString& question, const QString& details,
                          const QStringList& answers, const QString& cancel = {});

struct FileType {
    QString name;
    QStringList endings; ///< with their dots, in lower case; the first is added to a name that has none
};

struct SaveTarget {
    std::filesystem::path file;
    int type = 0; ///< an index into the types offered
};

/// Asks where to save, and whether to replace a file that is there. `suggestion` has no ending, and may have
/// no folder. An ending in the typed name decides the type; any other name gets the chosen type's ending.
std::optional<SaveTarget> askWhereToSave(QWidget* parent, const QString& title,
                                         const std::filesystem::path& suggestion,
                                         const QList<FileType>& types);

} // namespace pitchlens
