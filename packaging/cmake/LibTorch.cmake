# The imported target LibTorch, from a conda prefix, PyTorch's wheel or its zip.
# find_package(Torch) is avoided: it wants protobuf and adds wrong run paths.

set(PITCHLENS_LIBTORCH "$ENV{PITCHLENS_LIBTORCH}" CACHE PATH "The folder with LibTorch's include/ and lib/")
if(NOT PITCHLENS_LIBTORCH)
    # The one that packaging/setup/libtorch fetched.
    set(cache "$ENV{XDG_CACHE_HOME}")
    if(NOT cache)
        set(cache "$ENV{HOME}/.cache")
    endif()
    if(EXISTS "${cache}/pitchlens-setup/libtorch")
        file(REAL_PATH "${cache}/pitchlens-setup/libtorch" fetched)
        set_property(CACHE PITCHLENS_LIBTORCH PROPERTY VALUE "${fetched}")
    endif()
endif()
if(NOT EXISTS "${PITCHLENS_LIBTORCH}/include/torch/csrc/api/include/torch/torch.h")
    message(FATAL_ERROR "No LibTorch in '${PITCHLENS_LIBTORCH}'. Set PITCHLENS_LIBTORCH to the folder "
                        "that holds its include/ and lib/, or let packaging/setup/libtorch fetch it.")
endif()

# Only LibTorch's own folders are exposed: its copy of fmt must not shadow the system's.
set(torch_include "${PROJECT_BINARY_DIR}/libtorch-include")
file(MAKE_DIRECTORY "${torch_include}")
foreach(folder ATen c10 caffe2 torch)
    file(CREATE_LINK "${PITCHLENS_LIBTORCH}/include/${folder}" "${torch_include}/${folder}" SYMBOLIC)
endforeach()

add_library(LibTorch INTERFACE IMPORTED)
target_include_directories(LibTorch INTERFACE "${torch_include}" "${torch_include}/torch/csrc/api/include")

function(link_where_present target)
    foreach(name IN LISTS ARGN)
        set(library "${PITCHLENS_LIBTORCH}/lib/${name}")
        if(EXISTS "${library}")
            list(APPEND LIBTORCH_LIBRARIES "${library}")
            target_link_libraries(${target} INTERFACE -Wl,--no-as-needed "${library}")
        endif()
    endforeach()
    set(LIBTORCH_LIBRARIES ${LIBTORCH_LIBRARIES} PARENT_SCOPE)
endfunction()

# What a program must start with, even if it loads LibTorch later: libomp before any libgomp gives one thread
# pool, and a conda LibTorch needs its own libstdc++.
add_library(LibTorchRuntime INTERFACE IMPORTED)
link_where_present(LibTorchRuntime libomp.so libstdc++.so.6)

# torch_cuda registers its kernels only if it is loaded.
link_where_present(LibTorch libomp.so libstdc++.so.6 libtorch_cuda.so libc10_cuda.so libtorch_cpu.so libc10.so)
