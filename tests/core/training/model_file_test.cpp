#include "fixtures.h"

#include "support/files.h"
#include "training/model_file.h"

#include <QTest>

using namespace pitchlens;
using namespace pitchlens::test;

class ModelFileTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    std::filesystem::path m_path = m_scratch / "model.safetensors";
    ModelFile m_model{"toy",
                      {{"width", 3}},
                      {{"transposed", torch::arange(6.0F).view({2, 3}).t()},
                       {"count", torch::scalar_tensor(7, torch::kInt64)},
                       {"half", torch::ones({3}, torch::kHalf)},
                       {"none", torch::empty({0, 2})}}};

    QString errorAfterReplacing(const std::string& text, const std::string& replacement) const {
        std::string bytes = readFile(m_path, 9999);
        writeFile(m_scratch / "changed", bytes.replace(bytes.find(text), text.size(), replacement));
        return errorOf([&] { loadModelFile(m_scratch / "changed"); });
    }

private Q_SLOTS:
    void initTestCase() { saveModelFile(m_path, m_model); }

    void comesBackAsItWasSaved() {
        const ModelFile loaded = loadModelFile(m_path);
        QCOMPARE(loaded.architecture, "toy");
        QVERIFY(loaded.settings == m_model.settings);
        for (const auto& [name, tensor] : m_model.tensors)
            QVERIFY(loaded.tensors.at(name).equal(tensor));
        QCOMPARE(fingerprintOf(loaded), fingerprintOf(m_model));
    }

    void loadsInPython() {
        if (!hasPeers("safetensors, numpy"))
            QSKIP("needs Python's safetensors");
        const auto read =
            nlohmann::json::parse(runPeer("read_safetensors.py", {m_path}).output.toStdString());
        QCOMPARE(read["metadata"]["architecture"].get<std::string>(), "toy");
        QCOMPARE(read["tensors"]["transposed"].dump(), "[[0.0,3.0],[1.0,4.0],[2.0,5.0]]");
    }

    void refusesNewerForeignAndDamagedFiles() {
        QVERIFY(errorAfterReplacing(R"("version":"1")", R"("version":"2")").contains("newer Pitchlens"));
        QVERIFY(errorAfterReplacing("pitchlens", "something").contains("not a Pitchlens model"));
        QVERIFY(errorAfterReplacing("[3,2]", "[9,2]").contains("shape"));
        QVERIFY(errorAfterReplacing("dtype", "style").contains("damaged"));
    }

    void refusesEveryTruncation() {
        const std::string bytes = readFile(m_path, 9999);
        for (std::size_t size = 0; size < bytes.size(); size += 7) {
            writeFile(m_scratch / "cut", bytes.substr(0, size));
            QVERIFY(errorOf([&] { loadModelFile(m_scratch / "cut"); }).contains("cut: "));
        }
    }

    void copiesAllTensorsOrNone() {
        const NamedTensors target = {{"half", torch::zeros({3})}, {"transposed", torch::zeros({2, 3})}};
        QVERIFY(errorOf([&] { copyTensors(m_model.tensors, target); }).contains("[3, 2], where [2, 3]"));
        QCOMPARE(target.at("half").sum().item<float>(), 0.0F);
    }
};

QTEST_GUILESS_MAIN(ModelFileTest)
#include "model_file_test.moc"
