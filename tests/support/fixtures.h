#pragma once

#include "music/note.h"

#include <QStringList>
#include <QTemporaryDir>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace pitchlens::test {

std::filesystem::path sourceFolder();

/// A path under the optional folder of real recordings beside the checkout. It may not exist.
std::filesystem::path sharedData(const std::filesystem::path& relative);

/// Basic Pitch's published weights, from $PITCHLENS_BASIC_PITCH_ONNX; empty without them.
std::filesystem::path basicPitchOnnx();

/// The folder of PESTO's published checkpoints, from $PITCHLENS_PESTO_WEIGHTS; empty without them.
std::filesystem::path pestoWeights();

/// A folder that is removed with this object.
class Scratch {
public:
    std::filesystem::path path() const { return m_folder.path().toStdString(); }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path() / name; }

    /// Points the user's data, cache and settings folders here, for this process and its children.
    void useAsHome() const;

private:
    QTemporaryDir m_folder;
};

/// The notes as steady tones of five harmonics.
std::vector<float> renderTones(const Notes& notes, int rate, double seconds);

/// The message of the Error that `action` throws, or "" if it throws none.
QString errorOf(const std::function<void()>& action);

struct Outcome {
    int status = -1; ///< negative if the program did not start, or was killed
    QString output;
    QString errors;
};

Outcome runProgram(const std::filesystem::path& program, const std::vector<std::string>& arguments);

std::filesystem::path cliProgram();
Outcome runCli(const std::vector<std::string>& arguments);

/// $PITCHLENS_PYTHON, the interpreter with the peers that tests compare with.
std::filesystem::path peerPython();
std::filesystem::path peerScript(const std::string& name);

/// Whether it has these modules.
bool hasPeers(const std::string& commaSeparatedModules);

/// Runs a script in tests/peers with that interpreter.
Outcome runPeer(const std::string& script, std::vector<std::string> arguments);

} // namespace pitchlens::test
