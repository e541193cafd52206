#pragma once

#include "datasets/dataset.h"

#include <QObject>

namespace pitchlens {

/// A dataset's folder and how to read it, in the words of the command line. An empty text means the default.
struct DatasetEntry {
    QString folder;  ///< absolute
    QString columns; ///< as --columns
    QString channel; ///< as --channel
    Pedal pedal = Pedal::Applied;

    /// The folder's own name, which another entry may share.
    QString name() const;

    std::filesystem::path path() const { return folder.toStdString(); }

    /// Throws Error if `columns` or `channel` mean nothing.
    DatasetOptions options() const;

    bool operator==(const DatasetEntry&) const = default;
};

/// The user's datasets, remembered between runs and shared by the workspaces. A folder may have gone since.
class DatasetList : public QObject {
    Q_OBJECT

public:
    explicit DatasetList(QObject* parent = nullptr);

    /// In the order of adding.
    const std::vector<DatasetEntry>& entries() const { return m_entries; }

    /// -1 if it is not listed.
    int indexOf(const QString& folder) const;

    /// Returns the folder's index. One that is listed already keeps its options.
    int add(const QString& folder);

    /// Replaces the options of the listed entry with the same folder.
    void update(const DatasetEntry& entry);

    /// Only from the list: its files stay.
    void remove(const QString& folder);

Q_SIGNALS:
    void changed();

private:
    void save();

    std::vector<DatasetEntry> m_entries;
};

} // namespace pitchlens
