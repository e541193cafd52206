#include "main_window.h"

#include "support/locations.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QTimer>

#include <thread>

using namespace pitchlens;

/// Time for the first picture, as Qt cannot load a plug-in while LibTorch is being loaded.
constexpr std::chrono::milliseconds warmUpDelay(100);

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    QApplication::setApplicationName("pitchlens");
    QApplication::setApplicationDisplayName("Pitchlens");
    QApplication::setApplicationVersion(QString::fromUtf8(productVersion()));
    QApplication::setDesktopFileName("pitchlens");

    QCommandLineParser arguments;
    arguments.setApplicationDescription("Pitchlens: pitch and music transcription");
    arguments.addHelpOption();
    arguments.addVersionOption();
    arguments.addOption({"demo", "Open the demo piece."});
    arguments.addPositionalArgument(
        "PATH", "A recording or a project to open, or the folder of a run or dataset.", "[PATH]");
    arguments.process(application);

    MainWindow window({installedModels(), systemSoundOutput});
    window.show();
    const bool restores = window.offerRecovery();
    if (!restores && !arguments.positionalArguments().isEmpty())
        window.open(arguments.positionalArguments().first());
    else if (!restores && arguments.isSet("demo"))
        window.openDemo();

    // So that LibTorch is there by the time a file has been chosen.
    std::jthread warmUp;
    QTimer::singleShot(warmUpDelay, &window, [&warmUp] { warmUp = std::jthread(installedModels().names); });
    return QApplication::exec();
}
