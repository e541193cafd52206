#include "filters/bank_column.h"

#include "controls.h"
#include "filters/bank_figures.h"
#include "forms.h"
#include "plots/plot.h"

#include <QBoxLayout>
#include <QPushButton>

namespace pitchlens {

BankColumn::BankColumn()
    : m_image(new Plot),
      m_taps(new Plot),
      m_response(new Plot),
      m_measures(wrappedLabel()),
      m_details(new QHBoxLayout) {
    QAction* listen = makeAction(this, tr("Listen"));
    QAction* save = makeAction(this, tr("Export…"));
    auto* footer = new QHBoxLayout;
    footer->setContentsMargins(6, 0, 6, 0);
    footer->addWidget(m_measures, 1);
    footer->addWidget(actionButton(listen, "link"));
    footer->addWidget(actionButton(save, "link"));
    m_details->addWidget(m_taps, 1);
    m_details->addWidget(m_response, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_image, 6);
    column->addLayout(m_details, 5);
    column->addLayout(footer);

    connect(m_image, &Plot::clicked, this,
            [this](QPointF place) { Q_EMIT filterChosen(static_cast<int>(std::lround(place.x())) - 1); });
    connect(save, &QAction::triggered, this, &BankColumn::exportWanted);
    connect(listen, &QAction::triggered, this, [this] {
        const BankAnalysis& analysis = *m_bank.analysis;
        Q_EMIT listeningWanted(analysis.bank.filters[analysis.filters[m_filter].filter], analysis.bank.rate);
    });
}

void BankColumn::setBank(const ShownBank& bank) {
    if (std::exchange(m_bank, bank).analysis != bank.analysis)
        m_image->setFigure(bankFigure(bank));
}

void BankColumn::setFilter(int filter) {
    const BankAnalysis& analysis = *m_bank.analysis;
    m_filter = std::min(filter, static_cast<int>(analysis.filters.size()) - 1);
    Figure image = m_image->figure();
    image.marks = {m_filter + 1.0};
    m_image->setFigure(std::move(image));
    m_taps->setFigure(tapsFigure(analysis, m_filter));
    m_response->setFigure(responseFigure(analysis, m_filter));
    m_measures->setText(describeFilter(analysis.filters[m_filter]));
}

void BankColumn::setNarrow(bool narrow) {
    m_details->setDirection(narrow ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    static_cast<QBoxLayout*>(layout())->setStretch(1, narrow ? 12 : 5);
}

} // namespace pitchlens
