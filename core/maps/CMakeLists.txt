# LibTorch does its linear algebra, and shows in none of its headers.
pitchlens_sources(sources .)
add_library(pitchlens_maps STATIC ${sources})
target_link_libraries(pitchlens_maps PUBLIC pitchlens_core PRIVATE LibTorch)
target_precompile_headers(pitchlens_maps REUSE_FROM pitchlens_training)
