throng_tests(bugs1991
    SOURCES listing_test.cpp plain_bugs.cpp simulation_test.cpp
    USES throng::catalog)
