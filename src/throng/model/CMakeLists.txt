throng_layer(model SOURCES parameter.cpp settings.cpp value.cpp USES throng::core)
