find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(yaml-cpp REQUIRED)

pitchlens_sources(sources support system audio dsp music formats datasets synthesis metrics inference evaluation
    measuring playback project runs experiments embedding)
if(WIN32)
    set(other_system posix)
else()
    set(other_system windows)
endif()
list(FILTER sources EXCLUDE REGEX "/core/(audio/ffmpeg|system/${other_system})/")
# Shared, so that the window and its module of models have one FFTW planner lock and one count of threads.
add_library(pitchlens_core SHARED ${sources})
set_target_properties(pitchlens_core PROPERTIES WINDOWS_EXPORT_ALL_SYMBOLS ON)
target_include_directories(pitchlens_core PUBLIC .)
target_link_libraries(pitchlens_core
    PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
    PRIVATE yaml-cpp ${CMAKE_DL_LIBS})
pitchlens_link(pitchlens_core csv csv.h)
pitchlens_link(pitchlens_core ebur128 ebur128.h)
pitchlens_link(pitchlens_core fftw3f fftw3.h)
pitchlens_link(pitchlens_core mpg123 mpg123.h)
pitchlens_link(pitchlens_core sndfile sndfile.h)
pitchlens_link(pitchlens_core soxr soxr.h)
set_property(SOURCE support/locations.cpp PROPERTY COMPILE_DEFINITIONS
    PITCHLENS_VERSION="${PROJECT_VERSION}")

# Both programs find their resources at ../share/pitchlens, in the build tree as when installed.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/resources" "${PROJECT_BINARY_DIR}/share/pitchlens" SYMBOLIC)

if(PITCHLENS_FFMPEG)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(FFmpeg REQUIRED IMPORTED_TARGET libavformat libavcodec libavutil libswresample)
    # A module, which is loaded only for a file that needs it.
    pitchlens_sources(sources audio/ffmpeg)
    add_library(ffmpeg-decoder MODULE ${sources})
    target_include_directories(ffmpeg-decoder PRIVATE .)
    target_link_libraries(ffmpeg-decoder PRIVATE PkgConfig::FFmpeg)
    add_dependencies(pitchlens_core ffmpeg-decoder)
    target_compile_definitions(pitchlens_core PUBLIC PITCHLENS_FFMPEG)
endif()

if(PITCHLENS_FLUIDSYNTH)
    pitchlens_link(pitchlens_core fluidsynth fluidsynth.h)
    target_compile_definitions(pitchlens_core PUBLIC PITCHLENS_FLUIDSYNTH)
endif()

if(PITCHLENS_RUBBERBAND)
    pitchlens_link(pitchlens_core rubberband rubberband/RubberBandStretcher.h)
    set_property(SOURCE playback/stretcher.cpp PROPERTY COMPILE_DEFINITIONS PITCHLENS_RUBBERBAND)
endif()

add_subdirectory(training)
add_subdirectory(maps)
