#include "transcribe/exporting/folder_transcriber.h"

#include "audio/batch_plan.h"
#include "project/transcribing.h"
#include "support/error.h"

namespace pitchlens {
namespace {

constexpr const char* topic = "folder";

/// How many were done, and how many there are. Each failure is a warning.
std::pair<int, int> transcribeFolder(const ModelSource& models, const ModelSettings& analysis,
                                     const FolderOrder& order, const Job& job) {
    const std::vector<BatchItem> items =
        planBatch({order.recordings.toStdString()},
                  (order.output.isEmpty() ? order.recordings : order.output).toStdString(),
                  fileEnding(order.format), false, "it was left as it is");
    const ProjectMaker makeProject = analysis.isSolo
                                         ? projectMaker(models.loadF0(analysis.curveModel), analysis, {})
                                         : projectMaker(models.load(analysis.model), analysis, {});
    int done = 0;
    for (std::size_t index = 0; const BatchItem& item : items) {
        const Job step = job.step(index++, items.size());
        try {
            if (!item.problem.empty())
                throw Error(item.input.filename(), item.problem);
            exportNotes(item.output, order.format, makeProject(item.input, step), {.midi = {order.bending}});
            ++done;
        } catch (const Error& error) {
            job.warn(error.what());
        }
    }
    return {done, items.size()};
}

} // namespace

FolderTranscriber::FolderTranscriber(ModelSource models, const Finder& finder, NoticeBoard& notices)
    : m_models(std::move(models)), m_finder(finder), m_notices(notices) {
    connect(this, &TaskBar::failed, this,
            [this](const QString& cause) { m_notices.post(topic, NoticeBoard::Kind::Failure, cause); });
}

void FolderTranscriber::ask() {
    if (isRunning())
        return m_notices.post(topic, NoticeBoard::Kind::Information,
                              tr("A folder is being transcribed. Wait for it, or cancel it."));
    const ModelSettings analysis = m_finder.analysis();
    if (!askForFolders(window(),
                       QString::fromStdString(analysis.isSolo ? analysis.curveModel : analysis.model),
                       m_order))
        return;
    m_notices.withdraw(topic);
    start(
        tr("Transcribing %1").arg(m_order.recordings),
        [models = m_models, analysis, order = m_order](const Job& job) {
            return transcribeFolder(models, analysis, order, job);
        },
        [this](std::pair<int, int> counts) {
            const QString summary =
                tr("Transcribed %1 of %2 recordings.\n").arg(counts.first).arg(counts.second);
            m_notices.post(topic,
                           warnings().isEmpty() ? NoticeBoard::Kind::Information : NoticeBoard::Kind::Warning,
                           (summary + warnings()).trimmed());
        });
}

} // namespace pitchlens
