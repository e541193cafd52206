#include "fuzzing.h"

#include "pickle.h"

using namespace pitchlens;
using namespace pitchlens::fuzz;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    return allowingRefusal([&] {
        const Pickle pickle(bytesOf(data, size));
        const Pickle::Value* weights = pickle.root().find("state_dict");
        for (const auto& [key, value] : (weights ? *weights : pickle.root()).entries)
            assert(key->text.size() < size && (*value)[0].count() >= 0);
    });
}
