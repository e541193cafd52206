#include "fixtures.h"

#include "audio/audio_reader.h"
#include "support/files.h"

#include <QTest>

using namespace pitchlens;
using namespace pitchlens::test;

class SynthCommandTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void makesTheSameClipsOnAnyNumberOfThreads() {
        const Scratch scratch;
        for (const std::string threads : {"1", "3"})
            QCOMPARE(runCli({"synth", "-o", scratch / threads, "--hours", "0.005", "--seconds", "3", "--rate",
                             "22050", "--no-soundfonts", "--threads", threads})
                         .status,
                     0);
        const std::vector<std::filesystem::path> clips = findAudioFiles(scratch / "1");
        QCOMPARE(clips.size(), 6U);
        QCOMPARE(openAudio(clips[0])->info().length, 3 * 22050);
        for (const std::filesystem::path& clip : clips)
            QVERIFY(readFile(clip, 1 << 20) == readFile(scratch / "3" / clip.filename(), 1 << 20));
    }

    void aMistakeIsOneLineAndWritesNothing() {
        const Scratch scratch;
        const Outcome outcome =
            runCli({"synth", "-o", scratch / "clips", "--soundfont", scratch / "absent.sf2"});
        QCOMPARE(outcome.status, 1);
        QVERIFY(outcome.errors.contains("absent.sf2"));
        QCOMPARE(outcome.errors.count('\n'), 1);
        QVERIFY(std::filesystem::is_empty(scratch.path()));
    }
};

QTEST_GUILESS_MAIN(SynthCommandTest)
#include "synth_command_test.moc"
