throng_layer(simulation USES throng::params)
throng_optimize(throng_simulation 1)
