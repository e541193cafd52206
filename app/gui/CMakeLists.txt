# Everything but main() is a library, which tests link. What needs LibTorch comes from the module `models`.
pitchlens_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(pitchlens_workbench STATIC ${sources})
set_target_properties(pitchlens_workbench PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
target_include_directories(pitchlens_workbench PUBLIC .)
target_link_libraries(pitchlens_workbench PUBLIC pitchlens_widgets PRIVATE LibTorchRuntime Qt6::Multimedia
    Qt6::PrintSupport) # whose definition g++ needs to take the widgets' precompiled header
target_precompile_headers(pitchlens_workbench REUSE_FROM pitchlens_widgets)
add_dependencies(pitchlens_workbench models)

add_executable(pitchlens main.cpp)
target_link_libraries(pitchlens PRIVATE pitchlens_workbench)
add_dependencies(pitchlens pitchlens-cli pitchlens-figure)
