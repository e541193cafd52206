#include "fixtures.h"

#include "audio/audio_writer.h"
#include "project/project_file.h"
#include "support/files.h"

#include <QTest>

using namespace pitchlens;
using namespace pitchlens::test;
namespace fs = std::filesystem;

namespace {

/// What tests/fixtures/version-1.pitchlens holds.
Project fullProject(const fs::path& audio) {
    const auto curve = std::make_shared<F0Track>(F0Track{{0, 0, 0, false}, {0.5, 261.625, 0.75F, true}});
    Project project{audio,
                    2,
                    0,
                    {"harmonic", Thresholds{0.25, 0.5, 0.125}, "melody", F0Options{0.75, true}},
                    std::make_shared<Notes>(Notes{{0.25, 1, 60.125, 70, 0.5F, {0.25F, -0.5F}}, {1, 1.5, 64}}),
                    curve};
    project.view = {Range{0.5, 2}, Range{50, 70}, true, false, true, "Paper", 60};
    project.corrections.notes = {{1, 1.75, 65, 90, 1, {}, 1, true, "“Seufzer” \"é\"\n"}};
    project.corrections.removed = {{1, 1.5, 64}};
    Marks& marks = project.corrections.marks;
    marks.tuning = -1;
    marks.parts = {{"Voice", 53}, {"가야금", 107}};
    marks.sections = {{{0, 1.5}, "Ritornello"}};
    marks.beats = {{0.25, 0.75, 1.375}, {6, 8}, -1};
    marks.checked = {{1, 2}};
    marks.retakes = {{{0, 0.125}, std::make_shared<Notes>(Notes{{0.125, 0.25, 48}})}};
    marks.curvePatches = {std::make_shared<F0Track>(F0Track{{0.5, 523.25, 0.75F, true}})};
    marks.scale = {"Slendro", 2, {240, 480, 720, 960, 1200}};
    return project;
}

void compare(const Project& read, Project saved) {
    QVERIFY(read.notes() == saved.notes() && read.curve() == saved.curve());
    QVERIFY(*read.foundNotes == *saved.foundNotes && *read.foundCurve == *saved.foundCurve);
    saved.corrections.marks.retakes = read.corrections.marks.retakes; // they compare as pointers
    saved.corrections.marks.curvePatches = read.corrections.marks.curvePatches;
    QVERIFY(read.corrections == saved.corrections);
    QVERIFY(read.analysis == saved.analysis && read.view == saved.view);
    QVERIFY(read.channel == saved.channel && read.duration == saved.duration);
}

} // namespace

class ProjectFileTest : public QObject {
    Q_OBJECT

    const fs::path m_fixture = sourceFolder() / "tests/fixtures/version-1.pitchlens";

    static void record(const fs::path& file, int seconds = 2) {
        writeAudio(file, std::vector<float>(8000L * seconds), 8000);
    }

private Q_SLOTS:
    void everythingIsKept() {
        const Scratch folder;
        const Project project = fullProject(folder / "take.wav");
        writeProject(folder / "a.pitchlens", project);
        compare(readProject(folder / "a.pitchlens"), project);
    }

    void version1StillOpensWhole() { compare(readProject(m_fixture), fullProject({})); }

    void theRecordingIsFoundWhenEitherOrBothAreMoved() {
        const Scratch folder;
        record(folder / "old/audio/take.wav");
        writeProject(folder / "old/work/a.pitchlens", fullProject(folder / "old/audio/take.wav"));
        fs::copy_file(folder / "old/work/a.pitchlens", folder / "alone.pitchlens");
        QCOMPARE(readProjectWithAudio(folder / "alone.pitchlens").audio, folder / "old/audio/take.wav");

        fs::rename(folder / "old", folder / "new");
        QCOMPARE(readProjectWithAudio(folder / "new/work/a.pitchlens").audio, folder / "new/audio/take.wav");
        record(folder / "take.wav", 3); // another take of the same name
        QVERIFY(errorOf([&] {
                    readProjectWithAudio(folder / "alone.pitchlens");
                }).contains("put take.wav beside it"));
        record(folder / "take.wav");
        QCOMPARE(readProjectWithAudio(folder / "alone.pitchlens").audio, folder / "take.wav");
    }

    void badFilesAreRefusedUntouched_data() {
        QTest::addColumn<QString>("good");
        QTest::addColumn<QString>("bad");
        QTest::addColumn<QString>("message");
        QTest::newRow("newer") << "\"version\": 1" << "\"version\": 2" << "newer Pitchlens";
        QTest::newRow("foreign") << "pitchlens project" << "other" << "not a Pitchlens project";
        QTest::newRow("cut") << "]\n}" << "" << "damaged";
        QTest::newRow("no such part") << "\"part\":1" << "\"part\":2" << "the part 2";
        QTest::newRow("backwards") << "\"offset\":1.75" << "\"offset\":0.5" << "before it starts";
        QTest::newRow("beats") << "0.750000" << "0.250000" << "too close";
        QTest::newRow("metre") << "6/8" << "0/8" << "not a metre";
        QTest::newRow("text") << "\"pitch\":65" << "\"pitch\":\"F4\"" << "damaged";
    }

    void badFilesAreRefusedUntouched() {
        QFETCH(QString, good);
        QFETCH(QString, bad);
        QFETCH(QString, message);
        const Scratch folder;
        const std::string text =
            QString::fromStdString(readFile(m_fixture, 9999)).replace(good, bad).toStdString();
        writeFile(folder / "a.pitchlens", text);
        const QString error = errorOf([&] { readProject(folder / "a.pitchlens"); });
        QVERIFY2(error.contains("a.pitchlens: ") && error.contains(message), qPrintable(error));
        QCOMPARE(readFile(folder / "a.pitchlens", 9999), text);
    }

    void anEditorsByteOrderMarkAndLineEndsDoNoHarm() {
        const Scratch folder;
        writeFile(folder / "a.pitchlens",
                  "\xEF\xBB\xBF" +
                      QString::fromStdString(readFile(m_fixture, 9999)).replace("\n", "\r\n").toStdString());
        compare(readProject(folder / "a.pitchlens"), fullProject({}));
    }
};

QTEST_GUILESS_MAIN(ProjectFileTest)
#include "project_file_test.moc"
