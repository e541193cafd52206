#include "fuzzing.h"

#include "formats/jams.h"

using namespace pitchlens;
using namespace pitchlens::fuzz;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::filesystem::path file = fileOf(data, size);
    allowingRefusal([&] { check(readJamsNotes(file)); });
    return allowingRefusal([&] { check(readJamsF0(file)); });
}
