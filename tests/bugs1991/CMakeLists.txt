throng_tests(bugs1991
    SOURCES explain_test.cpp listing_test.cpp plain_bugs.cpp simulation_test.cpp
    USES throng::scenario)
