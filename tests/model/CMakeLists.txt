throng_tests(model SOURCES settings_test.cpp USES throng::model)
