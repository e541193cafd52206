# LibTorch takes longer to load than the rest of the window, which therefore opens without it.
add_library(models MODULE models_module.cpp)
target_include_directories(models PRIVATE ../gui)
target_link_libraries(models PRIVATE pitchlens_maps pitchlens_models)
