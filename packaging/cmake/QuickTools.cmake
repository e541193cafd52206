# The presets' toolchain: clang and lld where they are installed, as they build much sooner than g++ and ld.
# CC, CXX and the usual CMake variables still choose others.

if(NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
    find_program(PITCHLENS_CLANG clang++-22)
    if(PITCHLENS_CLANG)
        set(CMAKE_C_COMPILER clang-22)
        set(CMAKE_CXX_COMPILER clang++-22)
        # Not mold: before version 2.4 it now and then links a program that cannot start.
        find_program(PITCHLENS_LLD ld.lld-22)
        if(PITCHLENS_LLD)
            set(CMAKE_EXE_LINKER_FLAGS_INIT -fuse-ld=lld-22)
        endif()
    endif()
endif()
