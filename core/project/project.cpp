#include "project/project.h"

#include "music/tuning.h"

namespace pitchlens {

double Project::tuning() const {
    const std::optional<double>& chosen = corrections.marks.tuning;
    return chosen ? *chosen : estimateTuning(foundNotes->empty() ? corrections.notes : *foundNotes);
}

Markup Project::markup() const {
    Markup markup = static_cast<const Markup&>(corrections.marks);
    markup.tuning = tuning();
    return markup;
}

} // namespace pitchlens
