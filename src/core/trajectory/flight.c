/* Stores the collisions and bounces of a flight. */
#include "core/trajectory/flight.h"

#include "core/base/array.h"

bool arc_flight_record(struct arc_flight *flight, struct arc_collision collision) {
    struct arc_collision *collisions = arc_array_grow(
        flight->collisions, flight->collision_count, &flight->collision_capacity, sizeof collision);
    if (!collisions)
        return false;
    collisions[flight->collision_count++] = collision;
    flight->collisions = collisions;
    return true;
}

void arc_flight_free(struct arc_flight *flight) {
    arc_trajectory_free(&flight->trajectory);
    free(flight->collisions);
    *flight = (struct arc_flight){0};
}

const char *arc_outcome_name(enum arc_outcome outcome) {
    static const char *const names[] = {
        [ARC_NO_LEVEL] = "",       [ARC_LANDED] = "landed",   [ARC_FELL] = "fell",
        [ARC_CLEAR] = "clear",     [ARC_BLOCKED] = "blocked", [ARC_REST] = "rest",
        [ARC_TIMEOUT] = "timeout", [ARC_GRABBED] = "grabbed",
    };
    return names[outcome];
}

const char *arc_contact_kind_name(enum arc_contact_kind kind) {
    static const char *const names[] = {
        [ARC_FLOOR] = "floor", [ARC_CEILING] = "ceiling", [ARC_WALL] = "wall"};
    return names[kind];
}

bool arc_bounce_list_add(struct arc_bounce_list *rebounds, struct arc_bounce_point rebound) {
    struct arc_bounce_point *items =
        arc_array_grow(rebounds->items, rebounds->count, &rebounds->capacity, sizeof rebound);
    if (!items)
        return false;
    items[rebounds->count++] = rebound;
    rebounds->items = items;
    return true;
}

void arc_bounce_list_free(struct arc_bounce_list *rebounds) {
    free(rebounds->items);
    *rebounds = (struct arc_bounce_list){0};
}
