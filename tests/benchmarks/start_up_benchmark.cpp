// From starting a program until its main window is on the screen. It needs an X server and xdotool.

#include "report.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QFile>
#include <QProcess>
#include <QSettings>
#include <QThread>

using namespace pitchlens;
using namespace pitchlens::test;

namespace {

double peakMebibytes(const QProcess& process) {
    QFile status(QString("/proc/%1/status").arg(process.processId()));
    if (!status.open(QIODevice::ReadOnly))
        throw Error("the program has ended");
    return QString(status.readAll()).section("VmHWM:", 1).section("kB", 0, 0).toDouble() / 1024;
}

Cost costOfStart(const QString& program, const QStringList& arguments, const std::string& windowClass) {
    Cost cost{.seconds = HUGE_VAL};
    for (int run = 0; run < 3; ++run) {
        QProcess process;
        const QDeadlineTimer deadline(std::chrono::seconds(30));
        const Timing timing = bestOf(1, [&] {
            process.start(program, arguments);
            while (runProgram("xdotool", {"search", "--onlyvisible", "--class", windowClass}).status != 0) {
                if (deadline.hasExpired())
                    throw Error(program.toStdString() + " shows no window");
                QThread::msleep(5);
            }
        });
        cost = {std::min(cost.seconds, timing.wall), peakMebibytes(process)};
        process.kill();
        process.waitForFinished();
        QThread::msleep(200); // for its window to go
    }
    return cost;
}

/// So that it asks no question before its window, and stays off the network.
void answerSonicVisualiser() {
    QSettings settings("sonic-visualiser", "Sonic Visualiser");
    const QString version = runProgram("sonic-visualiser", {"--version"}).output.section('\n', 0, 0);
    settings.setValue("Preferences/network-permission-" + version, false);
}

} // namespace

int main(int argc, char** argv) {
    const Scratch home;
    home.useAsHome();
    qputenv("HOME", home.path().c_str());
    const QCoreApplication application(argc, argv);
    return runBenchmark(argc, argv, {}, [](const Command&) {
        answerSonicVisualiser();
        report(
            "start-up", costOfStart(cliProgram().replace_filename("pitchlens").c_str(), {}, "pitchlens"),
            "Sonic Visualiser",
            costOfStart("sonic-visualiser", {"--no-audio", "--no-osc", "--no-splash"}, "Sonic Visualiser"));
    });
}
