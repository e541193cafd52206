pitchlens_sources(sources .)
add_library(pitchlens_widgets STATIC ${sources})
set_target_properties(pitchlens_widgets PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
target_include_directories(pitchlens_widgets PUBLIC .)
target_link_libraries(pitchlens_widgets PUBLIC pitchlens_core Qt6::Widgets Qt6::Svg PRIVATE QCustomPlotQt6::QCustomPlotQt6)
target_precompile_headers(pitchlens_widgets PRIVATE
    <QAction> <QApplication> <QBoxLayout> <QLabel> <QMenu> <QMouseEvent> <QPainter> <QPushButton> <QTimer>
    <QToolButton> <filesystem> <stop_token>)

set(resources "${PROJECT_SOURCE_DIR}/resources")
file(GLOB icons CONFIGURE_DEPENDS "${resources}/icons/*.svg")
qt_add_resources(pitchlens_widgets look BASE "${resources}" PREFIX / FILES ${icons} "${resources}/theme.qss")
