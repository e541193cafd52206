#include "transcribe/fine_tuner.h"

#include "dialogs.h"
#include "timeline/axes.h"
#include "training/run_control.h"

#include "experiments/fine_tuning.h"
#include "support/error.h"

#include <QAction>
#include <QDateTime>

namespace pitchlens {
namespace {

constexpr const char* topic = "fine-tuning";

QString describe(const FineTuning& result) {
    QString text = QObject::tr("Fine-tuned on %1 of checked music. On another %2, which it did not train on:")
                       .arg(formatTime(result.trainedSeconds, 0), formatTime(result.heldOutSeconds, 0));
    const auto rows = comparisonOf(result);
    for (const auto& row : std::span(rows).subspan(1))
        text += QString::fromStdString("\n" + row[0] + ":  " + row[1] + " before,  " + row[2] + " after");
    return text;
}

} // namespace

FineTuner::FineTuner(const Shell& shell, NoticeBoard& notices)
    : m_shell(shell), m_notices(notices), m_use(new QAction(tr("Use the New Model"), this)) {
    connect(this, &TaskBar::failed, this,
            [this](const QString& cause) { m_notices.post(topic, NoticeBoard::Kind::Failure, cause); });
    connect(m_use, &QAction::triggered, this, [this] {
        m_notices.withdraw(topic);
        Q_EMIT accepted(m_model);
    });
}

void FineTuner::ask(const Project& project) {
    if (isRunning())
        throw Error("A fine-tuning is under way. Wait for it, or cancel it.");
    requireEnoughChecked({&project, 1});
    if (!choose(
            window(),
            tr("Fine-tune %1 on the checked passages?").arg(QString::fromStdString(project.analysis.model)),
            tr("It takes a few minutes, and you can go on working. A quarter of the music is kept back, to "
               "show whether the new model is better. The present one stays as it is."),
            {tr("Fine-tune")}))
        return;
    m_notices.withdraw(topic);
    const std::string name = QDateTime::currentDateTime().toString("'tuned'-yyyyMMdd-HHmmss").toStdString();
    const FineTuningRequest request{userDataFolder() / "fine-tuning" / name, project.analysis.model,
                                    m_shell.services.cliProgram, m_shell.services.models.load};
    start(
        tr("Fine-tuning"),
        [project, request](const Job& job) {
            FineTuning result = fineTune({&project, 1}, request, job);
            listRun(result.run);
            return result;
        },
        [this](const FineTuning& result) {
            m_model = result.model;
            m_notices.post(topic, NoticeBoard::Kind::Information, describe(result), m_use);
        });
}

} // namespace pitchlens
