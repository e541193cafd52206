#include "datasets/dataset_list.h"

#include "preferences.h"

#include <QDir>

namespace pitchlens {

QString DatasetEntry::name() const {
    return QDir(folder).dirName();
}

DatasetOptions DatasetEntry::options() const {
    DatasetOptions options;
    options.pedal = pedal;
    if (!columns.isEmpty())
        options.columns = parseColumns(columns.toStdString());
    if (!channel.isEmpty())
        options.channel.emplace(parseChannel(channel.toStdString()));
    return options;
}

DatasetList::DatasetList(QObject* parent) : QObject(parent) {
    Preferences preferences;
    const int count = preferences.beginReadArray("datasets");
    for (int index = 0; index < count; ++index) {
        preferences.setArrayIndex(index);
        m_entries.push_back({preferences.value("folder").toString(), preferences.value("columns").toString(),
                             preferences.value("channel").toString(),
                             preferences.value("ignorePedal").toBool() ? Pedal::Ignored : Pedal::Applied});
    }
}

int DatasetList::indexOf(const QString& folder) const {
    const auto found = std::ranges::find(m_entries, QDir(folder).absolutePath(), &DatasetEntry::folder);
    return found == m_entries.end() ? -1 : static_cast<int>(found - m_entries.begin());
}

int DatasetList::add(const QString& folder) {
    if (indexOf(folder) < 0) {
        m_entries.emplace_back().folder = QDir(folder).absolutePath();
        save();
    }
    return indexOf(folder);
}

void DatasetList::update(const DatasetEntry& entry) {
    if (const int index = indexOf(entry.folder); index >= 0 && m_entries[index] != entry) {
        m_entries[index] = entry;
        save();
    }
}

void DatasetList::remove(const QString& folder) {
    if (const int index = indexOf(folder); index >= 0) {
        m_entries.erase(m_entries.begin() + index);
        save();
    }
}

void DatasetList::save() {
    Preferences preferences;
    preferences.remove("datasets");
    preferences.beginWriteArray("datasets");
    for (int index = 0; const DatasetEntry& entry : m_entries) {
        preferences.setArrayIndex(index++);
        preferences.setValue("folder", entry.folder);
        preferences.setValue("columns", entry.columns);
        preferences.setValue("channel", entry.channel);
        preferences.setValue("ignorePedal", entry.pedal == Pedal::Ignored);
    }
    preferences.endArray();
    Q_EMIT changed();
}

} // namespace pitchlens
