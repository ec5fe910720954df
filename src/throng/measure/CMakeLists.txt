throng_layer(measure
    USES throng::space)
