# Each NAME_benchmark.cpp is a program in build/benchmarks/. The target `benchmarks` builds them all.
add_custom_target(benchmarks)
file(GLOB files CONFIGURE_DEPENDS *_benchmark.cpp)
if(NOT PITCHLENS_GUI)
    list(FILTER files EXCLUDE REGEX "/window_")
endif()
foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    add_executable(${name} EXCLUDE_FROM_ALL "${file}")
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/benchmarks")
    target_link_libraries(${name} PRIVATE pitchlens_test_support)
    add_dependencies(benchmarks ${name})
endforeach()

# A benchmark that needs more than core links it here.
if(PITCHLENS_GUI)
    target_link_libraries(window_benchmark PRIVATE pitchlens_workbench pitchlens_installed_models)
    target_link_libraries(window_curves_benchmark PRIVATE pitchlens_workbench pitchlens_installed_models)
endif()
