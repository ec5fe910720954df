throng_tests(model SOURCES battle_charts_test.cpp settings_test.cpp USES throng::model)
