#include "theme.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QProxyStyle>
#include <QSvgRenderer>

namespace pitchlens {
namespace {

const Theme* applied = nullptr;

QByteArray resource(const QString& name) {
    QFile file(":/" + name);
    return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
}

class TintedIcon : public QIconEngine {
public:
    TintedIcon(QByteArray svg, QColor Theme::* colour) : m_svg(std::move(svg)), m_colour(colour) {}

    QIconEngine* clone() const override { return new TintedIcon(m_svg, m_colour); }

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State state) override {
        const Theme& theme = Theme::current();
        const QColor& enabled = state == QIcon::On ? theme.accent : theme.*m_colour;
        const QColor& colour = mode == QIcon::Disabled ? theme.faint : enabled;
        QSvgRenderer(QByteArray(m_svg).replace("currentColor", colour.name().toLatin1()))
            .render(painter, area);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap result(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        paint(&painter, result.rect(), mode, state);
        return result;
    }

private:
    QByteArray m_svg;
    QColor Theme::* m_colour;
};

class WorkbenchStyle : public QProxyStyle {
public:
    WorkbenchStyle() : QProxyStyle("fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override {
        if (hint == SH_Slider_AbsoluteSetButtons) // a click takes the handle there
            return Qt::LeftButton;
        if (hint == SH_ComboBox_Popup || hint == SH_DialogButtonBox_ButtonsHaveIcons ||
            hint == SH_EtchDisabledText || hint == SH_ComboBox_AllowWheelScrolling)
            return 0;
        return QProxyStyle::styleHint(hint, option, widget, data);
    }
};

QPalette paletteOf(const Theme& theme) {
    QPalette palette(theme.control, theme.window);
    palette.setColor(QPalette::Base, theme.panel);
    palette.setColor(QPalette::AlternateBase, theme.window);
    palette.setColor(QPalette::Highlight, theme.accent);
    palette.setColor(QPalette::HighlightedText, theme.onAccent);
    palette.setColor(QPalette::PlaceholderText, theme.muted);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.faint);
    }
    return palette;
}

QString styleSheetOf(const Theme& theme) {
    const std::pair<const char*, QColor> colours[] = {
        {"@window", theme.window},     {"@panel", theme.panel},     {"@control", theme.control},
        {"@border", theme.border},     {"@text", theme.text},       {"@muted", theme.muted},
        {"@faint", theme.faint},       {"@accent", theme.accent},   {"@tint", withAlpha(theme.accent, 0.16)},
        {"@onAccent", theme.onAccent}, {"@warning", theme.warning}, {"@error", theme.error}};
    QString sheet = QString::fromUtf8(resource("theme.qss"));
    for (const auto& [name, colour] : colours)
        sheet.replace(name, colour.name(QColor::HexArgb));
    return sheet.replace("@tick", &theme == &Theme::dark() ? "tick-on-dark" : "tick-on-light");
}

} // namespace

const Theme& Theme::light() {
    static const Theme theme{.window = 0xf2f3f6,
                             .panel = 0xffffff,
                             .control = 0xeceef2,
                             .border = 0xd5d9e0,
                             .text = 0x1c212b,
                             .muted = 0x5c6574,
                             .faint = 0xa3aab6,
                             .accent = 0x0a6cc4,
                             .onAccent = 0xffffff,
                             .warning = 0xb26a00,
                             .error = 0xc4372d,
                             .canvas = 0xfdfdfe,
                             .whiteKey = 0xffffff,
                             .blackKey = 0x353b47};
    return theme;
}

const Theme& Theme::dark() {
    static const Theme theme{.window = 0x17191e,
                             .panel = 0x1f2229,
                             .control = 0x2c303a,
                             .border = 0x343944,
                             .text = 0xe6e9ef,
                             .muted = 0x9ba3b2,
                             .faint = 0x5d6472,
                             .accent = 0x54bdf7,
                             .onAccent = 0x08141d,
                             .warning = 0xf2b53c,
                             .error = 0xff7d72,
                             .canvas = 0x15171c,
                             .whiteKey = 0xc9cdd6,
                             .blackKey = 0x1a1d23};
    return theme;
}

const Theme& Theme::current() {
    return applied ? *applied : light();
}

void Theme::apply() const {
    if (!applied)
        QApplication::setStyle(new WorkbenchStyle);
    applied = this;
    QApplication::setPalette(paletteOf(*this));
    qApp->setStyleSheet(styleSheetOf(*this));
}

QColor withAlpha(QColor colour, double alpha) {
    colour.setAlphaF(alpha);
    return colour;
}

QIcon themedIcon(const QString& name, QColor Theme::* colour) {
    return QIcon(new TintedIcon(resource("icons/" + name + ".svg"), colour));
}

} // namespace pitchlens
