#include "forms.h"

#include "controls.h"
#include "theme.h"

#include "support/error.h"

#include <QAction>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QStyledItemDelegate>

namespace pitchlens {

QComboBox* comboBox(const QString& name) {
    auto* box = new QComboBox;
    box->setAccessibleName(name);
    box->setItemDelegate(new QStyledItemDelegate(box)); // the default one ignores the style sheet
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    return box;
}

QLayout* labelled(QWidget* field, double lines, const QString& text) {
    QLabel* name = plainLabel(text.isEmpty() ? field->accessibleName() : text);
    name->setMinimumWidth(lines * name->fontMetrics().height());
    auto* row = new QHBoxLayout;
    row->addWidget(name);
    row->addWidget(field);
    return row;
}

QBoxLayout* panelColumn(QWidget* owner) {
    auto* column = new QVBoxLayout(owner);
    column->setContentsMargins({});
    column->setSpacing(6);
    return column;
}

QLayout* heading(const QString& text, QWidget* extra) {
    auto* row = new QHBoxLayout;
    row->setContentsMargins(0, 6, 0, 0);
    row->addWidget(plainLabel(text.toUpper(), "section"), 1);
    if (extra)
        row->addWidget(extra);
    return row;
}

QDoubleSpinBox* numberBox(const QString& name, Range range, int decimals, const QString& unit) {
    auto* box = new QDoubleSpinBox;
    box->setAccessibleName(name);
    box->setDecimals(decimals);
    box->setRange(range.from, range.to);
    box->setSuffix(unit.isEmpty() ? unit : ' ' + unit);
    box->setKeyboardTracking(false);
    box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    QObject::connect(box, &QDoubleSpinBox::editingFinished, box, &QWidget::clearFocus);
    return box;
}

QLabel* wrappedLabel(const QString& text, const char* role) {
    QLabel* label = plainLabel(text, role);
    label->setWordWrap(true);
    label->setMinimumWidth(1); // a long path must not widen the window
    return label;
}

QString plainTip(const QString& text) {
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QPushButton* actionButton(QAction* action, const char* role) {
    auto* button = withRole(new QPushButton(action->text().remove('&')), role);
    button->setEnabled(action->isEnabled());
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    return button;
}

QListWidget* choiceList(const QString& name) {
    auto* list = withRole(new QListWidget, "choices");
    list->setAccessibleName(name);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setTextElideMode(Qt::ElideMiddle);
    list->ensurePolished(); // or items added before it is shown lack the theme's padding
    return list;
}

QWidget* controlBar(QWidget* stretched, QWidget* trailing) {
    auto* bar = withRole(new QFrame, "bar");
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(10, 0, 10, 0);
    row->addWidget(stretched, 1);
    row->addWidget(trailing);
    bar->setFixedHeight(bar->fontMetrics().height() + 26);
    return bar;
}

QWidget* welcomePage(const QString& icon, const QString& headline, const QString& explanation,
                     const QList<QPushButton*>& buttons, const QString& hint) {
    withRole(buttons.first(), "primary");
    auto* row = new QHBoxLayout;
    row->addStretch();
    for (QPushButton* button : buttons)
        row->addWidget(button);
    row->addStretch();

    auto* card = withRole(new QFrame, "card");
    auto* column = new QVBoxLayout(card);
    column->setContentsMargins(56, 44, 56, 40);
    column->setSpacing(10);
    const auto addCentred = [column](QWidget* widget) { column->addWidget(widget, 0, Qt::AlignHCenter); };
    addCentred(new IconLabel(themedIcon(icon, &Theme::accent), 84));
    column->addSpacing(8);
    addCentred(plainLabel(headline, "headline"));
    addCentred(plainLabel(explanation, "muted"));
    column->addSpacing(14);
    column->addLayout(row);
    column->addSpacing(14);
    addCentred(plainLabel(hint, "muted"));

    auto* page = new QWidget;
    (new QVBoxLayout(page))->addWidget(card, 0, Qt::AlignCenter);
    return page;
}

FormDialog::FormDialog(QWidget* parent, const QString& title, const QString& explanation,
                       const QString& goAhead)
    : QDialog(parent), m_fields(new QFormLayout), m_objection(wrappedLabel({}, "warning")) {
    setWindowTitle(title);
    auto* buttons = new QDialogButtonBox(this); // only a dialog's own button can become its default
    buttons->addButton(tr("Cancel"), QDialogButtonBox::RejectRole);
    auto* agree = withRole(new QPushButton(goAhead), "primary");
    buttons->addButton(agree, QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    QLabel* words = wrappedLabel(explanation, "muted");
    words->setMinimumWidth(36 * fontMetrics().height());
    m_fields->setHorizontalSpacing(14);
    m_fields->setVerticalSpacing(8);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(22, 18, 22, 16);
    column->setSpacing(10);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addWidget(plainLabel(title, "title"));
    column->addWidget(words);
    column->addLayout(m_fields);
    column->addWidget(m_objection);
    column->addWidget(buttons);
    agree->setDefault(true);
}

void FormDialog::addField(const QString& name, QWidget* field) {
    if (!name.isEmpty())
        field->setAccessibleName(name);
    m_fields->addRow(name, field);
}

QLineEdit* FormDialog::addFolderField(const QString& name, const QString& folder) {
    auto* path = new QLineEdit(folder);
    path->setAccessibleName(name);
    auto* browse = new QPushButton(tr("Browse…"));
    browse->setAutoDefault(false);
    connect(browse, &QPushButton::clicked, this, [this, path, name] {
        if (const QString chosen = QFileDialog::getExistingDirectory(this, name, QDir::homePath());
            !chosen.isEmpty())
            path->setText(chosen);
    });
    auto* row = new QHBoxLayout;
    row->addWidget(path, 1);
    row->addSpacing(6);
    row->addWidget(browse);
    m_fields->addRow(name, row);
    return path;
}

bool FormDialog::ask(std::function<void()> check) {
    m_check = std::move(check);
    focusFirstControl(*this, findChild<QDialogButtonBox*>());
    return exec() == Accepted;
}

void FormDialog::accept() try {
    m_check();
    QDialog::accept();
} catch (const Error& error) {
    QString sentence = error.what();
    m_objection->setText(sentence.replace(0, 1, sentence.left(1).toUpper()));
}

} // namespace pitchlens
