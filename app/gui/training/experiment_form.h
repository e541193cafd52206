#pragma once

#include "training/launch_form.h"

#include "experiments/experiment.h"

namespace pitchlens {

/// The form that starts an experiment file, with a field for each input that it declares.
class ExperimentForm : public LaunchForm {
    Q_OBJECT

public:
    ExperimentForm();

    /// Without a file, it keeps the earlier one.
    void begin(const QString& file = {});

private:
    std::optional<QString> complete(Launch& launch) const override;
    void load();

    QComboBox* m_files;
    QLabel* m_title;
    QFormLayout* m_inputRows;
    std::map<std::string, QLineEdit*> m_inputs;
    std::optional<Experiment> m_experiment;
    std::string m_problem; ///< why there is no experiment
};

} // namespace pitchlens
