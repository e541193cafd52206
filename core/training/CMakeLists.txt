# The only part of core that sees LibTorch.
pitchlens_sources(sources .)
add_library(pitchlens_training STATIC ${sources})
target_link_libraries(pitchlens_training PUBLIC pitchlens_core PRIVATE LibTorch)
target_precompile_headers(pitchlens_training PRIVATE <torch/torch.h> <fmt/format.h> <nlohmann/json.hpp>)
