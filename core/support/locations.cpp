#include "support/locations.h"

#include "support/error.h"
#include "system/system.h"

#include <cstdlib>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

fs::path userFolder(const char* variable, const char* underHome) {
    if (const char* chosen = std::getenv(variable); chosen && *chosen)
        return fs::path(chosen) / "pitchlens";
    for (const char* name : {"HOME", "USERPROFILE"}) // Windows has the second
        if (const char* home = std::getenv(name); home && *home)
            return fs::path(home) / underHome / "pitchlens";
    throw Error(std::string("neither HOME nor ") + variable + " is set");
}

} // namespace

std::string_view productVersion() {
    return PITCHLENS_VERSION;
}

fs::path programFolder() {
    return programFile().parent_path();
}

fs::path programBeside(std::string_view name) {
    return (programFolder() / name).concat(programFile().extension().native());
}

fs::path moduleFile(std::string_view name) {
    return (programFolder().parent_path() / "lib" / "pitchlens" / name).concat(".so");
}

fs::path resourceFolder() {
    return programFolder().parent_path() / "share" / "pitchlens";
}

fs::path userDataFolder() {
    return userFolder("XDG_DATA_HOME", ".local/share");
}

fs::path userCacheFolder() {
    return userFolder("XDG_CACHE_HOME", ".cache");
}

} // namespace pitchlens
