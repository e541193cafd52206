#include "fixtures.h"

#include "audio/audio_writer.h"
#include "formats/label_tables.h"
#include "support/files.h"

#include <QTest>
#include <nlohmann/json.hpp>

#include <set>

using namespace pitchlens;
using namespace pitchlens::test;

class DatasetCommandTest : public QObject {
    Q_OBJECT

    Scratch m_folder;

private Q_SLOTS:
    void initTestCase() {
        const Notes notes{{0.2, 0.8, 60}, {1, 1.8, 64}};
        for (const std::string name : {"good", "long", "garbled"})
            writeAudio(m_folder / (name + ".wav"), renderTones(notes, 8000, 2), 8000);
        writeNoteTable(m_folder / "good.notes.csv", notes);
        writeNoteTable(m_folder / "long.notes.csv", {{0.2, 9, 60}});
        writeFile(m_folder / "garbled.mid", "no MIDI");
        writeNoteTable(m_folder / "orphan.notes.csv", notes);
    }

    void eachBadFileIsNamedAndNoneStopsTheCommand() {
        const Outcome outcome = runCli({"dataset", m_folder.path()});
        QCOMPARE(outcome.status, 0);
        for (const char* expected : {"plain folder", "long.wav", "garbled.mid", "orphan.notes.csv"})
            QVERIFY2(outcome.output.contains(expected), qPrintable(outcome.output));
        QVERIFY(!outcome.output.contains("good."));
    }

    void theJsonGivesEachProblemsKind() {
        const auto report =
            nlohmann::json::parse(runCli({"dataset", m_folder.path(), "--json"}).output.toStdString());
        std::multiset<std::string> kinds;
        for (const auto& problem : report.at("problems"))
            kinds.insert(problem.at("kind").get<std::string>());
        QCOMPARE(kinds, (std::multiset<std::string>{"missing", "past-the-end", "unreadable"}));
    }

    void aMissingFolderIsAnError() {
        const Outcome outcome = runCli({"dataset", m_folder / "nowhere"});
        QCOMPARE(outcome.status, 1);
        QVERIFY(outcome.errors.contains("nowhere: "));
    }
};

QTEST_GUILESS_MAIN(DatasetCommandTest)
#include "dataset_command_test.moc"
