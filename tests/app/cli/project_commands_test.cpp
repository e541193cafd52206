#include "fixtures.h"

#include "audio/audio_writer.h"
#include "formats/note_files.h"
#include "music/tuning.h"
#include "project/project_file.h"
#include "support/files.h"

#include <QTest>
#include <QXmlStreamReader>
#include <QtEndian>

using namespace pitchlens;
using namespace pitchlens::test;
namespace fs = std::filesystem;

#define SUCCEEDS(...)                                                                                        \
    if (const Outcome outcome = runCli({__VA_ARGS__}); outcome.status != 0)                                  \
    QFAIL(qPrintable(outcome.errors))

class ProjectCommandsTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    fs::path m_take = m_scratch / "take.wav";
    fs::path m_project = m_scratch / "take.pitchlens";
    Notes m_played;

private Q_SLOTS:
    void initTestCase() {
        m_scratch.useAsHome();
        for (int beat = 0; beat < 64; ++beat)
            m_played.push_back({0.5 + 0.6 * beat, 0.9 + 0.6 * beat, 60.0 + beat * 5 % 12});
        writeAudio(m_take, renderTones(m_played, 16000, 40), 16000);
        SUCCEEDS("transcribe", m_take, "-o", m_project, "--beats", "--metre", "3/4", "--tuning", "415");
    }

    void aProjectHoldsTheNotesTheBeatsAndTheTuning() {
        const Project project = readProjectWithAudio(m_project);
        QCOMPARE(project.notes().size(), m_played.size());
        QCOMPARE(qRound(project.corrections.marks.beats.usualTempo()), 100);
        QCOMPARE(project.corrections.marks.beats.metre, (Metre{3, 4}));
        QCOMPARE(concertPitchOf(project.tuning()), 415.0);
    }

    void transcribeAndExportTakeTheSameOptions() {
        for (const auto& [command, source] : {std::pair{"transcribe", m_take}, {"export", m_project}}) {
            const fs::path file = m_scratch / command += ".mid";
            SUCCEEDS(command, source, "-o", file, "--from", "10", "--to", "12", "--from-zero", "--tempo",
                     "60", "--quantise", "2", "--bends", "none", "--tuning", "415");
            const Notes notes = readNotes(file);
            QCOMPARE(notes.size(), 4U);
            QVERIFY(std::abs(notes[1].onset - 0.5) < 1e-6 && notes[1].pitch == m_played[17].pitch + 1);
            QVERIFY(runCli({command, source, "-o", file}).errors.contains("--force"));
            QVERIFY(runCli({command, source, "-o", file, "--force", "--from", "50"})
                        .errors.contains("leave nothing"));
        }
        QVERIFY(runCli({"transcribe", m_take, "-o", m_scratch / "b.mid", "--metre", "3"})
                    .errors.contains("not a metre"));
    }

    void soundIsExported() {
        SUCCEEDS("export", m_project, "-o", m_scratch / "slow.flac", "--to", "2", "--speed", "0.5", "--tape",
                 "--notes-level", "0");
        QCOMPARE(openAudio(m_scratch / "slow.flac")->info().seconds(), 4.0);
    }

    void figuresHaveTheirSizeAndKeepTextAsText() {
        if (!fs::exists(cliProgram().parent_path() / "pitchlens-figure"))
            QSKIP("needs a build with Qt Widgets");
        Project project = readProject(m_project);
        project.corrections.marks.sections = {{{0, 30}, "<b>A & B"}};
        writeProject(m_scratch / "marked.pitchlens", project);
        for (const char* name : {"a.png", "a.svg", "a.pdf"})
            SUCCEEDS("figure", m_scratch / "marked.pitchlens", "-o", m_scratch / name, "--to", "9", "--width",
                     "127", "--height", "50.8", "--dpi", "100");
        const std::string png = readFile(m_scratch / "a.png", 1 << 24);
        QCOMPARE(std::pair(qFromBigEndian<int>(&png[16]), qFromBigEndian<int>(&png[20])),
                 std::pair(500, 200));
        QVERIFY(readFile(m_scratch / "a.pdf", 1 << 24).find("/MediaBox [0 0 360.000000 144.000000]") !=
                std::string::npos);
        QXmlStreamReader svg(QByteArray::fromStdString(readFile(m_scratch / "a.svg", 1 << 24)));
        QVERIFY(svg.readNextStartElement() && svg.attributes().value("width") == u"127mm");
        QVERIFY(svg.readElementText(QXmlStreamReader::IncludeChildElements).contains("<b>A & B") &&
                !svg.hasError());
        QVERIFY(runCli({"figure", m_project, "-o", m_scratch / "b.png", "--colours", "mauve"})
                    .errors.contains("no colour map"));
    }

    void fineTuningLearnsWhatWasCheckedAndScoresWhatWasHeldOut() {
        QVERIFY(
            runCli({"fine-tune", m_project, "-o", m_scratch / "none"}).errors.contains("needs 30 seconds"));
        QVERIFY(!fs::exists(m_scratch / "none"));

        Project project = readProject(m_project);
        project.corrections.marks.checked = {{0, 40}};
        project.corrections.notes = m_played;
        for (Note& note : project.corrections.notes) // this editor writes an octave higher
            note.pitch += 12;
        writeProject(m_scratch / "checked.pitchlens", project);
        const Outcome tuned =
            runCli({"fine-tune", m_scratch / "checked.pitchlens", "-o", m_scratch / "mine", "--set",
                    "steps=40", "--set", "batch=2", "--set", "excerpt=2", "--set", "rate=0.005"});
        const auto scores = QRegularExpression(R"(on 30 s\. On 10 s .*?\(F1\) +([\d.]+) +([\d.]+))",
                                               QRegularExpression::DotMatchesEverythingOption)
                                .match(tuned.output);
        QVERIFY2(scores.hasMatch() && scores.captured(1).toDouble() < 10 &&
                     scores.captured(2).toDouble() > 50,
                 qPrintable(tuned.output + tuned.errors));
        QVERIFY(fs::exists(m_scratch / "mine/mine.safetensors") &&
                !fs::exists(m_scratch / "mine/training/0002.wav"));
    }
};

QTEST_GUILESS_MAIN(ProjectCommandsTest)
#include "project_commands_test.moc"
