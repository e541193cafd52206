#include "workbench_rig.h"

#include "filters/filters_workspace.h"
#include "plots/plot.h"

#include "support/files.h"

using namespace pitchlens;
using namespace pitchlens::test;

class FiltersWindowTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    int train(const std::string& run, const std::string& frontEnd, int steps) const {
        return runCli({"train", "filterbank", "--preset", "tiny", "--data", m_scratch / "clips", "--split",
                       "all", "--run", m_scratch / run, "--resume", "--set", "front_end=" + frontEnd,
                       "steps=" + std::to_string(steps), "snapshot_every=2"})
            .status;
    }

    /// The last item but `fromEnd` of that list asks for a path.
    static void browse(WorkbenchRig& rig, const QString& list, int fromEnd,
                       const std::filesystem::path& path) {
        auto* box = rig.control<QComboBox>(list);
        box->setCurrentIndex(box->count() - fromEnd - 2);
        rig.willAnswer({path.c_str()});
        QTest::keyClick(box, Qt::Key_Down);
    }

    static Plot* plotEndingIn(const WorkbenchRig& rig, const QString& ending) {
        for (Plot* plot : rig.window.findChildren<Plot*>())
            if (plot->isVisible() && plot->accessibleName().endsWith(ending))
                return plot;
        return nullptr;
    }

private Q_SLOTS:
    void initTestCase() {
        m_scratch.useAsHome();
        QCOMPARE(
            runCli({"synth", "-o", m_scratch / "clips", "--clips", "2", "--seconds", "2", "--no-soundfonts"})
                .status,
            0);
        QCOMPARE(train("analytic", "hb+comb", 2), 0);
        QCOMPARE(train("classic", "cl+rnd", 1), 0);
    }

    void theShippedBankShowsAtFirst() {
        WorkbenchRig rig(installedModels());
        rig.press(Qt::Key_5, Qt::ControlModifier);
        QTRY_VERIFY(plotEndingIn(rig, "filterbank") && rig.says("100.0 % analytic"));
    }

    void aRunIsFollowedAndItsCheckpointsCanBeChosen() {
        WorkbenchRig rig(installedModels());
        rig.press(Qt::Key_5, Qt::ControlModifier);
        browse(rig, "Bank", 0, m_scratch / "analytic");
        QTRY_VERIFY(plotEndingIn(rig, "analytic, latest"));
        QVERIFY(rig.says("100.0 % analytic"));
        auto* checkpoints = rig.control<QSlider>("Checkpoint");
        QCOMPARE(checkpoints->maximum(), 2);
        const QList<float> before = plotEndingIn(rig, "latest")->figure().raster->values;
        QCOMPARE(train("analytic", "hb+comb", 4), 0);
        QTRY_COMPARE(checkpoints->value(), 3);
        QTRY_VERIFY(plotEndingIn(rig, "latest")->figure().raster->values != before);

        QTest::keyClick(checkpoints, Qt::Key_Home);
        QTRY_VERIFY(plotEndingIn(rig, "step 0"));
        QVERIFY(plotEndingIn(rig, "Response of filter 126")->figure().captions.first().second.endsWith("×1"));
        rig.window.grab(); // plots are composed when they are painted
        const Plot* image = plotEndingIn(rig, "step 0");
        click(image, {image->width() / 4.0, image->height() / 2.0});
        const int chosen = rig.control<QSlider>("Filter")->value();
        QVERIFY(chosen > 20 && chosen < 80 && plotEndingIn(rig, QString("Taps of filter %1").arg(chosen)));

        rig.puppets->hasDevice = false;
        click(rig.control("Listen"));
        QVERIFY(rig.says("No sound device"));
    }

    void twoBanksAreComparedAndExported() {
        WorkbenchRig rig(installedModels());
        rig.press(Qt::Key_5, Qt::ControlModifier);
        browse(rig, "Bank", 1, m_scratch / "classic/latest.safetensors");
        browse(rig, "Second bank", 0, m_scratch / "analytic");
        QTRY_VERIFY(plotEndingIn(rig, "analytic, latest") && plotEndingIn(rig, "latest.safetensors"));
        QCOMPARE(rig.window.size(), QSize(1280, 720));

        rig.willAnswer({(m_scratch / "window.csv").c_str()});
        click(rig.control("Export…"));
        QTRY_VERIFY(exists(m_scratch / "window.csv"));
        QCOMPARE(runCli({"filters", m_scratch / "classic", "-o", m_scratch / "command.csv"}).status, 0);
        QCOMPARE(readFile(m_scratch / "window.csv", 1 << 20), readFile(m_scratch / "command.csv", 1 << 20));
        QVERIFY(runCli({"filters", m_scratch / "classic", "--step", "7"}).errors.contains("[0]"));

        for (const char* name : {"bank.png", "bank.svg", "bank.pdf"}) {
            rig.exportPlot(plotEndingIn(rig, "analytic, latest"), {(m_scratch / name).c_str()});
            QTRY_VERIFY(exists(m_scratch / name));
            QCOMPARE_GT(file_size(m_scratch / name), 20'000U); // it holds the picture
        }

        auto* tabs = rig.window.findChild<FiltersWorkspace*>()->findChild<QTabBar*>();
        click(tabs, tabs->tabRect(1).center());
        const Figure analyticity = plotEndingIn(rig, "Analyticity")->figure();
        QVERIFY(analyticity.series[0].y[9] < 60 && analyticity.series[1].y[9] > 99);
        click(tabs, tabs->tabRect(2).center());
        QTRY_VERIFY_WITH_TIMEOUT(plotEndingIn(rig, "CQT"), 30'000);
        QCOMPARE(plotEndingIn(rig, "analytic, latest")->figure().raster->rows, 252);
    }

    void aModelWithoutFiltersIsExplained() {
        WorkbenchRig rig(installedModels());
        rig.press(Qt::Key_5, Qt::ControlModifier);
        browse(rig, "Second bank", 1, resourceFolder() / "models/melody.safetensors");
        QTRY_VERIFY(rig.says("has no filters to show"));
    }
};

QTEST_MAIN(FiltersWindowTest)
#include "filters_window_test.moc"
