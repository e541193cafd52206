#include "convolution.h"

#include <QTest>

using namespace pitchlens;

class ConvolutionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void gradientsEqualLibTorchs() {
        struct Case {
            std::vector<std::int64_t> weight;
            ConvolutionSteps steps;
            bool biased = true;
        };
        torch::manual_seed(0);
        for (const auto& [shape, steps, biased] :
             {Case{{8, 16, 3, 3}, {{1, 1}, {2, 1}, {2, 1}}}, Case{{24, 8, 4, 1}, {{2, 1}, {1, 0}}},
              Case{{8, 8, 1, 3}, {{1, 1}, {0, 30}, {1, 30}}, false}, Case{{16, 8, 2, 5}, {}},
              Case{{3, 8, 1, 1}, {}}, Case{{48, 56, 3, 2}, {{2, 1}, {1, 3}, {2, 3}}},
              Case{{48, 48, 1, 1}, {{1, 1}, {0, 100}}}, Case{{64, 48, 1, 1}, {}}}) {
            const torch::Tensor input = torch::randn({2, shape[1], 10, 21}).requires_grad_();
            const torch::Tensor weight = torch::randn(shape).requires_grad_();
            const torch::Tensor bias = biased ? torch::randn({shape[0]}).requires_grad_() : torch::Tensor();
            std::vector leaves{input, weight, bias};
            leaves.resize(biased ? 3 : 2);

            const torch::Tensor theirs =
                torch::conv2d(input, weight, bias, steps.stride, steps.padding, steps.dilation);
            const torch::Tensor slope = torch::randn_like(theirs);
            const auto expected = torch::autograd::grad({theirs}, leaves, {slope});
            const auto found = torch::autograd::grad({convolve(input, weight, bias, steps)}, leaves, {slope});
            for (std::size_t leaf = 0; leaf < leaves.size(); ++leaf)
                QVERIFY(found[leaf].allclose(expected[leaf], 1e-4, 1e-4));
        }
    }
};

QTEST_GUILESS_MAIN(ConvolutionTest)
#include "convolution_test.moc"
