#include "training/launch_form.h"

#include "controls.h"
#include "forms.h"
#include "path_text.h"
#include "preferences.h"
#include "training/devices.h"

#include "support/error.h"
#include "support/locations.h"
#include "support/shell_command.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollArea>

namespace fs = std::filesystem;

namespace pitchlens {

fs::path typedPath(const QString& text) {
    QString path = text.trimmed();
    if (path == "~" || path.startsWith("~/"))
        path.replace(0, 1, QDir::homePath());
    return QDir::cleanPath(QDir().absoluteFilePath(path)).toStdString();
}

LaunchForm::LaunchForm(const QString& title)
    : m_body(new QHBoxLayout),
      m_device(comboBox(tr("Device"))),
      m_whyNoGpu(wrappedLabel({}, "muted")),
      m_name(new QLineEdit),
      m_remark(wrappedLabel({}, "muted")),
      m_problem(wrappedLabel({}, "warning")),
      m_command(withRole(new QPlainTextEdit, "command")),
      m_copy(new QPushButton(tr("Copy Command"))),
      m_start(withRole(new QPushButton(tr("Start")), "primary")) {
    auto* head = withRole(new QFrame, "top");
    (new QHBoxLayout(head))->addWidget(plainLabel(title, "title"));
    head->layout()->setContentsMargins(16, 12, 16, 12);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(head);
    layout->addLayout(m_body, 1);
    layout->addWidget(makeFoot());

    connect(m_device, &QComboBox::activated, this, &LaunchForm::check);
    connect(m_name, &QLineEdit::textEdited, this, &LaunchForm::check);
    m_findingDevices.start([](const Job&) { return findDevices(); },
                           [this](const Devices& devices) {
                               for (const DeviceChoice& device : devices.choices)
                                   m_device->addItem(device.title, QString::fromStdString(device.name));
                               m_whyNoGpu->setText(devices.whyNoGpu);
                               m_whyNoGpu->setVisible(!devices.whyNoGpu.isEmpty());
                               check();
                           });
}

QWidget* LaunchForm::makeFoot() {
    m_command->setReadOnly(true);
    m_command->setAccessibleName(tr("Command"));
    m_command->setPlaceholderText(tr("The same as a command, for a terminal or a cluster, appears here."));
    m_command->setFixedHeight(4 * fontMetrics().height());
    auto* cancel = new QPushButton(tr("Cancel"));
    connect(cancel, &QPushButton::clicked, this, &LaunchForm::cancelled);
    connect(m_copy, &QPushButton::clicked, this,
            [this] { QApplication::clipboard()->setText(m_command->toPlainText()); });
    connect(m_start, &QPushButton::clicked, this, [this] {
        check(); // the folder may have been taken meanwhile
        if (!m_launch)
            return;
        Preferences().setValue("runsFolder", m_place->text());
        Q_EMIT accepted(*m_launch);
    });

    auto* row = new QHBoxLayout;
    row->addWidget(m_remark, 1);
    row->addWidget(m_problem, 1);
    row->addWidget(m_copy);
    row->addWidget(cancel);
    row->addWidget(m_start);
    auto* foot = withRole(new QFrame, "bottom");
    auto* column = new QVBoxLayout(foot);
    column->setContentsMargins(16, 10, 16, 10);
    column->addWidget(m_command);
    column->addLayout(row);
    return foot;
}

void LaunchForm::check() {
    m_launch.reset();
    QString problem;
    std::optional<QString> remark;
    try {
        Launch launch{.folder = folder(), .device = m_device->currentData().toString().toStdString()};
        remark = complete(launch);
        if (remark && m_device->count() > 0)
            m_launch = launch;
    } catch (const std::exception& mistake) {
        problem = mistake.what();
        problem.replace(0, 1, problem.left(1).toUpper());
    }
    m_problem->setText(problem);
    m_problem->setVisible(!problem.isEmpty());
    m_remark->setText(m_launch ? *remark : tr("Checking…"));
    m_remark->setVisible(problem.isEmpty());
    m_command->setPlainText(
        m_launch ? "pitchlens-cli " + QString::fromStdString(shellCommand(m_launch->arguments)) : QString());
    m_copy->setEnabled(m_launch.has_value());
    m_start->setEnabled(m_launch.has_value());
}

fs::path LaunchForm::folder() const {
    const QString name = m_name->text().trimmed();
    if (name.isEmpty() || name.startsWith('.') || name.contains('/'))
        throw Error("give it a name, without a slash or a leading dot");
    if (m_place->text().trimmed().isEmpty())
        throw Error("choose a folder to save it in");
    return fs::weakly_canonical(typedPath(m_place->text()) / name.toStdString());
}

QFormLayout* LaunchForm::addColumn(int stretch) {
    auto* sheet = new QWidget;
    auto* column = new QFormLayout(sheet);
    column->setContentsMargins(16, 2, 16, 12);
    column->setHorizontalSpacing(12);
    column->setVerticalSpacing(6);
    auto* scroller = withRole(new QScrollArea, m_body->isEmpty() ? "form" : "right");
    scroller->setWidgetResizable(true);
    scroller->setWidget(sheet);
    m_body->addWidget(scroller, stretch);
    return column;
}

void LaunchForm::addSection(QFormLayout* column, const QString& title) {
    QLabel* label = plainLabel(title.toUpper(), "section");
    label->setContentsMargins(0, 8, 0, 0);
    column->addRow(label);
}

void LaunchForm::addField(QFormLayout* column, const QString& name, QWidget* field) {
    field->setAccessibleName(name);
    column->addRow(plainLabel(name), field);
}

void LaunchForm::addHint(QFormLayout* column, QLabel* hint) {
    hint->setMinimumWidth(16 * hint->fontMetrics().height()); // the row is as tall as its narrowest text
    column->addRow(QString(), hint);
}

void LaunchForm::addDeviceAndFolder(QFormLayout* column) {
    addSection(column, tr("Where"));
    addField(column, tr("Device"), m_device);
    addHint(column, m_whyNoGpu);
    addField(column, tr("Name"), m_name);
    m_place = addPathField(column, tr("Save in"), [this] {
        return QFileDialog::getExistingDirectory(this, tr("Save in"), QDir::homePath());
    });
    const QSignalBlocker quiet(m_place);
    m_place->setText(Preferences().value("runsFolder", pathText(userDataFolder() / "runs")).toString());
}

QLineEdit* LaunchForm::addPathField(QFormLayout* column, const QString& name,
                                    const std::function<QString()>& browse) {
    auto* path = new QLineEdit;
    path->setAccessibleName(name);
    auto* button = new QPushButton(tr("Browse…"));
    connect(button, &QPushButton::clicked, path, [path, browse] {
        if (const QString chosen = browse(); !chosen.isEmpty())
            path->setText(chosen);
    });
    connect(path, &QLineEdit::textChanged, this, &LaunchForm::check, Qt::QueuedConnection);
    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    row->addWidget(path, 1);
    row->addWidget(button);
    column->addRow(plainLabel(name), row);
    return path;
}

void LaunchForm::suggestName(const QString& stem) {
    const QString base = QString(stem).remove(QRegularExpression(R"(^\.+|/|-\d+$)"));
    for (int number = 1;; ++number) {
        const QString name = QString("%1-%2").arg(base, QString::number(number));
        std::error_code unreadable; // check() reports it
        const fs::path path =
            fs::weakly_canonical(typedPath(m_place->text()) / name.toStdString(), unreadable);
        if (unreadable ||
            (!fs::exists(path, unreadable) && !fs::exists(LaunchRecord::of(path).path, unreadable)))
            return m_name->setText(name);
    }
}

void LaunchForm::chooseDevice(const std::string& name) {
    m_device->setCurrentIndex(std::max(0, m_device->findData(QString::fromStdString(name))));
}

} // namespace pitchlens
