#pragma once

#include <random>
#include <vector>

#include "fields/route_probe.h"
#include "throng/fields/route/route.h"

namespace throng::test {

/// A route, and walkers who follow it.
class Course {
public:
    Course(const Scenery& scenery, const Point& goal, double cell = 0,
           const ExecutionOptions& execution = {1})
        : device_(resolved(execution)),
          obstacles_(device_, scenery),
          goal_(goal),
          route_(device_, obstacles_, goal, cell > 0 ? cell : Route::default_cell(scenery)) {}

    const World& world() const { return obstacles_.surfaces().world; }
    const Route& route() const { return route_; }

    struct Step {
        Point way;
        double pace;

        bool operator==(const Step&) const = default;
    };

    std::vector<Step> steps(const std::vector<Place>& places) {
        const auto count = static_cast<Word>(places.size());
        const auto column = [&] { return Column(device_, count); };
        std::array<Column, 5> columns{column(), column(), column(), column(), column()};
        auto& [x, y, way_x, way_y, pace] = columns;
        for (Word i = 0; i < count; ++i) {
            x[i] = places[i][0];
            y[i] = places[i][1];
        }
        probe_route(device_, {route_.view(),
                              obstacles_.surfaces(),
                              count,
                              {x.data(), y.data()},
                              {way_x.data(), way_y.data()},
                              pace.data()});
        std::vector<Step> result(count);
        for (Word i = 0; i < count; ++i)
            result[i] = {{float_of(way_x[i]), float_of(way_y[i]), 0}, float_of(pace[i])};
        return result;
    }

    Step step(const Point& point) { return steps({world().place(point)})[0]; }

    std::vector<Place> free_places(std::size_t count) const {
        std::mt19937 random(1991);
        const Word fold = world().wraps ? 0 : 1;
        std::vector<Place> places;
        while (places.size() < count) {
            const Place place{static_cast<Word>(random() >> fold),
                              static_cast<Word>(random() >> fold), 0};
            if (obstacles_.is_free(place)) places.push_back(place);
        }
        return places;
    }

    /// How long each takes to the goal, as a distance on the flat; infinite beyond `limit`.
    std::vector<double> walk(std::vector<Place> places, double speed, double limit) {
        std::vector<double> times(places.size(), INFINITY);
        std::vector<std::size_t> ids(places.size());
        for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = i;
        for (int step = 0; step * speed < limit && !places.empty(); ++step) {
            const std::vector<Step> next = steps(places);
            std::size_t kept = 0;
            for (std::size_t i = 0; i < next.size(); ++i) {
                const Point left = world().offset(places[i], world().place(goal_));
                if (length(left) <= speed * next[i].pace || length(left) <= speed / 2) {
                    times[ids[i]] = step * speed + length(left);
                } else if (next[i].way != Point{}) {
                    places[kept] = moved(places[i], move_of(next[i], speed));
                    ids[kept++] = ids[i];
                }
            }
            places.resize(kept);
        }
        return times;
    }

private:
    static Point move_of(const Step& step, double speed) {
        return times(step.way, speed * step.pace);
    }

    Place moved(const Place& from, const Point& move) const {
        return obstacles_.surfaces().exist ? slide(obstacles_.surfaces(), from, move)
                                           : world().place(plus(world().point(from), move));
    }

    Device device_;
    Obstacles obstacles_;
    Point goal_;
    Route route_;
};

}  // namespace throng::test
