#include "fuzzing.h"

#include "project/project_file.h"

using namespace pitchlens;
using namespace pitchlens::fuzz;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    return allowingRefusal([&] {
        const Project project = readProject(fileOf(data, size));
        check(project.notes());
        check(project.curve());
        assert(std::isfinite(project.tuning()));
    });
}
