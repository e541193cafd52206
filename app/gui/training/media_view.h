#pragma once

#include "background_task.h"

#include <QWidget>

#include <filesystem>

class QComboBox;
class QScrollArea;

namespace pitchlens {

/// The audio and images that a run has logged, one step at a time.
class MediaView : public QWidget {
    Q_OBJECT

public:
    MediaView();

    /// The folder of each step, in order. The view follows the last one unless the user has chosen another.
    void setSteps(const QStringList& folders);

Q_SIGNALS:
    void soundChosen(const std::filesystem::path& file);

private:
    struct Item {
        std::filesystem::path file;
        QImage image; ///< null for a sound
    };

    static std::vector<Item> readItems(const QString& folder, int width);
    void load();
    void showItems(const std::vector<Item>& items);

    QStringList m_folders;
    QComboBox* m_steps;
    QScrollArea* m_scroller;
    BackgroundTask m_loading;
};

} // namespace pitchlens
