/* The navigation mesh: every floor and ladder on which one character can stay.
 *
 * A surface is a whole floor or ladder, as the reply lists it. Springs, passages and exits act on a
 * body that walks into them, so they divide a floor into sections. A body can walk freely within a
 * section, which makes sections the places that the search moves between.
 *
 * One mesh serves every state of the doors. It is made with all doors open, but a door divides a
 * floor or a ladder at its middle, and the top of each door is a surface of its own. */
#ifndef ARC_REACH_NAVMESH_H
#define ARC_REACH_NAVMESH_H

#include "reach/search.h"

/* A straight piece of a floor, or a whole ladder. */
struct arc_floor_segment {
    struct arc_aabb box;
    uint32_t section;
    bool rises;        /* It is higher at its right end. */
    bool is_continued; /* The next segment goes on along the same line. */
};

struct arc_section {
    struct arc_aabb box;
    struct arc_range segments; /* from left to right */
    uint32_t surface;
    bool is_ladder;
    bool is_in_trigger;
    bool has_left_wall, has_right_wall;
    uint32_t door; /* If it is the top of a door, and so is gone once that opens; else ARC_NONE. */
    /* On a floor, the x between which it is worth walking. They are infinite unless the floor goes
     * on far beyond everything else, as one does that stands for endless ground. */
    double walk_left, walk_right;
    double climb_x; /* On a ladder, this is the line along which the body can climb. */
};

struct arc_surface {
    struct arc_range segments;
    bool is_ladder;
};

struct arc_navmesh {
    ARC_LIST_OF(struct arc_floor_segment) segments;
    ARC_LIST_OF(struct arc_section) sections;
    ARC_LIST_OF(struct arc_surface) surfaces;
    struct arc_aabb_tree tree; /* Each item's `solid` is the index of a segment. */
    double lowest;             /* There is nothing to reach under this height. */
    /* In a level without bounds, the bottom of its lowest solid, and else -infinity. */
    double underside;
};

/* Finds the surfaces of the search's playfield, for a player who starts at `start_x`. `mesh` must
 * be zeroed. Returns false if the search has failed. */
bool arc_navmesh_build(struct arc_navmesh *mesh, struct arc_search *search, double start_x);

void arc_navmesh_free(struct arc_navmesh *mesh);

/* Returns the floor section that has this point, or the ladder section, or ARC_NONE. */
uint32_t arc_navmesh_section_at(const struct arc_navmesh *mesh, struct arc_search *search,
                                struct arc_vec2 feet, bool wants_ladder);

static inline bool arc_player_stands(const struct arc_player *player) {
    return player->contacts.on_floor && player->motor.velocity.y <= 0 &&
           !arc_motor_is_dashing(&player->motor);
}

/* Returns the section that the player stands on or holds, or ARC_NONE. */
static inline uint32_t arc_navmesh_section_of(const struct arc_navmesh *mesh,
                                              struct arc_search *search,
                                              const struct arc_player *player) {
    bool stands = arc_player_stands(player);
    return stands || player->motor.is_climbing
               ? arc_navmesh_section_at(mesh, search, player->feet, !stands)
               : ARC_NONE;
}

/* Returns the next index of a search in the mesh's tree, or ARC_NONE. */
static inline uint32_t arc_navmesh_next(struct arc_search *search,
                                        struct arc_aabb_tree_search *found) {
    const struct arc_aabb_item *item = arc_aabb_tree_next(found);
    bool goes_on = arc_search_spend(search, 2 + found->tests);
    found->tests = 0;
    return item && goes_on ? item->solid : ARC_NONE;
}

static inline struct arc_vec2 arc_floor_left(const struct arc_floor_segment *floor) {
    return (struct arc_vec2){floor->box.min.x, floor->rises ? floor->box.min.y : floor->box.max.y};
}

static inline struct arc_vec2 arc_floor_right(const struct arc_floor_segment *floor) {
    return (struct arc_vec2){floor->box.max.x, floor->rises ? floor->box.max.y : floor->box.min.y};
}

/* Returns how far the floor rises for each unit to the right. */
static inline double arc_floor_gradient(const struct arc_floor_segment *floor) {
    struct arc_vec2 along = arc_sub(arc_floor_right(floor), arc_floor_left(floor));
    return along.y == 0 ? 0 : along.y / along.x;
}

static inline double arc_floor_y(const struct arc_floor_segment *floor, double x) {
    return arc_floor_left(floor).y + arc_floor_gradient(floor) * (x - floor->box.min.x);
}

/* Returns -1 or 1 if a body would slide off that end of the section even with the stick let go,
 * and 0 if it can stop. */
static inline int arc_section_overshoot(const struct arc_section *section,
                                        const struct arc_search *search, double x, double vx) {
    double stop = x + arc_search_braking_distance(search, vx);
    double margin = 4 * search->field->skin;
    if (vx < 0 && !section->has_left_wall && stop < section->box.min.x + margin)
        return -(stop != x);
    return vx > 0 && !section->has_right_wall && stop > section->box.max.x - margin && stop != x;
}

/* Returns the box with `padding` more on every side. */
static inline struct arc_aabb arc_aabb_inflate(struct arc_aabb box, double padding) {
    return arc_padded_aabb(box.min, box.max, padding);
}

#endif
