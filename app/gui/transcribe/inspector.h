#pragma once

#include "controls.h"

#include <QBoxLayout>
#include <QScrollArea>
#include <QTabWidget>

namespace pitchlens {

/// The panel at the side, with a page for each kind of work.
class Inspector : public QTabWidget {
    Q_OBJECT

public:
    Inspector() {
        withRole(this, "inspector");
        setAttribute(Qt::WA_StyledBackground);
        setUsesScrollButtons(false);
        setFixedWidth(16 * fontMetrics().height() + 24);
    }

    void addPage(const QString& name, QWidget* panel) {
        auto* content = new QWidget;
        auto* column = new QVBoxLayout(content);
        column->setContentsMargins(16, 4, 16, 10);
        column->addWidget(panel);
        column->addStretch();
        auto* page = withRole(new QScrollArea, "form");
        page->setWidget(content);
        page->setWidgetResizable(true);
        page->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        page->setFocusPolicy(Qt::NoFocus);
        addTab(page, name);
    }

    void showPageOf(const QWidget* panel) {
        for (int page = 0; page < count(); ++page)
            if (widget(page)->isAncestorOf(panel))
                setCurrentIndex(page);
    }
};

} // namespace pitchlens
