#include "fuzzing.h"

#include "formats/midi.h"

using namespace pitchlens;
using namespace pitchlens::fuzz;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    return allowingRefusal([&] {
        check(pitchedNotes(parseMidi(bytesOf(data, size), Pedal::Ignored)));
        const Notes notes = pitchedNotes(parseMidi(bytesOf(data, size), Pedal::Applied));
        check(notes);
        check(pitchedNotes(parseMidi(encodeMidi(notes))));
    });
}
