throng_layer(bugs1991
    SOURCES
        battle.cpp bugs1991.cpp edits.cpp explain.cpp kernel.cpp observe.cpp pictures.cpp rules.cpp
        storage.cpp
    USES throng::model
    HIDES throng::measure)
throng_optimize(throng_bugs1991 2)
