#include "plots/plot.h"

#include "controls.h"
#include "dialogs.h"
#include "notice_board.h"
#include "plots/cloud_gestures.h"
#include "support/files.h"

#include <QBoxLayout>
#include <QMenu>

namespace pitchlens {
namespace {

QList<FileType> fileTypes() {
    return pictureTypes() << FileType{Plot::tr("Data as CSV"), {".csv"}};
}

} // namespace

Plot::Plot(Figure figure)
    : m_title(withRole(new ElidedLabel, "title")), m_notices(new NoticeBoard), m_canvas(new PlotCanvas) {
    setProperty("role", "plot");

    QAction* showAll = makeAction(this, tr("Show All"), "fit");
    showAll->setEnabled(false);
    connect(showAll, &QAction::triggered, m_canvas, &PlotCanvas::showAll);
    m_canvas->onZoomed = [showAll](bool zoomed) { showAll->setEnabled(zoomed); };
    m_canvas->onClicked = [this](QPointF place) { Q_EMIT clicked(place); };
    (new CloudGestures(*m_canvas))->onPicked = [this](const QList<int>& points) { Q_EMIT picked(points); };

    auto* menu = new QMenu(this);
    for (int type = 0; const FileType& offered : fileTypes())
        menu->addAction(offered.name + "…", this, [this, chosen = type++] { askToExport(chosen); });
    QAction* save = makeAction(this, tr("Export Plot"), "export");
    QToolButton* saveButton = toolButton(save);
    connect(save, &QAction::triggered, this,
            [menu, saveButton] { menu->popup(saveButton->mapToGlobal(saveButton->rect().bottomLeft())); });
    connect(&m_saving, &BackgroundTask::failed, this,
            [this](const QString& cause) { m_notices->post("export", NoticeBoard::Kind::Failure, cause); });

    auto* header = new QHBoxLayout;
    header->setContentsMargins(6, 0, 0, 0);
    header->addWidget(m_title, 1);
    header->addWidget(toolButton(showAll));
    header->addWidget(saveButton);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 4, 4, 4);
    layout->setSpacing(0);
    layout->addLayout(header);
    layout->addWidget(m_notices);
    layout->addWidget(m_canvas, 1);
    setFigure(std::move(figure));
}

void Plot::setFigure(Figure figure) {
    m_title->setText(figure.title);
    setAccessibleName(figure.title);
    m_canvas->setFigure(std::move(figure));
}

const Figure& Plot::figure() const {
    return m_canvas->figure();
}

Range Plot::view() const {
    return m_canvas->view();
}

void Plot::showAll() {
    m_canvas->showAll();
}

void Plot::askToExport(int format) {
    QList<FileType> types = fileTypes();
    const int table = types.size() - 1;
    std::rotate(types.begin(), types.begin() + format, types.end());
    const QString name = figure().title.toLower().replace(QRegularExpression("[^\\p{L}\\p{N}]+"), "-");
    const auto target =
        askWhereToSave(this, tr("Export Plot"), name.isEmpty() ? "plot" : name.toStdString(), types);
    if (!target)
        return;
    m_notices->withdrawAll();
    const int type = (format + target->type) % types.size();
    const QByteArray picture = type == table ? QByteArray() : m_canvas->picture(PictureFormat(type));
    m_saving.start([file = target->file, figure = figure(), picture](const TaskJob&) {
        writeFile(file, picture.isEmpty() ? formatCsv(figure) : picture.toStdString());
    });
}

} // namespace pitchlens
