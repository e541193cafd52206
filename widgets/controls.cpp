#include "controls.h"

#include "theme.h"

#include <QAction>
#include <QGridLayout>
#include <QPainter>

namespace pitchlens {

QLabel* plainLabel(const QString& text, const char* role) {
    auto* label = withRole(new QLabel, role);
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QToolButton* toolButton(QAction* action, Qt::ToolButtonStyle style) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setToolButtonStyle(style);
    button->setIconSize({18, 18});
    button->setAccessibleName(action->iconText());
    return button;
}

QAction* makeAction(QWidget* owner, const QString& text, const QString& icon,
                    const QList<QKeySequence>& shortcuts) {
    auto* action = new QAction(text, owner);
    owner->addAction(action);
    if (!icon.isEmpty())
        action->setIcon(themedIcon(icon));
    action->setIconVisibleInMenu(false);
    action->setShortcuts(shortcuts);
    if (!shortcuts.isEmpty())
        action->setToolTip(
            QString("%1 (%2)").arg(action->iconText(), shortcuts.first().toString(QKeySequence::NativeText)));
    return action;
}

IconLabel::IconLabel(QIcon icon, int size) : m_icon(std::move(icon)) {
    setFixedSize(size, size);
}

void IconLabel::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    m_icon.paint(&painter, rect());
}

ElidedLabel::ElidedLabel() {
    setTextFormat(Qt::PlainText);
}

QSize ElidedLabel::minimumSizeHint() const {
    return {0, QLabel::minimumSizeHint().height()};
}

void ElidedLabel::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const QRect area = contentsRect();
    painter.drawText(area, alignment(), fontMetrics().elidedText(text(), Qt::ElideMiddle, area.width() + 1));
}

NamedSlider::NamedSlider(const QString& name, int lowest, int highest, std::function<QString(int)> describe)
    : m_slider(new QSlider(Qt::Horizontal)),
      m_valueLabel(plainLabel(describe(lowest), "muted")),
      m_describe(std::move(describe)) {
    m_slider->setRange(lowest, highest);
    m_slider->setAccessibleName(name);
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(plainLabel(name), 0, 0);
    layout->addWidget(m_valueLabel, 0, 1, Qt::AlignRight);
    layout->addWidget(m_slider, 1, 0, 1, 2);
    connect(m_slider, &QSlider::valueChanged, this, [this](int value) {
        m_valueLabel->setText(m_describe(value));
        Q_EMIT moved(value);
    });
}

void NamedSlider::setHighest(int highest) {
    const QSignalBlocker quiet(this);
    m_slider->setMaximum(highest);
}

void NamedSlider::setValue(int value) {
    const QSignalBlocker quiet(this);
    m_slider->setValue(value);
    m_valueLabel->setText(m_describe(m_slider->value()));
}

void focusFirstControl(QWidget& place, const QWidget* except) {
    for (QWidget* next = place.nextInFocusChain(); next != &place; next = next->nextInFocusChain())
        if ((next->focusPolicy() & Qt::TabFocus) && next->isEnabled() && place.isAncestorOf(next) &&
            next->isVisibleTo(&place) && !(except && except->isAncestorOf(next)))
            return next->setFocus();
}

} // namespace pitchlens
