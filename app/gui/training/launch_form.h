#pragma once

#include "background_task.h"

#include "experiments/launch.h"

#include <QWidget>

class QBoxLayout;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;

namespace pitchlens {

/// What the forms of a run and of an experiment share: a device, a folder, and a foot that shows the command
/// or what is wrong.
class LaunchForm : public QWidget {
    Q_OBJECT

Q_SIGNALS:
    void accepted(const pitchlens::Launch& launch);
    void cancelled();

protected:
    explicit LaunchForm(const QString& title);

    /// Adds the rest to a launch that has its folder and device, and returns a remark on it. Throws Error if
    /// something is wrong, and returns nothing while a check is under way.
    virtual std::optional<QString> complete(Launch& launch) const = 0;

    /// To be called after any change.
    void check();

    /// Adds a scrolling column to the form's body.
    QFormLayout* addColumn(int stretch);
    static void addSection(QFormLayout* column, const QString& title);
    static void addField(QFormLayout* column, const QString& name, QWidget* field);
    static void addHint(QFormLayout* column, QLabel* hint);
    void addDeviceAndFolder(QFormLayout* column);

    /// A line for a path, with a button that lets `browse` give one.
    QLineEdit* addPathField(QFormLayout* column, const QString& name, const std::function<QString()>& browse);

    /// Offers "STEM-1", or the next name that is free.
    void suggestName(const QString& stem);

    void chooseDevice(const std::string& name);

private:
    QWidget* makeFoot();
    std::filesystem::path folder() const;

    QBoxLayout* m_body;
    QComboBox* m_device;
    QLabel* m_whyNoGpu;
    QLineEdit* m_name;
    QLineEdit* m_place = nullptr;
    QLabel* m_remark;
    QLabel* m_problem;
    QPlainTextEdit* m_command;
    QPushButton* m_copy;
    QPushButton* m_start;
    std::optional<Launch> m_launch;
    BackgroundTask m_findingDevices;
};

/// A path as the user typed it, made absolute. "~" is the home folder.
std::filesystem::path typedPath(const QString& text);

} // namespace pitchlens
