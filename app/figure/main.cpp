// What `pitchlens-cli figure` draws with: pitchlens-figure PROJECT OUTPUT WIDTH HEIGHT DPI.

#include "timeline/sheet.h"

#include "project/project_file.h"
#include "support/files.h"
#include "support/text.h"

#include <QGuiApplication>

#include <iostream>

using namespace pitchlens;

int main(int argc, char** argv) try {
    if (argc != 6) {
        std::cerr << "This is a part of `pitchlens-cli figure`.\n";
        return 2;
    }
    const std::filesystem::path project = argv[1], output = argv[2];
    const PageSize size{QString(argv[3]).toDouble(), QString(argv[4]).toDouble(), QString(argv[5]).toInt()};
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qInstallMessageHandler(
        [](QtMsgType, const QMessageLogContext&, const QString&) {}); // about the missing desktop
    const QGuiApplication application(argc, argv);
    const PictureFormat format = hasEnding(output, ".png")   ? PictureFormat::Png
                                 : hasEnding(output, ".svg") ? PictureFormat::Svg
                                                             : PictureFormat::Pdf;
    saveSheet(output, format, {readProjectWithAudio(project), size});
    return 0;
} catch (const std::exception& error) {
    std::cerr << "error: " << printable(error.what()) << '\n';
    return 1;
}
