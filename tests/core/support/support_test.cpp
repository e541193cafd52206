#include "fixtures.h"

#include "support/error.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/random.h"
#include "support/text.h"

#include <QTest>

using namespace pitchlens;
using namespace pitchlens::test;
namespace fs = std::filesystem;

class SupportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFailedSaveKeepsTheOldFileAndLeavesNoOther() {
        const Scratch scratch;
        writeFile(scratch / "notes", "old");
        const auto failHalfway = [](const fs::path& temporary) {
            writeFile(temporary, "half");
            throw Error("disk full");
        };
        QCOMPARE(errorOf([&] { replaceFile(scratch / "notes", failHalfway); }), "disk full");
        QCOMPARE(readFile(scratch / "notes", 100), "old");
        QCOMPARE(std::distance(fs::directory_iterator(scratch.path()), {}), 1);
    }

    void readingNamesTheFileAndTheCause() {
        const Scratch scratch;
        QVERIFY(errorOf([&] { readFile(scratch / "gone", 9); }).contains("gone: cannot be read: No such"));
        writeFile(scratch / "long", "0123456789");
        QVERIFY(errorOf([&] { readFile(scratch / "long", 9); }).contains("limit"));
    }

    void parallelWorkVisitsEachIndexOnceAndPassesOnFailures() {
        std::vector<int> visits(1000);
        parallelFor(visits.size(), [&](std::size_t index) { visits[index] += threadCount(); });
        QCOMPARE(visits, std::vector<int>(1000, 1));
        QCOMPARE(errorOf([] { parallelFor(9, [](std::size_t) { throw Error("no"); }); }), "no");
    }

    void randomNumbersAreSplitMix64() { QCOMPARE(Random(0).bits(), 0xe220a8397b1dcdafUL); }

    void onlyWholeFiniteNumbersParse() {
        QCOMPARE(parseNumber("+1.5e2"), 150.0);
        for (const char* text : {"", "1,5", "1.5 s", "nan", "inf"})
            QVERIFY(!parseNumber(text));
    }
};

QTEST_GUILESS_MAIN(SupportTest)
#include "support_test.moc"
