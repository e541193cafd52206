# Everything but main() is a library, which tests link. It includes none of LibTorch's headers.
pitchlens_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/(main|installed_models)\\.cpp$")
add_library(pitchlens_workbench STATIC ${sources})
set_target_properties(pitchlens_workbench PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
target_include_directories(pitchlens_workbench PUBLIC .)
target_link_libraries(pitchlens_workbench PUBLIC pitchlens_widgets pitchlens_embedding pitchlens_experiments pitchlens_models
    PRIVATE Qt6::Multimedia)
target_precompile_headers(pitchlens_workbench REUSE_FROM pitchlens_widgets)

add_library(pitchlens_installed_models STATIC installed_models.cpp)
target_link_libraries(pitchlens_installed_models PRIVATE pitchlens_models)

add_executable(pitchlens main.cpp)
target_link_libraries(pitchlens PRIVATE pitchlens_workbench pitchlens_installed_models)
add_dependencies(pitchlens pitchlens-cli pitchlens-figure)
