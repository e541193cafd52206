#include "console.h"

#include "support/error.h"
#include "support/text.h"
#include "system/system.h"

#include <fmt/format.h>

#include <cstring>
#include <mutex>

namespace pitchlens::cli {
namespace {

std::stop_source interruption;
std::mutex consoleMutex;
std::string shownProgress;

void showProgress(const std::string& line) {
    const std::scoped_lock lock(consoleMutex);
    if (line != shownProgress)
        fmt::print(stderr, "\r\033[K{}", line);
    shownProgress = line;
}

} // namespace

void stopJobsOnSignals() {
    // Jobs poll their token and register no callbacks, so a request only sets an atomic flag.
    onInterruption([](int) { interruption.request_stop(); });
}

Job consoleJob(std::string_view title, bool quiet) {
    Job job{.stop = interruption.get_token(),
            .onWarning = [](const std::string& message) { printNotice("warning: " + message); }};
    if (!quiet && isTerminal(stderr))
        job.onProgress = [title = printable(title)](double fraction) {
            showProgress(fmt::format("{:3.0f} %  {}", 100 * fraction, title));
        };
    return job;
}

void printNotice(std::string_view message) {
    clearProgress();
    fmt::print(stderr, "{}\n", printable(message));
}

void printFailure(std::string_view message) {
    printNotice(fmt::format("error: {}", message));
}

void clearProgress() {
    showProgress("");
}

void printResult(std::string_view text) {
    clearProgress();
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
        throw Error(fmt::format("the output cannot be written: {}", std::strerror(errno)));
}

} // namespace pitchlens::cli
