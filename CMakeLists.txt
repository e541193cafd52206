cmake_minimum_required(VERSION 3.22)
project(Pitchlens VERSION 0.1.0 LANGUAGES C CXX)

option(PITCHLENS_GUI "Build the window (Qt 6)" ON)
option(PITCHLENS_TESTS "Build the tests and benchmarks (Qt Test)" ON)
option(PITCHLENS_FFMPEG "Read M4A and the sound of videos (FFmpeg)" ON)
option(PITCHLENS_FLUIDSYNTH "Render SoundFonts (FluidSynth)" ON)
option(PITCHLENS_RUBBERBAND "Slow sound down at its own pitch (Rubber Band)" ON)
option(PITCHLENS_MPI "Train in several processes (MPI)" ON)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/packaging/cmake")
include(Toolchain)
include(LibTorch)

add_subdirectory(core)
add_subdirectory(models)
add_subdirectory(app/cli)

if(PITCHLENS_GUI)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Multimedia PrintSupport Svg)
    find_package(QCustomPlotQt6 REQUIRED)
    add_subdirectory(widgets)
    add_subdirectory(app/figure)
    add_subdirectory(app/models_module)
    add_subdirectory(app/gui)
endif()

if(PITCHLENS_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

include(Package)
