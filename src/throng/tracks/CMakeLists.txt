find_package(date REQUIRED)
throng_layer(tracks USES throng::formats throng::measure HIDES date::date)
throng_optimize(throng_tracks 2)
