// Times the real window on a recording: first picture, pan, zoom, thresholds, a comparison and editing.
// Usage: window_benchmark AUDIO. It uses the default model, an empty cache and no sound device.

#include "fixtures.h"
#include "gestures.h"

#include "data_table.h"
#include "main_window.h"
#include "transcribe/transcribe_workspace.h"

#include "project/edits.h"
#include "project/project_file.h"
#include "support/error.h"
#include "support/random.h"

#include <QElapsedTimer>

#include <fmt/format.h>

#include <sys/resource.h>

using namespace pitchlens;
using namespace pitchlens::test;

namespace {

constexpr int crowdSize = 50'000;

/// Of `action` and the wait until `done`, with the painting that follows.
double milliseconds(const std::function<void()>& action, const std::function<bool()>& done) {
    QElapsedTimer timer;
    timer.start();
    action();
    QCoreApplication::processEvents();
    while (!done())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QCoreApplication::sendPostedEvents();
    return timer.nsecsElapsed() / 1e6;
}

double threadMilliseconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

void report(std::string_view name, std::vector<double> times) {
    std::ranges::sort(times);
    fmt::print("{:<36} {:8.1f} ms", name, times[times.size() / 2]);
    if (times.size() > 1)
        fmt::print(" (median; 95 % under {:.1f}; worst {:.1f})", times[times.size() * 95 / 100],
                   times.back());
    fmt::print("\n");
}

void timeFrames(std::string_view name, int count, const std::function<void(int)>& gesture) {
    std::vector<double> times;
    std::vector<double> busyTimes;
    for (int frame = 0; frame < count; ++frame) {
        const double before = threadMilliseconds();
        times.push_back(milliseconds([&] { gesture(frame); }, [] { return true; }));
        busyTimes.push_back(threadMilliseconds() - before);
        QTest::qWait(10);
    }
    report(name, times);
    report("  processor time of the GUI thread", busyTimes);
}

void timeThresholds(TranscribeWorkspace& workspace) {
    Transcriber& transcriber = workspace.transcriber();
    bool shown = false;
    const QObject scope;
    QObject::connect(&transcriber, &Transcriber::notesChanged, &scope,
                     [&](const auto&, bool final) { shown = final; });
    std::vector<double> times;
    for (int step = 0; step < 9; ++step) {
        Thresholds thresholds = transcriber.defaultThresholds();
        thresholds.onset += 0.01 * (step - 4);
        shown = false;
        times.push_back(milliseconds([&] { transcriber.setThresholds(thresholds); }, [&] { return shown; }));
    }
    report(fmt::format("threshold, {} notes", workspace.layers().notes.notes().size()), times);
}

std::shared_ptr<Notes> crowdOfNotes(double duration) {
    Random random(1);
    auto notes = std::make_shared<Notes>();
    for (int index = 0; index < crowdSize; ++index) {
        const double onset = duration * index / crowdSize;
        notes->push_back(
            {onset, onset + random.uniform(0.1, 1), random.uniform(36, 90), 80, 1, std::vector(25, 0.1F)});
    }
    return notes;
}

void timeNavigation(TranscribeWorkspace& workspace) {
    Viewport& viewport = workspace.viewport();
    const Pane* pane = workspace.findChild<Pane*>();
    const QPointF middle = pane->rect().center();
    workspace.layers().notes.setNotes(crowdOfNotes(viewport.duration()));
    for (const double seconds : {30, 600}) {
        viewport.setTime({0, seconds});
        timeFrames(fmt::format("pan, {} s in view, {} notes", seconds, crowdSize), 100,
                   [&](int frame) { turnWheel(pane, middle, frame < 50 ? -1 : 1); });
    }
    viewport.setTime({0, viewport.duration()});
    timeFrames(fmt::format("zoom, {} notes", crowdSize), 160,
               [&](int frame) { turnWheel(pane, middle, frame / 40 % 2 ? -1 : 1, Qt::ControlModifier); });
}

void timeEditing(TranscribeWorkspace& workspace, const std::filesystem::path& file) {
    Document& document = workspace.document();
    const double duration = workspace.viewport().duration();
    workspace.viewport().setTime({0, 30});
    document.setFoundNotes(crowdOfNotes(duration));
    const auto timeSteps = [&](std::string_view name, int count, const std::function<void(int)>& step) {
        std::vector<double> times(count);
        for (int number = 0; number < count; ++number)
            times[number] = milliseconds([&] { step(number); }, [] { return true; });
        report(fmt::format("{}, {} notes", name, crowdSize), times);
    };
    const auto transpose = [&](const Notes& notes) {
        document.edit("", {notes, moved(notes, 0, 1, duration)});
    };
    const auto transposeOne = [&](int number) { transpose({document.notes()->at(10L * number)}); };
    timeSteps("edit one", 20, transposeOne);
    timeSteps("edit all", 3, [&](int) { transpose(*document.notes()); });
    timeSteps("edit one after that", 20, transposeOne);
    timeSteps("undo", 20, [&](int) { document.history().undo(); });
    timeSteps("save", 3, [&](int) { writeProject(file, document.project()); });
    timeSteps("read", 3, [&](int) { readProject(file); });

    QTest::keyClick(workspace.window()->windowHandle(), Qt::Key_M);
    QTest::qWait(500);
    auto* table = workspace.findChild<DataTable*>();
    timeSteps("sort the table", 6, [&](int column) { table->sortByColumn(6 - column, Qt::AscendingOrder); });
    timeSteps("edit with that table", 5, [&](int number) {
        transposeOne(number);
        QCoreApplication::processEvents();
    });
    QTest::keyClick(workspace.window()->windowHandle(), Qt::Key_M);
}

void timeComparison(TranscribeWorkspace& workspace) {
    Comparer& comparer = workspace.comparer();
    const double duration = workspace.viewport().duration();
    const auto estimate = crowdOfNotes(duration);
    Notes reference = *estimate;
    for (std::size_t index = 0; index < reference.size(); index += 5)
        reference[index].pitch += 2;
    bool scored = false;
    const QObject scope;
    QObject::connect(&comparer, &Comparer::scored, &scope, [&] { scored = true; });
    comparer.setEstimate(estimate, duration);
    milliseconds([&] { comparer.useNotes({"crowd", reference}); }, [&] { return scored; });
    std::vector<double> times;
    for (int step = 0; step < 9; ++step) {
        scored = false;
        times.push_back(milliseconds([&] { comparer.setOffset(0.002 * step); }, [&] { return scored; }));
    }
    report(fmt::format("comparison, {} notes", crowdSize), times);
    timeNavigation(workspace);
}

} // namespace

int main(int argc, char** argv) {
    const Scratch scratch;
    qputenv("XDG_CACHE_HOME", scratch.path().c_str());
    qputenv("XDG_CONFIG_HOME", scratch.path().c_str());
    qputenv("XDG_DATA_HOME", scratch.path().c_str());
    const QApplication application(argc, argv);
    if (argc != 2 || installedModels().names().empty()) {
        fmt::print(stderr, "usage: window_benchmark AUDIO, with a model installed\n");
        return 2;
    }
    const double duration = openAudio(argv[1])->info().seconds();
    MainWindow window({installedModels(), []() -> SoundOutput { throw Error("Silent while it is timed."); }});
    window.show();
    auto& workspace = *window.findChild<TranscribeWorkspace*>();
    const SpectrogramLayer& spectrogram = workspace.layers().spectrogram;
    const auto filled = [&] { return spectrogram.tiles() && spectrogram.tiles()->isFilled(); };

    report("first spectrogram", {milliseconds([&] { window.open(argv[1]); }, filled)});
    report("rest of the transcription",
           {milliseconds([] {},
                         [&] { return workspace.transcriber().state() != Transcriber::State::Running; })});
    timeThresholds(workspace);
    report("whole recording in view",
           {milliseconds([&] { workspace.viewport().setTime({0, duration}); }, filled)});
    timeNavigation(workspace);
    timeComparison(workspace);
    workspace.comparer().clear();
    timeEditing(workspace, scratch / "crowd.pitchlens");

    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("{:<36} {:8} MiB\n", "peak memory", usage.ru_maxrss / 1024);
}
