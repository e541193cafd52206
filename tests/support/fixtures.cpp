#include "fixtures.h"

#include "music/pitch.h"
#include "support/error.h"
#include "support/locations.h"

#include <QProcess>

#include <algorithm>
#include <numbers>

namespace fs = std::filesystem;

namespace pitchlens::test {

fs::path sourceFolder() {
    return PITCHLENS_SOURCE_DIR;
}

fs::path sharedData(const fs::path& relative) {
    return sourceFolder().parent_path() / "shared" / "data" / relative;
}

fs::path pestoWeights() {
    return qEnvironmentVariable("PITCHLENS_PESTO_WEIGHTS").toStdString();
}

fs::path basicPitchOnnx() {
    return qEnvironmentVariable("PITCHLENS_BASIC_PITCH_ONNX").toStdString();
}

void Scratch::useAsHome() const {
    for (const char* variable : {"XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"})
        qputenv(variable, (path() / variable).c_str());
}

std::vector<float> renderTones(const Notes& notes, int rate, double seconds) {
    constexpr double fade = 0.005; // seconds
    std::vector<float> samples(std::llround(seconds * rate));
    for (const Note& note : notes) {
        const std::int64_t end = std::min<std::int64_t>(std::llround(note.offset * rate), samples.size());
        const double hz = hzFromPitch(note.pitch);
        for (std::int64_t index = std::llround(note.onset * rate); index < end; ++index) {
            const double age = static_cast<double>(index) / rate - note.onset;
            const double level = std::clamp(std::min(age, note.duration() - age) / fade, 0.0, 1.0);
            for (int harmonic = 1; harmonic <= 5 && 2 * harmonic * hz < rate; ++harmonic)
                samples[index] +=
                    0.15 * level / harmonic * std::sin(2 * std::numbers::pi * harmonic * hz * age);
        }
    }
    return samples;
}

QString errorOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

Outcome runProgram(const fs::path& program, const std::vector<std::string>& arguments) {
    QStringList words;
    for (const std::string& argument : arguments)
        words << QString::fromStdString(argument);
    QProcess process;
    process.start(program.c_str(), words);
    const bool ended = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

fs::path cliProgram() {
    return programFolder().parent_path() / "bin" / "pitchlens-cli";
}

Outcome runCli(const std::vector<std::string>& arguments) {
    return runProgram(cliProgram(), arguments);
}

fs::path peerPython() {
    return qEnvironmentVariable("PITCHLENS_PYTHON", "python3").toStdString();
}

fs::path peerScript(const std::string& name) {
    return sourceFolder() / "tests" / "peers" / name;
}

bool hasPeers(const std::string& commaSeparatedModules) {
    return runProgram(peerPython(), {"-c", "import " + commaSeparatedModules}).status == 0;
}

Outcome runPeer(const std::string& script, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), peerScript(script));
    return runProgram(peerPython(), arguments);
}

} // namespace pitchlens::test
