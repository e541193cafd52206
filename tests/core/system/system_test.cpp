#include "support/error.h"
#include "support/files.h"
#include "system/child_process.h"
#include "system/system.h"
#include "system/work_lock.h"

#include "fixtures.h"

#include <QTest>

#include <atomic>
#include <csignal>

using namespace pitchlens;
using namespace pitchlens::test;

class SystemTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aLockHasOneHolderAtATime() {
        const Scratch scratch;
        const auto file = scratch / "work.lock";
        QVERIFY(!isLocked(file));
        {
            const WorkLock lock(file, "taken");
            QVERIFY(isLocked(file));
            QVERIFY_THROWS_EXCEPTION(Error, WorkLock(file, "taken"));
        }
        QVERIFY(!isLocked(file));
    }

    void aRequestToStopReachesOnlyThePresentHolder() {
        static std::atomic<int> requests = 0;
        const auto before = std::signal(SIGTERM, [](int) { ++requests; });
        const Scratch scratch;
        const auto file = scratch / "work.lock";
        {
            const WorkLock first(file, "taken");
            askHolderToStop(file);
            QTRY_COMPARE(requests.load(), 1);
        }
        askHolderToStop(file);
        const WorkLock second(file, "taken");
        QTest::qWait(500);
        std::signal(SIGTERM, before);
        QCOMPARE(requests.load(), 1);
    }

    void aChildGetsItsArgumentsAsTheyAre() {
        const Scratch scratch;
        const auto output = scratch / "output";
        QCOMPARE(runToEnd({"/usr/bin/printf", {"%s|", "a b", "", "$HOME"}, "/", output}, {}), 0);
        QCOMPARE(readFile(output, 100), "a b||$HOME|");
        QCOMPARE(runToEnd({scratch / "missing", {}, "/", output}, {}), cannotStartStatus);
    }

    void aChildIsStoppedOnRequest() {
        std::stop_source stop;
        stop.request_stop();
        QCOMPARE(runToEnd({"/bin/sleep", {"60"}, "/", nullDevice()}, stop.get_token()),
                 firstSignalStatus + SIGTERM);
    }
};

QTEST_GUILESS_MAIN(SystemTest)
#include "system_test.moc"
