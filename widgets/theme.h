#pragma once

#include <QColor>
#include <QIcon>

namespace pitchlens {

/// The colours of the interface. resources/theme.qss uses them by the same names.
struct Theme {
    QColor window;
    QColor panel;
    QColor control;
    QColor border;
    QColor text;
    QColor muted;
    QColor faint; ///< disabled text
    QColor accent;
    QColor onAccent;
    QColor warning;
    QColor error;
    QColor canvas; ///< behind a piano roll or a plot
    QColor whiteKey;
    QColor blackKey;

    static const Theme& light();
    static const Theme& dark();

    /// The one applied last.
    static const Theme& current();

    /// Restyles the whole application. Widgets get a QEvent::StyleChange.
    void apply() const;
};

QColor withAlpha(QColor colour, double alpha);

/// resources/icons/NAME.svg, drawn at any size in a colour of whichever theme is current then.
QIcon themedIcon(const QString& name, QColor Theme::* colour = &Theme::text);

} // namespace pitchlens
