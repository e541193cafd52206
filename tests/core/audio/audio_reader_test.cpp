#include "audio/audio_reader.h"
#include "audio/audio_writer.h"
#include "fixtures.h"
#include "signals.h"
#include "support/files.h"
#include "support/random.h"

#include <QTest>

#include <cstring>

#include <fcntl.h>
#include <unistd.h>

namespace fs = std::filesystem;
using namespace pitchlens;
using namespace pitchlens::test;

namespace {

constexpr int rate = 48000;
constexpr std::int64_t length = 6 * rate + 123;

struct Encoding {
    std::string name;
    std::string options; ///< for the ffmpeg program
    double errorDb = -20;
    int padding = 0;         ///< how far off the length may be, where the file does not state it exactly
    double seekDb = -80;     ///< how far a read after a seek may be from an unbroken one
    bool knowsItsEnd = true; ///< so that truncation shows
};

const std::vector<Encoding> encodings{
    {"8-bit.wav", "-c:a pcm_u8", -30},
    {"24-bit.wav", "-c:a pcm_s24le", -80},
    {"float.wav", "-c:a pcm_f64le", -80},
    {"large.wav", "-rf64 always", -80},
    {"take.w64", "", -80, 4},
    {"take.aiff", "", -80},
    {"Ünïcödé 노래.FLAC", "", -80},
    {"streamed.flac", "-seekable 0", -80, 0, -80, false},
    {"take.ogg", "-c:a libvorbis"},
    {"take.opus", "", -20, 0, -60},
    {"constant.mp3", "-b:a 128k"},
    {"variable.mp3", "-q:a 9"},
    {"headerless.mp3", "-q:a 2 -write_xing 0", -20, 2304, -80, false},
#ifdef PITCHLENS_FFMPEG
    // AAC may fill a band with random noise, which no two decodes share.
    {"take.m4a", "-movflags faststart", -20, 48, -40},
    {"lossless.m4a", "-c:a alac -movflags faststart", -80},
    {"video.mp4", "-f lavfi -i color=s=32x32:r=10:d=6 -c:v mpeg4 -movflags faststart", -20, 48, -40},
    {"video.mkv", "-f lavfi -i color=s=32x32:r=10:d=6 -c:v mpeg4 -c:a libopus", -20, 960, -35},
    {"live.webm", "-c:a libopus -live 1", -20, 960, -35, false},
#endif
};

std::vector<float> readUpTo(AudioReader& reader, std::int64_t count) {
    std::vector<float> samples(count * reader.info().channels);
    samples.resize(reader.read(samples) * reader.info().channels);
    return samples;
}

std::string bytesOf(const fs::path& path) {
    return readFile(path, 1 << 26);
}

template <typename Value>
void patch(const fs::path& path, std::size_t offset, Value value) {
    std::string bytes = bytesOf(path);
    std::memcpy(&bytes[offset], &value, sizeof value);
    writeFile(path, bytes);
}

} // namespace

class AudioReaderTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    const std::vector<float> m_take = interleave(sweep(rate, length), {1, 0.5});
    int m_standardError = -1;

    /// The take as the ffmpeg program encodes it, or no path without that program.
    fs::path encoded(const Encoding& encoding) {
        const fs::path path = m_scratch / encoding.name;
        std::vector<std::string> arguments{"-i", m_scratch / "source.wav"};
        for (const QString& word : QString::fromStdString(encoding.options).split(' ', Qt::SkipEmptyParts))
            arguments.push_back(word.toStdString());
        arguments.push_back(path);
        return fs::exists(path) || runProgram("ffmpeg", arguments).status == 0 ? path : fs::path();
    }

    fs::path freshWav() {
        writeAudio(m_scratch / "fresh.wav", m_take, rate, 2);
        return m_scratch / "fresh.wav";
    }

    static void addEncodings() {
        if (runProgram("ffmpeg", {"-version"}).status != 0)
            QSKIP("needs the ffmpeg program");
        QTest::addColumn<Encoding>("encoding");
        for (const Encoding& encoding : encodings)
            QTest::newRow(encoding.name.c_str()) << encoding;
    }

    void expectRefusal(const fs::path& path, const char* cause) {
        const QString message = errorOf([&] { openAudio(path); });
        QVERIFY2(message.startsWith(path.c_str()) && message.contains(cause), qPrintable(message));
    }

private Q_SLOTS:
    void initTestCase() { writeAudio(m_scratch / "source.wav", m_take, rate, 2); }

    // In no test may a decoder print anything.
    void init() {
        m_standardError = dup(STDERR_FILENO);
        const int capture = creat((m_scratch / "errors.txt").c_str(), 0600);
        dup2(capture, STDERR_FILENO);
        close(capture);
    }

    void cleanup() {
        dup2(m_standardError, STDERR_FILENO);
        close(m_standardError);
        QCOMPARE(bytesOf(m_scratch / "errors.txt").c_str(), "");
    }

    void readsWithoutDelay_data() { addEncodings(); }
    void readsWithoutDelay() {
        QFETCH(Encoding, encoding);
        const auto reader = openAudio(encoded(encoding));
        QCOMPARE(reader->info().rate, rate);
        QCOMPARE(reader->info().channels, 2);
        QCOMPARE_LE(std::abs(reader->info().length - length), encoding.padding);
        const std::vector<float> samples = readUpTo(*reader, 2 * length);
        QCOMPARE_LE(std::abs(std::ssize(samples) / 2 - length), encoding.padding);
        QCOMPARE_LT(errorDb(samples, std::span(m_take).first(2 * (length - encoding.padding))),
                    encoding.errorDb);
        QCOMPARE(reader->info().length, std::ssize(samples) / 2);
        QCOMPARE(reader->warning().value_or("").c_str(), "");
    }

    void seeksToWhatAFullDecodeGives_data() { addEncodings(); }
    void seeksToWhatAFullDecodeGives() {
        QFETCH(Encoding, encoding);
        const std::vector<float> whole = readUpTo(*openAudio(encoded(encoding)), 2 * length);
        const auto reader = openAudio(encoded(encoding));
        std::vector<std::int64_t> positions{length - 1100, 0, length - 1100, 1, 3000};
        Random random(1);
        for (int count = 0; count < 30; ++count)
            positions.push_back(random.integer(0, length - 1100));
        for (const std::int64_t position : positions) {
            reader->seek(position);
            QCOMPARE_LT(errorDb(readUpTo(*reader, 1000), std::span(whole).subspan(2 * position, 2000)),
                        encoding.seekDb);
        }
        reader->seek(10 * length);
        QVERIFY(readUpTo(*reader, 10).empty());
        QCOMPARE(reader->info().length, std::ssize(whole) / 2);
        QCOMPARE(reader->warning().value_or("").c_str(), "");
    }

    void givesWhatATruncatedFileHolds_data() { addEncodings(); }
    void givesWhatATruncatedFileHolds() {
        QFETCH(Encoding, encoding);
        const std::string bytes = bytesOf(encoded(encoding));
        const fs::path path = m_scratch / ("cut " + encoding.name);
        writeFile(path, bytes.substr(0, bytes.size() * 2 / 3));
        const auto reader = openAudio(path);
        reader->seek(length - 1100);
        QVERIFY(readUpTo(*reader, 10).empty());
        reader->seek(0);
        const std::vector<float> samples = readUpTo(*reader, length);
        QCOMPARE_GT(samples.size(), m_take.size() / 3);
        QCOMPARE_LT(errorDb(samples, std::span(m_take).first(m_take.size() / 3)), encoding.errorDb);
        QCOMPARE(reader->info().length, std::ssize(samples) / 2);
        if (encoding.knowsItsEnd)
            QVERIFY(reader->warning().value_or("").starts_with(path.string() + ": the file is truncated"));
    }

    void survivesScrambledBytes_data() { addEncodings(); }
    void survivesScrambledBytes() {
        QFETCH(Encoding, encoding);
        Random random(2);
        const fs::path path = m_scratch / ("scrambled " + encoding.name);
        for (const int reach : {60, 200, 1000, 20000}) {
            std::string bytes = bytesOf(encoded(encoding));
            for (int count = 0; count < 1 + reach / 100; ++count)
                bytes[random.integer(4, reach) % bytes.size()] = random.bits();
            writeFile(path, bytes);
            std::vector<float> samples;
            const QString refusal = errorOf([&] {
                const auto reader = openAudio(path);
                reader->seek(rate);
                samples = readUpTo(*reader, rate / 4);
            });
            QVERIFY(refusal.isEmpty() || refusal.startsWith(path.c_str()));
            QVERIFY(std::ranges::all_of(samples, [](float sample) { return std::isfinite(sample); }));
        }
    }

    void readsAWavWhoseSizeWasNeverWritten_data() {
        QTest::addColumn<std::uint32_t>("size");
        QTest::newRow("all ones") << 0xFFFFFFFFU;
#ifdef PITCHLENS_FFMPEG
        QTest::newRow("zero") << 0U;
#endif
    }
    void readsAWavWhoseSizeWasNeverWritten() {
        QFETCH(std::uint32_t, size);
        const fs::path path = freshWav();
        patch(path, 4, size);
        patch(path, 40, size);
        const auto reader = openAudio(path);
        QCOMPARE(reader->info().length, length);
        QCOMPARE_LT(errorDb(readUpTo(*reader, length + 1), m_take), -80);
        QVERIFY(!reader->warning());
    }

    void measuresAFlacThatOverstatesItsLength() {
        const fs::path path = m_scratch / "boastful.flac";
        writeAudio(path, m_take, rate, 2);
        patch(path, 22, 0xFFFFFFFFU);
        QCOMPARE(openAudio(path)->info().length, length);
    }

    void keepsTimeAcrossAHoleInAFlac() {
        const fs::path path = m_scratch / "hole.flac";
        writeAudio(path, m_take, rate, 2);
        patch(path, fs::file_size(path) / 2, std::array<char, 3000>{});
        const auto reader = openAudio(path);
        const std::vector<float> samples = readUpTo(*reader, 2 * length);
        QCOMPARE(samples.size(), m_take.size());
        QCOMPARE_LT(errorDb(std::span(samples).last(rate), std::span(m_take).last(rate)), -80);
        QVERIFY(reader->warning());
    }

    void ignoresATagAtTheEnd() {
        for (const char* name : {"tagged.flac", "tagged.ogg", "tagged.opus"}) {
            writeAudio(m_scratch / name, m_take, rate, 2);
            writeFile(m_scratch / name, bytesOf(m_scratch / name) + "TAG" + std::string(125, ' '));
            const auto reader = openAudio(m_scratch / name);
            QCOMPARE(readUpTo(*reader, 2 * length).size(), m_take.size());
            QVERIFY(!reader->warning());
        }
    }

    void replacesInvalidSamples() {
        const fs::path path = m_scratch / "invalid.wav";
        const std::vector<float> stored{0.5, NAN, INFINITY, -1e38, -2};
        std::string bytes = bytesOf(freshWav()).substr(0, 44);
        writeFile(path, bytes.append(reinterpret_cast<const char*>(stored.data()), 20));
        patch(path, 20, 0x0001'0003); // one channel of floats
        patch(path, 32, 0x0020'0004); // of 32 bits
        patch(path, 40, 20);
        const auto reader = openAudio(path);
        QCOMPARE(readUpTo(*reader, 10), (std::vector<float>{0.5, 0, 0, 0, -2}));
        QVERIFY(reader->warning().value_or("").ends_with("using silence for them"));
    }

    void refusesWhatIsNotSound() {
        expectRefusal(m_scratch / "missing.wav", "No such file");
        expectRefusal(m_scratch.path(), "folder");
        writeFile(m_scratch / "empty.wav", "");
        expectRefusal(m_scratch / "empty.wav", "empty");
        writeAudio(m_scratch / "header.wav", {}, rate);
        expectRefusal(m_scratch / "header.wav", "no sound");
        for (const char* name : {"text.wav", "text.mp3", "text.au", "text.m4a"})
            for (const std::string start : {"Dear", "\xFF\xFE", "ID3", "RIFF"}) {
                writeFile(m_scratch / name, start + std::string(5000, 'x'));
                expectRefusal(m_scratch / name, "no sound");
            }
        patch(freshWav(), 24, 1);
        expectRefusal(m_scratch / "fresh.wav", "sample rate of 1 Hz");
    }

    void followsNoPlaylist() {
        writeFile(m_scratch / "list.m4a", "ffconcat version 1.0\nfile source.wav\n");
        expectRefusal(m_scratch / "list.m4a", "no sound");
    }

    void writesEachFormat() {
        for (const auto& [name, limit] :
             {std::pair{"a.wav", -80}, {"a.flac", -80}, {"a.ogg", -20}, {"a.opus", -20}}) {
            writeAudio(m_scratch / name, m_take, rate, 2);
            const std::vector<float> samples = readUpTo(*openAudio(m_scratch / name), 2 * length);
            QCOMPARE(samples.size(), m_take.size());
            QCOMPARE_LT(errorDb(samples, m_take), limit);
        }
        writeAudio(m_scratch / "loud.wav", std::vector<float>{3, -3}, rate);
        QCOMPARE_LT(errorDb(readUpTo(*openAudio(m_scratch / "loud.wav"), 2), std::vector<float>{1, -1}), -80);
        QVERIFY(errorOf([&] { writeAudio(m_scratch / "b.opus", m_take, 44100); }).contains("48000"));
        QVERIFY(errorOf([&] { writeAudio(m_scratch / "b.mid", m_take, rate); }).contains(".flac"));
        QVERIFY(!fs::exists(m_scratch / "b.opus"));
    }

    void findsAudioFiles() {
        const Scratch folder;
        for (const char* name : {"b.WAV", "a/c.flac", "a/._c.flac", ".hidden/d.wav", "e.txt", "f.wav/g.txt"})
            writeFile(folder / name, "");
        fs::create_directory_symlink(folder.path(), folder / "a" / "loop");
        QCOMPARE(findAudioFiles(folder.path()), (std::vector{folder / "a/c.flac", folder / "b.WAV"}));
        QVERIFY(errorOf([&] { findAudioFiles(folder / "none"); }).contains("No such file"));
    }
};

QTEST_GUILESS_MAIN(AudioReaderTest)
#include "audio_reader_test.moc"
