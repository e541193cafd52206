#pragma once

#include "support/range.h"

#include <QDialog>

#include <functional>

class QBoxLayout;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QListWidget;
class QPushButton;

// Larger pieces that workspaces put their pages and dialogs together from.

namespace pitchlens {

/// It takes the width that its layout offers, however long its items are.
QComboBox* comboBox(const QString& name);

/// A row of a side panel: the field after `text` or its accessible name, which is at least so many lines
/// wide.
QLayout* labelled(QWidget* field, double lines = 4, const QString& text = {});

/// The layout of a part of a side panel.
QBoxLayout* panelColumn(QWidget* owner);

/// A side panel's heading, with an optional link at its right.
QLayout* heading(const QString& text, QWidget* extra = nullptr);

/// It gives the keys back to the window once a number has been entered.
QDoubleSpinBox* numberBox(const QString& name, Range range, int decimals, const QString& unit = {});

QLabel* wrappedLabel(const QString& text = {}, const char* role = "");

/// For a tool tip, which would otherwise take its text for markup.
QString plainTip(const QString& text);

/// It triggers the action, and is enabled when that is.
QPushButton* actionButton(QAction* action, const char* role = "");

/// A list for a side panel, which shortens long names.
QListWidget* choiceList(const QString& name);

/// A strip above or below a view.
QWidget* controlBar(QWidget* stretched, QWidget* trailing);

/// What an empty workspace shows: a card that says what to do. The first button is the main one.
QWidget* welcomePage(const QString& icon, const QString& headline, const QString& explanation,
                     const QList<QPushButton*>& buttons, const QString& hint);

/// An explanation, named fields, and buttons to cancel or to go ahead.
class FormDialog : public QDialog {
    Q_OBJECT

public:
    FormDialog(QWidget* parent, const QString& title, const QString& explanation, const QString& goAhead);

    void addField(const QString& name, QWidget* field);

    /// A line for the path of a folder, which need not exist, with a button that browses.
    QLineEdit* addFolderField(const QString& name, const QString& folder);

    /// Whether the user went ahead. While `check` throws Error, the dialog stays open and shows why.
    bool ask(std::function<void()> check = [] {});

    void accept() override;

private:
    QFormLayout* m_fields;
    QLabel* m_objection;
    std::function<void()> m_check;
};

} // namespace pitchlens
