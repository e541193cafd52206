pitchlens_sources(sources .)
add_library(pitchlens_training STATIC ${sources})
target_link_libraries(pitchlens_training PUBLIC pitchlens_core PRIVATE LibTorch)
target_precompile_headers(pitchlens_training PRIVATE <torch/torch.h> <fmt/format.h> <nlohmann/json.hpp>)

if(PITCHLENS_MPI)
    find_package(MPI REQUIRED COMPONENTS C)
    # Only this file sees MPI, and only its C interface.
    target_link_libraries(pitchlens_training INTERFACE $<LINK_ONLY:MPI::MPI_C>)
    list(TRANSFORM MPI_C_INCLUDE_DIRS PREPEND "-isystem" OUTPUT_VARIABLE mpi_includes)
    set_source_files_properties(process_group.cpp PROPERTIES
        COMPILE_DEFINITIONS "PITCHLENS_MPI;OMPI_SKIP_MPICXX;MPICH_SKIP_MPICXX"
        COMPILE_OPTIONS "${mpi_includes}"
        SKIP_PRECOMPILE_HEADERS ON)
endif()
