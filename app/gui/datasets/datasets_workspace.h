#pragma once

#include "datasets/dataset_dialogs.h"
#include "workspace.h"

#include <QMap>

class QListWidget;
class QStackedWidget;

namespace pitchlens {

class DatasetView;
class NoticeBoard;
class TaskBar;

/// The user's datasets, and the ways to make new ones: synthesis, and labelling by a model.
class DatasetsWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit DatasetsWorkspace(const Shell& shell);

    void prepare() override;
    bool claims(const QString& path) const override;
    void open(const QString& path) override;
    void useFolder(const std::filesystem::path& folder) override;

private:
    QWidget* makeListPanel();
    void fillList();
    void showChoice();
    void chooseFolder();
    void removeChoice();
    bool mayStartMaking();
    void generate();
    void label(const DatasetEntry& source);
    void showMade(const QString& folder);

    const Shell& m_shell;
    QAction* m_add;
    QAction* m_generate;
    QAction* m_remove;
    QStackedWidget* m_pages = nullptr;
    QListWidget* m_list = nullptr;
    DatasetView* m_view = nullptr;
    NoticeBoard* m_notices = nullptr;
    TaskBar* m_making = nullptr;

    // Orders that were stopped or failed are offered again, which continues them.
    std::optional<SynthesisOrder> m_unfinishedSynthesis;
    QMap<QString, LabellingOrder> m_unfinishedLabelling; ///< by the source's folder
};

} // namespace pitchlens
