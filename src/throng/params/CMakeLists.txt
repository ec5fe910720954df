throng_layer(params USES throng::script)
throng_optimize(throng_params 1)
