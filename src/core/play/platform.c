#include "core/play/platform.h"

static struct arc_aabb moved(struct arc_aabb box, struct arc_vec2 offset) {
    return (struct arc_aabb){arc_add(box.min, offset), arc_add(box.max, offset)};
}

void arc_platform_measure(struct arc_platform *platform) {
    struct arc_waypoint *waypoints = platform->waypoints;
    double length = waypoints[0].distance = 0;
    platform->track = moved(platform->box, waypoints[0].offset);
    for (size_t i = 1; i < platform->waypoint_count; i++) {
        length += arc_length(arc_sub(waypoints[i].offset, waypoints[i - 1].offset));
        waypoints[i].distance = length;
        platform->track =
            arc_aabb_union(platform->track, moved(platform->box, waypoints[i].offset));
    }
    platform->cycle = platform->loops ? length : 2 * length;
}

struct arc_aabb arc_platform_box_at(const struct arc_platform *platform, double time) {
    const struct arc_waypoint *from = platform->waypoints;
    const struct arc_waypoint *to = from + platform->waypoint_count - 1;
    double distance = arc_platform_travel(platform, time);
    distance = distance > to->distance ? platform->cycle - distance : distance;
    while (to - from > 1) {
        const struct arc_waypoint *middle = from + (to - from) / 2;
        *(middle->distance <= distance ? &from : &to) = middle;
    }
    double length = to->distance - from->distance;
    double fraction = length > 0 ? (distance - from->distance) / length : 0;
    return moved(platform->box,
                 arc_add(from->offset, arc_scale(arc_sub(to->offset, from->offset), fraction)));
}
