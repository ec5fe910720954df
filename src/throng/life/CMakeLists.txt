throng_layer(life
    USES throng::simulation
    HIDES throng::fields)
