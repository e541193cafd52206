#pragma once

#include "background_task.h"
#include "workspace.h"

#include <QTimer>

#include <set>

class QStackedWidget;

namespace pitchlens {

class ExperimentForm;
class NoticeBoard;
class RunForm;
class RunList;
class RunPage;
struct Launch;
struct RunSummary;

/// Starts runs and experiments as processes of their own, and shows what they write to their folders.
class TrainingWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit TrainingWorkspace(const Shell& shell);

    void prepare() override;
    bool claims(const QString& path) const override;
    void open(const QString& path) override;
    void useFolder(const std::filesystem::path& folder) override;

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    using Command = void (TrainingWorkspace::*)(const RunSummary&);

    QAction* addCommand(const QString& text, const QString& tip, Command command);
    QWidget* makeSidebar(const QList<QAction*>& beginnings);
    void survey();
    void showRuns(std::vector<RunSummary> runs);
    void showChosen();
    void showForm(QWidget* form);
    void closeForm();
    void chooseFolder();

    /// Does `work` off the GUI thread and reports its failure, or else calls `then` and surveys again.
    void act(std::function<void()> work, std::function<void()> then = {});

    void start(const Launch& launch);
    void startNow(const RunSummary& run);
    void stop(const RunSummary& run);
    void resume(const RunSummary& run);
    void trainFurther(const RunSummary& run);
    void clone(const RunSummary& run);
    void unlist(const RunSummary& run);
    void showFilters(const RunSummary& run);
    void useInTranscribe(const RunSummary& run);

    const Shell& m_shell;
    QAction* m_startNow = nullptr;
    QAction* m_stop = nullptr;
    QAction* m_resume = nullptr;
    QAction* m_trainFurther = nullptr;
    QAction* m_clone = nullptr;
    QAction* m_unlist = nullptr;
    QAction* m_showFilters = nullptr;
    QAction* m_use = nullptr;
    QWidget* m_sidebar = nullptr;
    RunList* m_list = nullptr;
    NoticeBoard* m_notices = nullptr;
    QStackedWidget* m_pages = nullptr;
    QWidget* m_welcome = nullptr;
    RunPage* m_runPage = nullptr;
    RunForm* m_runForm = nullptr;
    ExperimentForm* m_experimentForm = nullptr;
    std::filesystem::path m_wanted;             ///< to be chosen when the next survey lists it
    std::set<std::filesystem::path> m_stopping; ///< a second signal would end them without a checkpoint
    QTimer m_nextSurvey;
    BackgroundTask m_surveying;
};

} // namespace pitchlens
