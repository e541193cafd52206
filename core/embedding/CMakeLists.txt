# LibTorch does its linear algebra, and shows in none of its headers.
pitchlens_sources(sources .)
add_library(pitchlens_embedding STATIC ${sources})
target_link_libraries(pitchlens_embedding PUBLIC pitchlens_core PRIVATE LibTorch)
target_precompile_headers(pitchlens_embedding REUSE_FROM pitchlens_training)
