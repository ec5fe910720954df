pkg_check_modules(PANGOCAIRO REQUIRED IMPORTED_TARGET pangocairo)
find_package(PNG REQUIRED)
throng_layer(draw
    SOURCES
        backdrop.cpp
        bar_chart.cpp
        canvas.cpp
        caption.cpp
        cast.cpp
        cells.cpp
        chart.cpp
        chart_marks.cpp
        color_scale.cpp
        contours.cpp
        density.cpp
        diagram.cpp
        ffmpeg.cpp
        flat_scene.cpp
        graph.cpp
        graph_sheet.cpp
        heading.cpp
        heat_map.cpp
        label.cpp
        legend.cpp
        markup.cpp
        movie.cpp
        obstacles.cpp
        page.cpp
        picture.cpp
        relief.cpp
        resample.cpp
        solid_scene.cpp
        sprite.cpp
        steady_chart.cpp
        svg.cpp
        ticks.cpp
        tint.cpp
        trails.cpp
        view.cpp
        wakes.cpp
    USES throng::model throng::io throng::stats
    HIDES PkgConfig::PANGOCAIRO PNG::PNG)
throng_optimize(throng_draw 2)
