throng_layer(report USES throng::draw throng::experiment)
throng_optimize(throng_report 1)
# Some draw on a GraphSheet, whose headers name Cairo's types.
target_include_directories(throng_report SYSTEM PRIVATE ${PANGOCAIRO_INCLUDE_DIRS})
