throng_layer(tracks USES throng::formats throng::measure)
throng_optimize(throng_tracks 2)
