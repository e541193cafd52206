find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

pitchlens_sources(sources support)
add_library(pitchlens_test_support STATIC ${sources})
target_include_directories(pitchlens_test_support PUBLIC support)
target_link_libraries(pitchlens_test_support PUBLIC pitchlens_core Qt6::Test rapidcheck)
# Qt's `slots` macro breaks LibTorch, so tests write Q_SLOTS.
target_compile_definitions(pitchlens_test_support PUBLIC QT_NO_KEYWORDS)
set_property(SOURCE support/fixtures.cpp PROPERTY COMPILE_DEFINITIONS
    PITCHLENS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(for_thread_sanitizer OBJECT EXCLUDE_FROM_ALL thread_sanitizer.cpp)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
    target_link_libraries(pitchlens_test_support INTERFACE $<TARGET_OBJECTS:for_thread_sanitizer> for_thread_sanitizer)
endif()

add_custom_target(plain_tests) # those that need only the core; CTest labels them `plain`

# Makes a test program of each NAME_test.cpp in FOLDERS. They share one precompiled header.
function(pitchlens_tests)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "FOLDERS;LINK;PRECOMPILE;NEEDS")
    list(TRANSFORM arg_FOLDERS APPEND "/*_test.cpp")
    file(GLOB files CONFIGURE_DEPENDS ${arg_FOLDERS})
    set(first "")
    foreach(file IN LISTS files)
        cmake_path(GET file STEM name)
        add_executable(${name} "${file}")
        set_target_properties(${name} PROPERTIES
            AUTOMOC ON
            AUTOGEN_ORIGIN_DEPENDS OFF
            RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
        target_link_libraries(${name} PRIVATE pitchlens_test_support ${arg_LINK})
        target_compile_options(${name} PRIVATE -O1)
        if(arg_NEEDS)
            add_dependencies(${name} ${arg_NEEDS})
        endif()
        if(first)
            target_precompile_headers(${name} REUSE_FROM ${first})
        else()
            set(first ${name})
            target_precompile_headers(${name} PRIVATE <QTest> <nlohmann/json.hpp> ${arg_PRECOMPILE})
        endif()
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES TIMEOUT 600
            ENVIRONMENT "QT_QPA_PLATFORM=offscreen;RC_PARAMS=seed=9;LC_ALL=C.UTF-8")
        if(NOT arg_LINK AND NOT arg_NEEDS)
            add_dependencies(plain_tests ${name})
            set_tests_properties(${name} PROPERTIES LABELS plain)
        endif()
    endforeach()
endfunction()

pitchlens_tests(FOLDERS core/support core/system core/audio core/dsp core/music core/formats core/datasets
                        core/synthesis core/metrics core/inference core/evaluation
                        core/measuring core/playback core/project)
pitchlens_tests(FOLDERS core/training core/embedding models LINK pitchlens_maps pitchlens_models LibTorch PRECOMPILE <torch/torch.h>)
if(PITCHLENS_MPI)
    set_property(SOURCE core/training/training_processes_test.cpp PROPERTY COMPILE_DEFINITIONS PITCHLENS_MPI)
    # Open MPI leaks in modules that it has unloaded by then, so no suppression can name them.
    set_property(TEST training_processes_test APPEND PROPERTY ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)
endif()
pitchlens_tests(FOLDERS app/cli NEEDS pitchlens-cli)
if(PITCHLENS_GUI)
    pitchlens_tests(FOLDERS widgets app/gui LINK pitchlens_workbench PRECOMPILE <QtWidgets>)
    add_dependencies(project_commands_test pitchlens-figure)
    add_dependencies(training_window_test pitchlens-cli)
    add_dependencies(whole_experiment_test pitchlens-cli)
    add_dependencies(filters_window_test pitchlens-cli)
endif()

add_subdirectory(benchmarks)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    add_subdirectory(fuzz)
endif()
