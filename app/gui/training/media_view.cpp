#include "training/media_view.h"

#include "controls.h"
#include "forms.h"
#include "path_text.h"

#include "audio/mono_reader.h"
#include "support/files.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDir>
#include <QPushButton>
#include <QScrollArea>

namespace pitchlens {

MediaView::MediaView() : m_steps(comboBox(tr("Step"))), m_scroller(new QScrollArea) {
    m_steps->setFixedWidth(180);
    m_scroller->setFrameShape(QFrame::NoFrame);
    m_scroller->setWidgetResizable(true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(14, 10, 0, 0);
    layout->addWidget(m_steps);
    layout->addWidget(m_scroller, 1);
    connect(m_steps, &QComboBox::activated, this, &MediaView::load);
}

void MediaView::setSteps(const QStringList& folders) {
    if (folders == m_folders)
        return;
    const bool follows = m_steps->currentIndex() == m_steps->count() - 1;
    const qsizetype kept = follows ? -1 : folders.indexOf(m_folders.value(m_steps->currentIndex()));
    m_folders = folders;
    m_steps->clear();
    for (const QString& folder : folders)
        m_steps->addItem(tr("Step %L1").arg(QDir(folder).dirName().toLongLong()));
    m_steps->setCurrentIndex(kept < 0 ? folders.size() - 1 : kept);
    if (kept < 0 && !folders.empty())
        load();
}

void MediaView::load() {
    m_loading.start([folder = m_folders[m_steps->currentIndex()],
                     width = window()->width() * 2 / 3](const Job&) { return readItems(folder, width); },
                    [this](const std::vector<Item>& items) { showItems(items); });
}

std::vector<MediaView::Item> MediaView::readItems(const QString& folder, int width) {
    std::vector<Item> items;
    for (const QFileInfo& entry : QDir(folder).entryInfoList(QDir::Files, QDir::Name)) {
        const std::filesystem::path file = entry.filesystemFilePath();
        if (std::ranges::any_of(audioEndings(), [&](std::string_view end) { return hasEnding(file, end); }))
            items.push_back({file});
        else if (const QImage image(entry.filePath()); !image.isNull())
            items.push_back(
                {file, image.scaledToWidth(std::min(width, image.width()), Qt::SmoothTransformation)});
    }
    return items;
}

void MediaView::showItems(const std::vector<Item>& items) {
    auto* sheet = new QWidget;
    auto* column = new QVBoxLayout(sheet);
    column->setContentsMargins(0, 6, 14, 14);
    for (const Item& item : items) {
        column->addWidget(plainLabel(pathText(item.file.filename()), "title"));
        if (item.image.isNull()) {
            auto* open = new QPushButton(tr("Listen in Transcribe"));
            connect(open, &QPushButton::clicked, this,
                    [this, file = item.file] { Q_EMIT soundChosen(file); });
            column->addWidget(open, 0, Qt::AlignLeft);
        } else {
            auto* picture = new QLabel;
            picture->setPixmap(QPixmap::fromImage(item.image));
            column->addWidget(picture);
        }
        column->addSpacing(10);
    }
    column->addStretch();
    m_scroller->setWidget(sheet);
}

} // namespace pitchlens
