# Above training, whose run folders it reads.
pitchlens_sources(sources .)
add_library(pitchlens_experiments STATIC ${sources})
target_link_libraries(pitchlens_experiments PUBLIC pitchlens_training PRIVATE yaml-cpp)
