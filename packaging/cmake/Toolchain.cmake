# Language level, warnings and build speed-ups for every target.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/pitchlens")
set(CMAKE_SHARED_MODULE_PREFIX "")
set(CMAKE_SHARED_MODULE_SUFFIX .so)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Designated initialisers leave fields at their defaults on purpose. Without errno, sqrt vectorises.
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers -fno-math-errno)
# Or g++ would not inline within a shared library.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
# libstdc++ 12 calls its own deprecated functions, and clang reports that at each std::stable_sort.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-U__DEPRECATED>)

find_package(Threads REQUIRED)

# Links TARGET to the library NAME, which has HEADER. A compute node may have no pkg-config.
function(pitchlens_link target name header)
    string(TOUPPER ${name} prefix)
    find_library(${prefix}_LIBRARY ${name} REQUIRED)
    find_path(${prefix}_INCLUDE_DIR ${header} REQUIRED)
    target_link_libraries(${target} PRIVATE "${${prefix}_LIBRARY}")
    target_include_directories(${target} SYSTEM PRIVATE "${${prefix}_INCLUDE_DIR}")
endfunction()

# The sources and headers under the given folders, so that a new model or command is only a new file.
function(pitchlens_sources result)
    list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE sources)
    list(TRANSFORM ARGN APPEND "/*.h" OUTPUT_VARIABLE headers)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${sources} ${headers})
    set(${result} ${found} PARENT_SCOPE)
endfunction()
