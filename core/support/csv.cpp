#include "support/csv.h"

#include "support/text.h"

#include <iomanip>
#include <sstream>

namespace pitchlens {

std::string csvText(std::string_view text) {
    std::string cell = printable(text);
    if (trimmed(cell).find_first_of("=+-@") == 0)
        cell.insert(0, "'");
    if (cell.find_first_of(",;\"") == std::string::npos)
        return cell;
    std::ostringstream quoted;
    quoted << std::quoted(cell, '"', '"');
    return quoted.str();
}

} // namespace pitchlens
