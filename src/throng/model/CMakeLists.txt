throng_layer(model SOURCES color.cpp parameter.cpp settings.cpp value.cpp USES throng::core)
