#include "transcribe/model_importer.h"

#include "controls.h"

#include <QFileDialog>

namespace pitchlens {

ModelImporter::ModelImporter(const Shell& shell, QWidget* workspace, NoticeBoard& notices, const char* topic)
    : m_models(shell.services.models),
      m_links(*shell.links),
      m_notices(notices),
      m_topic(topic),
      m_action(makeAction(workspace, tr("&Import a Model…"))) {
    connect(m_action, &QAction::triggered, this, [this, workspace] {
        const QString file = QFileDialog::getOpenFileName(workspace, tr("Import a Model"), QDir::homePath(),
                                                          tr("Models (*.safetensors *.onnx *.ckpt)"));
        if (!file.isEmpty())
            import(file.toStdString());
    });
    connect(&m_task, &BackgroundTask::failed, this,
            [this](const QString& cause) { m_notices.post(m_topic, NoticeBoard::Kind::Failure, cause); });
}

void ModelImporter::import(const std::filesystem::path& file) {
    m_task.start([models = m_models, file](const Job&) { return models.import(file, {}, false); },
                 [this](const std::string& name) {
                     m_notices.post(m_topic, NoticeBoard::Kind::Information,
                                    tr("Imported the model “%1”.").arg(QString::fromStdString(name)));
                     m_links.announceModels(name);
                 });
}

} // namespace pitchlens
