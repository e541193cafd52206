#include "system/child_process.h"

#include "support/error.h"

#include <csignal>
#include <cstring>
#include <thread>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace pitchlens {
namespace {

pid_t start(const ChildProcess& child) {
    std::vector<char*> words = {const_cast<char*>(child.program.c_str())};
    for (const std::string& argument : child.arguments)
        words.push_back(const_cast<char*>(argument.c_str()));
    words.push_back(nullptr);

    // Held back until the child has dropped our handler, which would swallow it.
    sigset_t termination, before;
    sigemptyset(&termination);
    sigaddset(&termination, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &termination, &before);
    const pid_t process = fork();
    if (process == 0)
        std::signal(SIGTERM, SIG_DFL);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    if (process < 0)
        throw Error(child.program, std::string("cannot be started: ") + std::strerror(errno));
    if (process > 0)
        return process;

    // Other threads may have held locks at the fork, so nothing here allocates.
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
    const int output = open(child.outputFile.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (output >= 0 && dup2(output, STDOUT_FILENO) >= 0 && chdir(child.workingFolder.c_str()) == 0)
        execv(words.front(), words.data());
    _exit(cannotStartStatus);
}

} // namespace

int runToEnd(const ChildProcess& child, std::stop_token stop) {
    const pid_t process = start(child);
    int status = 0;
    bool told = false;
    // A signal handler may request the stop, so it cannot have a callback.
    for (pid_t ended = 0; ended != process; ended = waitpid(process, &status, WNOHANG)) {
        if (ended < 0)
            throw Error(child.program, std::string("cannot be waited for: ") + std::strerror(errno));
        if (stop.stop_requested() && !told)
            told = kill(process, SIGTERM) == 0;
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : firstSignalStatus + WTERMSIG(status);
}

} // namespace pitchlens
