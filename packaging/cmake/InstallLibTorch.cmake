# Runs during installation. Copies the libraries in `linked`, and those that they load from the download in
# `libtorch`, into one folder, with their licences. Each looks for the others beside itself.

set(download "${libtorch}")
if(NOT EXISTS "${libtorch}/conda-meta" AND EXISTS "${libtorch}/version.py")
    cmake_path(GET libtorch PARENT_PATH download) # a wheel has NVIDIA's libraries beside it
endif()

if(linked MATCHES libtorch_cuda) # these are opened by name while it runs
    foreach(name cudnn nvrtc nvJitLink caffe2_nvrtc torch_cuda_linalg)
        file(GLOB found "${libtorch}/lib/lib${name}*.so*" "${download}/nvidia/*/lib/lib${name}*.so*")
        list(FILTER found EXCLUDE REGEX "\\.alt\\.so")
        list(APPEND linked ${found})
    endforeach()
endif()

file(GET_RUNTIME_DEPENDENCIES LIBRARIES ${linked}
    RESOLVED_DEPENDENCIES_VAR needed
    UNRESOLVED_DEPENDENCIES_VAR from_the_driver
    CONFLICTING_DEPENDENCIES_PREFIX twice)
foreach(name IN LISTS twice_FILENAMES)
    list(APPEND needed ${twice_${name}})
endforeach()
foreach(library IN LISTS linked needed)
    cmake_path(IS_PREFIX download "${library}" NORMALIZE is_ours)
    if(is_ours)
        file(INSTALL "${library}" DESTINATION "${CMAKE_INSTALL_PREFIX}/lib/pitchlens" FOLLOW_SYMLINK_CHAIN)
    endif()
endforeach()

set(licences "${CMAKE_INSTALL_PREFIX}/share/doc/pitchlens/licences")
file(GLOB records "${download}/conda-meta/*.json" "${download}/torch-*.dist-info" "${download}/nvidia*.dist-info")
foreach(record IN LISTS records)
    cmake_path(GET record STEM LAST_ONLY package)
    if(NOT IS_DIRECTORY "${record}")
        file(READ "${record}" json)
        string(JSON record GET "${json}" extracted_package_dir)
        string(APPEND record /info)
    endif()
    file(GLOB texts "${record}/licenses/*" "${record}/LICENSE*" "${record}/License*" "${record}/NOTICE*")
    if(texts)
        file(INSTALL ${texts} DESTINATION "${licences}/${package}")
    endif()
endforeach()
if(NOT EXISTS "$ENV{DESTDIR}${licences}")
    message(WARNING "No licence of LibTorch was found. Add them before you pass this installation on.")
endif()
