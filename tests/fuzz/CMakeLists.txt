# libFuzzer programs for the readers that we wrote, built only on request: tests/fuzz/run builds and runs them.
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)

set(core "${PROJECT_SOURCE_DIR}/core")
set(models "${PROJECT_SOURCE_DIR}/models")
pitchlens_sources(formats "${core}/formats")
add_library(pitchlens_fuzzed STATIC EXCLUDE_FROM_ALL ${formats}
    "${core}/music/beats.cpp"
    "${core}/music/note.cpp"
    "${core}/music/pitch.cpp"
    "${core}/music/tuning.cpp"
    "${core}/project/corrections.cpp"
    "${core}/project/project.cpp"
    "${core}/project/project_reader.cpp"
    "${core}/support/csv.cpp"
    "${core}/support/text.cpp"
    "${core}/training/safetensors.cpp"
    "${models}/pickle.cpp"
    "${models}/basic_pitch/onnx_weights.cpp")
target_include_directories(pitchlens_fuzzed PUBLIC "${models}")
target_link_libraries(pitchlens_fuzzed PUBLIC pitchlens_core) # for all else, without sanitizers
pitchlens_link(pitchlens_fuzzed csv csv.h)
target_compile_definitions(pitchlens_fuzzed PRIVATE _GLIBCXX_ASSERTIONS)
target_compile_options(pitchlens_fuzzed PUBLIC -O1 -gline-tables-only -UNDEBUG -fsanitize=fuzzer-no-link ${sanitizers})
target_link_options(pitchlens_fuzzed PUBLIC -fsanitize=fuzzer ${sanitizers})

foreach(name midi table jams project safetensors onnx pickle)
    add_executable(${name}_fuzzer EXCLUDE_FROM_ALL ${name}_fuzzer.cpp)
    target_link_libraries(${name}_fuzzer PRIVATE pitchlens_fuzzed)
    set_target_properties(${name}_fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/fuzz")
endforeach()
