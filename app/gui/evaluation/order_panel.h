#pragma once

#include "evaluation/results.h"
#include "workspace.h"

#include <QFrame>

class QComboBox;
class QListWidget;
class QListWidgetItem;

namespace pitchlens {

/// Where the user chooses a dataset, a split, and the models and folders of estimates to score.
class OrderPanel : public QFrame {
    Q_OBJECT

public:
    /// It offers `evaluate`, and enables it while there is something to score. The shell must outlive it.
    OrderPanel(const Shell& shell, QAction* evaluate);

    /// One that is in the user's list.
    void chooseDataset(const QString& folder);

    EvaluationOrder order() const;

private:
    enum class Source { Model, Estimates };

    void fillDatasets();
    void fillModels(const std::string& wanted);
    QListWidgetItem* listSource(const QString& name, Source source);
    void addSource(const QString& path, Source source);
    void enableEvaluation();

    const Shell& m_shell;
    QAction* m_evaluate;
    QComboBox* m_datasets;
    QComboBox* m_splits;
    QListWidget* m_sources;
};

} // namespace pitchlens
