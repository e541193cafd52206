#pragma once

#include "fixtures.h"
#include "timing.h"

#include "support/error.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <fmt/format.h>

#include <sys/resource.h>

// The rows of packaging/benchmark's table.

namespace pitchlens::test {

struct Cost {
    double seconds = 0;
    double mebibytes = 0; ///< the most that the whole process has held
};

/// Of this process, which has spent `seconds` on something.
inline Cost ownCost(double seconds) {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return {seconds, usage.ru_maxrss / 1024.0};
}

/// The best of three runs, or of fewer if they take long. tests/peers/timing.py has the same rule.
double bestSeconds(const auto& work) {
    constexpr double patience = 15; // seconds
    double best = HUGE_VAL;
    double spent = 0;
    for (int run = 0; run < 3 && spent < patience; ++run) {
        const double seconds = bestOf(1, work).wall;
        best = std::min(best, seconds);
        spent += seconds;
    }
    return best;
}

Cost costOf(const auto& work) {
    return ownCost(bestSeconds(work));
}

using Command = std::vector<std::string>;

/// What a command has printed, and its peak memory in MiB. Throws Error if it fails.
inline std::pair<QString, double> runWatched(Command command) {
    command.insert(command.begin(), "--format=\n%M");
    const Outcome outcome = runProgram("/usr/bin/time", command);
    if (outcome.status != 0)
        throw Error(outcome.errors.toStdString());
    return {outcome.output, outcome.errors.trimmed().section('\n', -1).toDouble() / 1024};
}

/// From its start to its end. `make` gives the command anew for each run.
inline Cost costOfProcess(const std::function<Command()>& make) {
    Cost cost;
    cost.seconds = bestSeconds([&] { cost.mebibytes = runWatched(make()).second; });
    return cost;
}

inline Command peerCommand(const std::string& script, Command arguments) {
    arguments.insert(arguments.begin(), {peerPython(), peerScript(script)});
    return arguments;
}

/// A script in tests/peers that times its own work, so that Python's start does not count against it.
class Peer {
public:
    Peer(const std::string& script, const Command& arguments) {
        const auto [output, mebibytes] = runWatched(peerCommand(script, arguments));
        m_figures = QJsonDocument::fromJson(output.trimmed().section('\n', -1).toUtf8()).object();
        m_mebibytes = mebibytes;
    }

    double figure(const char* name) const {
        if (!m_figures.contains(name))
            throw Error(fmt::format("the peer has not measured '{}'", name));
        return m_figures.value(name).toDouble();
    }

    Cost cost(const char* job) const { return {figure(job), m_mebibytes}; }

private:
    QJsonObject m_figures;
    double m_mebibytes = 0;
};

inline void report(std::string_view job, Cost ours, std::string_view peer = {}, Cost theirs = {}) {
    const auto columns = [](Cost cost) {
        return fmt::format("{:10.4f} {:>8}", cost.seconds,
                           cost.mebibytes > 0 ? fmt::format("{:.0f}", cost.mebibytes) : "");
    };
    fmt::print("{:<52} {}", job, columns(ours));
    if (!peer.empty())
        fmt::print("   {:<18} {} {:8.1f}", peer, columns(theirs), theirs.seconds / ours.seconds);
    fmt::print("\n");
    std::fflush(stdout);
}

/// A benchmark's main(), which needs at least the arguments that `usage` names.
inline int runBenchmark(int argc, char** argv, std::string_view usage,
                        const std::function<void(const Command&)>& benchmark) try {
    if (argc - 1 < std::ranges::count(usage, ' ') + !usage.empty())
        throw Error(fmt::format("usage: {} {}", argv[0], usage));
    benchmark({argv + 1, argv + argc});
    return 0;
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}

} // namespace pitchlens::test
