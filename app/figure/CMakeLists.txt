add_executable(pitchlens-figure main.cpp)
target_link_libraries(pitchlens-figure PRIVATE pitchlens_widgets)
