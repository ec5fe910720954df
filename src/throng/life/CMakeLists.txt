throng_layer(life
    SOURCES edits.cpp eight_neighbors.cpp gaussian.cpp golly_rule.cpp life.cpp rules.cpp start.cpp
    USES throng::model
    HIDES throng::fields)
