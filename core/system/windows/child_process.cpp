#include "system/child_process.h"

#include "system/windows/win32.h"

namespace pitchlens {
namespace {

/// As the C runtime splits a command line: backslashes are special only before a quote.
std::wstring inQuotes(const std::filesystem::path& word) {
    std::wstring text = L"\"";
    std::size_t backslashes = 0;
    for (const wchar_t letter : word.native()) {
        if (letter == L'"')
            text.append(backslashes + 1, L'\\');
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
        text += letter;
    }
    return text.append(backslashes, L'\\') + L'"';
}

/// Its processes end when it is closed, and so when this one dies.
Handle makeJob() {
    Handle job(CreateJobObjectW(nullptr, nullptr), CloseHandle);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return job;
}

} // namespace

int runToEnd(const ChildProcess& child, std::stop_token stop) {
    std::wstring line = inQuotes(child.program);
    for (const std::string& argument : child.arguments)
        line += L' ' + inQuotes(argument);
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    const Handle output(CreateFileW(child.outputFile.c_str(), GENERIC_WRITE,
                                    FILE_SHARE_READ | FILE_SHARE_DELETE, &inherited, CREATE_ALWAYS,
                                    FILE_ATTRIBUTE_NORMAL, nullptr),
                        CloseHandle);
    STARTUPINFOW start{.cb = sizeof start,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdOutput = output.get(),
                       .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION started{};
    if (output.get() == INVALID_HANDLE_VALUE ||
        !CreateProcessW(child.program.c_str(), line.data(), nullptr, nullptr, TRUE, CREATE_NEW_PROCESS_GROUP,
                        nullptr, child.workingFolder.c_str(), &start, &started))
        return cannotStartStatus;
    const Handle process(started.hProcess, CloseHandle), thread(started.hThread, CloseHandle),
        job = makeJob();
    AssignProcessToJobObject(job.get(), process.get());

    for (bool told = false; WaitForSingleObject(process.get(), 20) == WAIT_TIMEOUT;)
        if (stop.stop_requested() && !told) // without a console there is no gentle way
            told = GenerateConsoleCtrlEvent(CTRL_BREAK_EVENT, started.dwProcessId) ||
                   TerminateProcess(process.get(), stoppedStatus);
    DWORD status = 0;
    GetExitCodeProcess(process.get(), &status);
    return static_cast<int>(status);
}

} // namespace pitchlens
