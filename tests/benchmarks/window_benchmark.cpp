// The real window on a recording: first picture, pan, zoom, thresholds, a comparison, editing and saving.
// It uses the default model, an empty cache and no sound device.

#include "gestures.h"
#include "report.h"

#include "data_table.h"
#include "main_window.h"
#include "transcribe/transcribe_workspace.h"

#include "project/edits.h"
#include "project/project_file.h"
#include "support/error.h"
#include "support/random.h"

using namespace pitchlens;
using namespace pitchlens::test;

namespace {

/// Of `action` and the wait until `done`, with the painting that follows.
double
secondsOf(const std::function<void()>& action, const std::function<bool()>& done = [] { return true; }) {
    return bestOf(1,
                  [&] {
                      action();
                      QCoreApplication::processEvents();
                      while (!done())
                          QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
                      QCoreApplication::sendPostedEvents();
                  })
        .wall;
}

/// The time that this `share` of the steps stay within.
Cost costOfSteps(
    int count, const std::function<void(int)>& step, double share = 0.5,
    const std::function<bool()>& done = [] { return true; }) {
    std::vector<double> times(count);
    for (int number = 0; number < count; ++number) {
        times[number] = secondsOf([&] { step(number); }, done);
        QTest::qWait(10);
    }
    std::ranges::sort(times);
    return ownCost(times[static_cast<std::size_t>(count * share)]);
}

class Bench {
public:
    Bench(const std::string& audio, int notes)
        : m_audio(audio),
          m_peer("time_window.py", {audio, std::to_string(notes)}),
          m_duration(openAudio(audio)->info().seconds()) {
        Random random(1);
        for (int index = 0; index < notes; ++index) {
            const double onset = m_duration * index / notes;
            m_crowd->push_back({onset, onset + random.uniform(0.1, 1), random.uniform(36, 90), 80, 1,
                                std::vector(25, 0.1F)});
        }
        m_window.show();
    }

    void open() {
        const SpectrogramLayer& spectrogram = m_workspace.layers().spectrogram;
        bool isOpen = false;
        const QObject scope;
        QObject::connect(&m_workspace, &Workspace::opened, &scope, [&] { isOpen = true; });
        const auto show = [&] {
            isOpen = false;
            secondsOf([&] { m_window.open(QString::fromStdString(m_audio)); },
                      [&] { return isOpen && spectrogram.tiles()->isFilled(); });
        };
        report("first picture, " + m_audio, costOf(show), "librosa, matplotlib", m_peer.cost("first"));
        secondsOf([] {}, [&] { return m_workspace.transcriber().state() != Transcriber::State::Running; });
    }

    void moveThreshold() {
        Transcriber& transcriber = m_workspace.transcriber();
        bool shown = false;
        const QObject scope;
        QObject::connect(&transcriber, &Transcriber::notesChanged, &scope,
                         [&](const auto&, bool final) { shown = final; });
        const auto move = [&](int step) {
            Thresholds thresholds = transcriber.defaultThresholds();
            thresholds.onset += 0.01 * (step - 4);
            shown = false;
            transcriber.setThresholds(thresholds);
        };
        report("threshold change, " + m_audio, costOfSteps(9, move, 0.5, [&] { return shown; }),
               "basic-pitch", m_peer.cost("threshold"));
    }

    /// Slow frames are what a user sees, so this gives the time that 95 % stay within.
    void navigate(const std::string& suffix) {
        const Pane* pane = m_workspace.findChild<Pane*>();
        const QPointF middle = pane->rect().center();
        m_workspace.document().setFoundNotes(m_crowd);
        m_workspace.viewport().setTime({0, 30});
        const auto pan = [&](int frame) { turnWheel(pane, middle, frame < 50 ? -1 : 1); };
        report(named("pan" + suffix), costOfSteps(100, pan, 0.95), "matplotlib", m_peer.cost("pan"));
        m_workspace.viewport().setTime({0, m_duration});
        const auto zoom = [&](int frame) {
            turnWheel(pane, middle, frame / 40 % 2 ? -1 : 1, Qt::ControlModifier);
        };
        report(named("zoom" + suffix), costOfSteps(160, zoom, 0.95), "matplotlib", m_peer.cost("zoom"));
    }

    void compare() {
        Comparer& comparer = m_workspace.comparer();
        Notes reference = *m_crowd;
        for (std::size_t index = 0; index < reference.size(); index += 5)
            reference[index].pitch += 2;
        bool scored = false;
        const QObject scope;
        QObject::connect(&comparer, &Comparer::scored, &scope, [&] { scored = true; });
        secondsOf([&] { comparer.useNotes({"crowd", reference}); }, [&] { return scored; });
        const auto shift = [&](int step) {
            scored = false;
            comparer.setOffset(0.002 * step);
        };
        report(named("comparing"), costOfSteps(9, shift, 0.5, [&] { return scored; }));
        navigate(" in a comparison");
        comparer.clear();
    }

    void edit() {
        Document& document = m_workspace.document();
        m_workspace.viewport().setTime({0, 30});
        const auto transpose = [&](const Notes& notes) {
            document.edit("", {notes, moved(notes, 0, 1, m_duration)});
        };
        const auto transposeOne = [&](int number) { transpose({document.notes()->at(10L * number)}); };
        report(named("editing one"), costOfSteps(20, transposeOne));
        report(named("editing all"), costOfSteps(3, [&](int) { transpose(*document.notes()); }));
        report(named("editing one after that"), costOfSteps(20, transposeOne));
        report(named("undo"), costOfSteps(20, [&](int) { document.history().undo(); }));

        const Scratch folder;
        const std::filesystem::path file = folder / "crowd.pitchlens";
        const Project project{.audio = m_audio, .duration = m_duration, .foundNotes = m_crowd};
        report(named("saving"), costOf([&] { writeProject(file, project); }), "jams", m_peer.cost("save"));
        report(named("reading"), costOf([&] { readProject(file); }), "jams", m_peer.cost("read"));

        QTest::keyClick(m_window.windowHandle(), Qt::Key_M);
        QTest::qWait(500);
        auto* table = m_workspace.findChild<DataTable*>();
        report(named("sorting the table"),
               costOfSteps(6, [&](int column) { table->sortByColumn(6 - column, Qt::AscendingOrder); }));
    }

private:
    std::string named(const std::string& job) const {
        return fmt::format("{}, {} notes", job, m_crowd->size());
    }

    std::string m_audio;
    Peer m_peer;
    double m_duration;
    std::shared_ptr<Notes> m_crowd = std::make_shared<Notes>();
    MainWindow m_window{
        {installedModels(), []() -> SoundOutput { throw Error("Silent while it is timed."); }}};
    TranscribeWorkspace& m_workspace = *m_window.findChild<TranscribeWorkspace*>();
};

} // namespace

int main(int argc, char** argv) {
    const Scratch home;
    home.useAsHome();
    const QApplication application(argc, argv);
    return runBenchmark(argc, argv, "AUDIO NOTES", [](const Command& arguments) {
        Bench bench(arguments[0], std::stoi(arguments[1]));
        bench.open();
        bench.moveThreshold();
        bench.navigate("");
        bench.compare();
        bench.edit();
    });
}
