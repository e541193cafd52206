#pragma once

#include "workspace.h"

class QStackedWidget;

namespace pitchlens {

class NoticeBoard;
class OrderPanel;
class ResultsView;
class TaskBar;

/// Scores models and saved estimates on a dataset, and shows where they go wrong.
class EvaluationWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit EvaluationWorkspace(const Shell& shell);

    void prepare() override;
    void useFolder(const std::filesystem::path& folder) override;

private:
    enum Sheet { NoDataset, NoResults, SomeResults };

    void showAdvice();
    void evaluate();

    const Shell& m_shell;
    QAction* m_evaluate;
    OrderPanel* m_panel = nullptr;
    TaskBar* m_scoring = nullptr;
    NoticeBoard* m_notices = nullptr;
    QStackedWidget* m_sheets = nullptr;
    ResultsView* m_results = nullptr;
};

} // namespace pitchlens
