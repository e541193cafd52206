find_package(CLI11 REQUIRED)

pitchlens_sources(sources .)
add_executable(pitchlens-cli ${sources})
target_link_libraries(pitchlens-cli PRIVATE pitchlens_maps pitchlens_models CLI11::CLI11)
target_precompile_headers(pitchlens-cli PRIVATE <CLI/CLI.hpp> <fmt/format.h> <nlohmann/json.hpp>)
