#include "fuzzing.h"

#include "formats/label_tables.h"

using namespace pitchlens;
using namespace pitchlens::fuzz;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::filesystem::path file = fileOf(data, size);
    allowingRefusal([&] { check(readNoteTable(file, {Column::Onset, Column::Hz, Column::Duration})); });
    allowingRefusal([&] { check(readF0Table(file)); });
    return allowingRefusal(
        [&] { std::visit([](const auto& labels) { check(labels); }, readLabelTable(file)); });
}
