#include "maps/linear_algebra.h"

#include "support/parallel.h"
#include "training/inference_scope.h"

#include <ATen/CPUGeneratorImpl.h>
#include <torch/torch.h>

namespace pitchlens {
namespace {

constexpr std::int64_t spareComponents = 14; // they speed up the convergence of the others
constexpr int subspaceIterations = 5;
constexpr std::int64_t rowsPerBlock = 2048;

// A tile of distances stays in the processor's cache.
constexpr std::int64_t queriesPerTile = 192;
constexpr std::int64_t othersPerTile = 512;

torch::Tensor viewOf(const Matrix& matrix) {
    return torch::from_blob(const_cast<float*>(matrix.values.data()), {matrix.rows(), matrix.width});
}

/// Calls `work` with the number and the rows of each block, a block to a thread.
void forBlocks(const torch::Tensor& rows, std::int64_t size, const Job& job,
               const std::function<void(std::size_t, const torch::Tensor&)>& work) {
    const std::vector<torch::Tensor> blocks = rows.split(size);
    torch::set_num_threads(1);
    parallelSteps(blocks.size(), job, [&](std::size_t index, const Job&) {
        const InferenceScope inference;
        work(index, blocks[index]);
    });
}

/// The nearest so far of one point, and the distance that another must beat.
struct Shortlist {
    std::vector<Neighbour> found;
    float limit = INFINITY;

    void trim(std::size_t count) {
        if (found.size() <= count)
            return;
        std::ranges::nth_element(found, found.begin() + count - 1);
        found.resize(count);
        limit = found.back().squaredDistance;
    }

    void offer(std::span<const float> distances, std::int64_t first, std::size_t count, const auto& admits) {
        constexpr std::size_t group = 32; // most groups have nothing near, which a vectorised loop shows
        for (std::size_t begin = 0; begin < distances.size(); begin += group) {
            const std::size_t end = std::min(begin + group, distances.size());
            int nearer = end - begin < group;
            if (nearer == 0)
                for (std::size_t at = 0; at < group; ++at)
                    nearer |= distances[begin + at] < limit;
            for (std::size_t at = begin; nearer != 0 && at < end; ++at)
                if (distances[at] < limit && admits(first + at))
                    found.push_back({distances[at], static_cast<std::int32_t>(first + at)});
            if (found.size() >= 2 * count)
                trim(count);
        }
    }
};

} // namespace

PrincipalComponents principalComponents(const Matrix& points, std::int64_t count, const Job& job) {
    const torch::Tensor all = viewOf(points);
    const torch::Tensor mean = all.mean(0);
    const std::int64_t rank = std::min({count + spareComponents, points.width, points.rows()});
    const auto blockCount = (points.rows() + rowsPerBlock - 1) / rowsPerBlock;

    torch::Tensor basis;
    torch::Tensor image = torch::randn({points.width, rank}, at::detail::createCPUGenerator(0));
    std::vector<double> variances(blockCount);
    for (int iteration = 0; iteration < subspaceIterations; ++iteration) {
        basis = std::get<0>(torch::linalg_qr(image));
        std::vector<torch::Tensor> parts(blockCount);
        forBlocks(all, rowsPerBlock, job.step(iteration, subspaceIterations + 1),
                  [&](std::size_t index, const torch::Tensor& rows) {
                      const torch::Tensor centred = rows - mean;
                      parts[index] = centred.t().mm(centred.mm(basis));
                      if (iteration == 0)
                          variances[index] = centred.square().sum().item<double>();
                  });
        image = torch::stack(parts).sum(0);
    }

    count = std::min(count, rank);
    const auto [sizes, turn] = torch::linalg_eigh(basis.t().mm(image).to(torch::kDouble));
    torch::Tensor axes = basis.mm(turn.flip(1).narrow(1, 0, count).to(torch::kFloat));
    axes = axes * axes.gather(0, axes.abs().argmax(0, true)).sign(); // so that every machine agrees on signs
    PrincipalComponents result{{count, std::vector<float>(points.rows() * count)}};
    const std::vector<torch::Tensor> scores = viewOf(result.scores).split(rowsPerBlock);
    forBlocks(
        all, rowsPerBlock, job.step(subspaceIterations, subspaceIterations + 1),
        [&](std::size_t index, const torch::Tensor& rows) { scores[index].copy_((rows - mean).mm(axes)); });
    const double variance = std::reduce(variances.begin(), variances.end());
    for (std::int64_t component = 1; component <= count; ++component)
        result.shares.push_back(variance > 0 ? sizes[-component].item<double>() / variance : 0);
    return result;
}

std::vector<std::vector<Neighbour>>
nearestNeighbours(const Matrix& points, std::size_t count, const Job& job,
                  const std::function<bool(std::size_t, std::size_t)>& counts) {
    // With two more columns on each side, one product gives |a|² - 2 a·b + |b|².
    const torch::Tensor all = viewOf(points);
    const torch::Tensor squares = all.square().sum(1, true), ones = torch::ones_like(squares);
    const std::vector<torch::Tensor> others = torch::cat({-2 * all, ones, squares}, 1).split(othersPerTile);
    std::vector<std::vector<Neighbour>> result(points.rows());
    forBlocks(torch::cat({all, squares, ones}, 1), queriesPerTile, job,
              [&](std::size_t block, const torch::Tensor& queries) {
                  const std::size_t firstQuery = block * queriesPerTile;
                  std::vector<Shortlist> lists(queries.size(0));
                  for (std::size_t turn = 0; turn < others.size(); ++turn) {
                      const std::size_t tile =
                          (firstQuery / othersPerTile + turn) % others.size(); // near rows are often near
                      const torch::Tensor distances = queries.mm(others[tile].t());
                      const std::size_t width = distances.size(1);
                      for (std::size_t row = 0; row < lists.size(); ++row) {
                          const auto admits = [&](std::size_t other) {
                              return other != firstQuery + row &&
                                     (!counts || counts(firstQuery + row, other));
                          };
                          lists[row].offer({distances.data_ptr<float>() + row * width, width},
                                           tile * othersPerTile, count, admits);
                      }
                  }
                  for (std::size_t row = 0; row < lists.size(); ++row) {
                      lists[row].trim(count);
                      result[firstQuery + row] = lists[row].found;
                  }
              });
    return result;
}

} // namespace pitchlens
