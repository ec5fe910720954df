throng_layer(bugs1991
    USES throng::simulation
    HIDES throng::measure)
throng_optimize(throng_bugs1991 2)
