# What touches no socket, file or clock is a library of its own, which the fuzzer links.
throng_layer(dis_gateway USES throng::space)
throng_optimize(throng_dis_gateway 2)
