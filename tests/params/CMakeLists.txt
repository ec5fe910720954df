throng_tests(params SOURCES battle_charts_test.cpp settings_test.cpp USES throng::simulation)
