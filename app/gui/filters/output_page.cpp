#include "filters/output_page.h"

#include "controls.h"
#include "filters/bank_figures.h"
#include "forms.h"
#include "notice_board.h"
#include "plots/plot.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QPushButton>
#include <QSpinBox>

namespace pitchlens {
namespace {

constexpr int shownSeconds = 10;

} // namespace

OutputPage::OutputPage(const ModelSource& models)
    : m_models(models),
      m_recording(resourceFolder() / "demo.ogg"),
      m_name(new ElidedLabel),
      m_start(new QSpinBox),
      m_notices(new NoticeBoard) {
    m_name->setText(tr("The demo piece"));
    m_start->setAccessibleName(tr("From"));
    m_start->setRange(0, 99'999);
    m_start->setSingleStep(shownSeconds);
    m_start->setSuffix(tr(" s"));
    m_start->setKeyboardTracking(false);
    auto* choose = new QPushButton(tr("Choose a Recording…"));
    auto* header = new QHBoxLayout;
    header->addWidget(choose);
    header->addWidget(m_name, 1);
    header->addWidget(plainLabel(m_start->accessibleName()));
    header->addWidget(m_start);
    auto* plots = new QVBoxLayout;
    for (Plot*& plot : m_plots)
        plots->addWidget(plot = new Plot, 1);
    auto* column = new QVBoxLayout(this);
    column->addLayout(header);
    column->addWidget(m_notices);
    column->addLayout(plots, 1);

    connect(choose, &QPushButton::clicked, this, &OutputPage::chooseRecording);
    connect(m_start, &QSpinBox::valueChanged, this, &OutputPage::refresh);
    connect(&m_filtering, &BackgroundTask::failed, this, [this](const QString& cause) {
        m_notices->post("filtering", NoticeBoard::Kind::Failure, cause);
        for (Plot* plot : m_plots)
            plot->setFigure({});
    });
}

void OutputPage::setBanks(std::vector<ShownBank> banks) {
    m_banks = std::move(banks);
    m_banks.emplace_back(); // the CQT
    for (std::size_t index = 0; index < m_plots.size(); ++index)
        m_plots[index]->setVisible(index < m_banks.size());
    refresh();
}

void OutputPage::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void OutputPage::chooseRecording() {
    const QString file = QFileDialog::getOpenFileName(this, tr("Choose a Recording"), QDir::homePath());
    if (file.isEmpty())
        return;
    m_recording = file.toStdString();
    m_name->setText(QFileInfo(file).fileName());
    m_start->setValue(0);
    refresh();
}

void OutputPage::refresh() {
    if (!isVisible())
        return;
    const Range seconds = Range{0, shownSeconds}.shifted(m_start->value());
    m_filtering.start(
        [banks = m_banks, models = m_models, recording = m_recording, seconds](const Job& job) {
            QList<Figure> figures;
            for (const ShownBank& bank : banks)
                figures << outputFigure(bank, models, recording, seconds, job);
            return figures;
        },
        [this](const QList<Figure>& figures) {
            m_notices->withdrawAll();
            for (int index = 0; index < figures.size(); ++index) {
                if (const auto& before = m_plots[index]->figure().raster;
                    before && before->x != figures[index].raster->x)
                    m_plots[index]->showAll();
                m_plots[index]->setFigure(figures[index]);
            }
        });
}

} // namespace pitchlens
