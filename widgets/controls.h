#pragma once

#include <QLabel>
#include <QSlider>
#include <QToolButton>

#include <functional>

// Small controls that give all workspaces one look. A `role` selects rules in resources/theme.qss.

namespace pitchlens {

template <typename Widget>
Widget* withRole(Widget* widget, const char* role) {
    widget->setProperty("role", role);
    return widget;
}

/// A label that never takes its text for markup.
QLabel* plainLabel(const QString& text = {}, const char* role = "");

QToolButton* toolButton(QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly);

/// An action of `owner` whose tool tip names its shortcut. `icon` names a themed icon, or is empty.
QAction* makeAction(QWidget* owner, const QString& text, const QString& icon = {},
                    const QList<QKeySequence>& shortcuts = {});

/// An icon that stays sharp on any screen and follows the theme, as a QLabel's pixmap does not.
class IconLabel : public QWidget {
public:
    IconLabel(QIcon icon, int size);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QIcon m_icon;
};

/// One line of plain text that gives up its middle when there is no room.
class ElidedLabel : public QLabel {
public:
    ElidedLabel();

    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
};

/// A slider under its name and its value in words.
class NamedSlider : public QWidget {
    Q_OBJECT

public:
    NamedSlider(const QString& name, int lowest, int highest, std::function<QString(int)> describe);

    int value() const { return m_slider->value(); }

    /// Does not count as a move.
    void setValue(int value);
    void setHighest(int highest);

Q_SIGNALS:
    void moved(int value);

private:
    QSlider* m_slider;
    QLabel* m_valueLabel;
    std::function<QString(int)> m_describe;
};

/// Gives the keyboard to the first control in `place` that Tab would reach, other than those in `except`.
void focusFirstControl(QWidget& place, const QWidget* except = nullptr);

} // namespace pitchlens
