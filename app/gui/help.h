#pragma once

class QWidget;

namespace pitchlens {

/// Lists the gestures and keys that no menu shows.
void showGestures(QWidget* parent);

void showAbout(QWidget* parent);

} // namespace pitchlens
