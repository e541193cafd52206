# The presets' toolchain: clang and mold where they are installed, as they build much sooner than g++ and ld.
# CC, CXX and the usual CMake variables still choose others.

if(NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
    find_program(PITCHLENS_CLANG clang++-22)
    if(PITCHLENS_CLANG)
        set(CMAKE_C_COMPILER clang-22)
        set(CMAKE_CXX_COMPILER clang++-22)
    endif()
endif()

find_program(PITCHLENS_MOLD mold)
if(PITCHLENS_MOLD)
    set(CMAKE_EXE_LINKER_FLAGS_INIT -fuse-ld=mold)
endif()
