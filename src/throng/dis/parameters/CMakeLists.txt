# Every scenario may hold these, so they come before the layer that reads scenarios.
throng_layer(dis_parameters USES throng::simulation)
