/* A level as one character plays it: its shapes, what its edges do, and its triggers.
 *
 * A playfield is built once and never changed, so any number of simulators may share it. All of it
 * is in the level's units with y growing upward, whichever way the level's own y grows. */
#ifndef ARC_CORE_PLAY_PLAYFIELD_H
#define ARC_CORE_PLAY_PLAYFIELD_H

#include "core/collision/scene.h"
#include "core/jump/character.h"
#include "core/play/platform.h"

/* The sides of a level's bounds. */
enum arc_edge { ARC_LEFT_EDGE, ARC_RIGHT_EDGE, ARC_TOP_EDGE, ARC_BOTTOM_EDGE, ARC_EDGE_COUNT };

/* What one of those sides does to a body. A death or an exit acts when the feet cross it. */
enum arc_edge_kind { ARC_WALL_EDGE, ARC_OPEN_EDGE, ARC_DEATH_EDGE, ARC_EXIT_EDGE };

enum arc_trigger_kind {
    ARC_GOAL_TRIGGER,
    ARC_EXIT_TRIGGER,
    ARC_SPRING_TRIGGER,
    ARC_PASSAGE_TRIGGER,
};

/* A box that acts on a body which touches it. */
struct arc_trigger {
    enum arc_trigger_kind kind;
    uint32_t index; /* the number by which events name it */
    struct arc_aabb box;
    /* A spring launches the body at `speed`. If that is NaN, it launches it to `height` above the
     * top of its box. */
    double speed, height;
    struct arc_vec2 destination; /* where a passage puts the feet */
    uint64_t door_key;           /* If a goal is a door's key, this is its bit, and otherwise 0. */
};

/* The keys that a player holds are the bits of one word. */
enum { ARC_MAX_DOOR_KEYS = 64 };

/* A box that is solid until the player holds `count` of its keys. */
struct arc_door {
    struct arc_aabb box;
    uint64_t door_keys;
    uint32_t count;
};

static inline bool arc_door_is_open(const struct arc_door *door, uint64_t door_keys) {
    return (uint32_t)__builtin_popcountll(door->door_keys & door_keys) >= door->count;
}

/* A box at the side of a room that stops the body, or else ends the run when the feet enter it. */
struct arc_border {
    struct arc_aabb box;
    bool is_deadly;
    /* Of a column above an open top: the way through the gate that it stands on, or the index + 1
     * of the door that it stands on and vanishes with. Both are 0 on a plain solid. */
    enum arc_pass_direction gate;
    uint32_t door;
};

/* Zero-initialise it, call arc_playfield_open, and fill in the edges, the triggers, the doors and
 * the platforms. Then call arc_playfield_index, and in the end arc_playfield_free. */
struct arc_playfield {
    const struct arc_world *world;
    struct arc_axes axes; /* These lead from the playfield's coordinates to the level's. */
    /* Shapes that overlap by less than this only touch, and shapes that are closer than this touch
     * too. It absorbs rounding, including that of the ten digits of a controller's constants. */
    double skin;
    /* The character's box. Each side is at least a few skins, so that even a point cannot slip
     * through the seam between two tiles. */
    struct arc_body body;
    struct arc_body real_body; /* the box as the character has it */
    /* The width that a ladder has if it is drawn as a line: that of the body, and at least an
     * eighth of the jump's height. */
    double line_ladder_width;

    bool has_bounds;
    struct arc_aabb bounds;
    enum arc_edge_kind edges[ARC_EDGE_COUNT]; /* all open if there are no bounds */
    /* In a level without bounds, a body under this height can never get back to anything, and has
     * fallen. Otherwise it is -infinity. */
    double bottom;

    bool has_slopes, has_polygon_hazards, has_polygon_ladders, has_springs;
    const struct arc_trigger *triggers; /* borrowed */
    size_t trigger_count;
    struct arc_aabb_tree trigger_tree;

    /* Fixtures are what a request adds to the level's own shapes: doors, moving platforms, and the
     * borders of rooms. The tree numbers them in that order. */
    const struct arc_door *doors;         /* borrowed */
    const struct arc_platform *platforms; /* borrowed */
    struct arc_border *borders;
    size_t door_count, platform_count, border_count;
    struct arc_aabb_tree fixture_tree;
    bool has_fixtures;
    bool has_sensors; /* There are hazards, triggers or fixtures. */
};

/* Starts a playfield with no triggers. A level with bounds gets the usual edges: walls at the
 * sides, death at the bottom and an open top. `up` is 1 if the level's y grows upward, and -1 if
 * not. */
void arc_playfield_open(struct arc_playfield *field, const struct arc_world *world, double up,
                        const struct arc_character *character);

/* Indexes the triggers and the fixtures, once they are all there. Returns false if memory runs out.
 */
bool arc_playfield_index(struct arc_playfield *field, const struct arc_character *character,
                         struct arc_problem *problem);

void arc_playfield_free(struct arc_playfield *field);

/* Returns a scene in which to search the playfield's solids. Its work is taken from `budget`. */
static inline struct arc_scene arc_playfield_scene(const struct arc_playfield *field,
                                                   struct arc_budget *budget) {
    return (struct arc_scene){field->world, field->body, field->axes, .budget = budget};
}

/* Returns whether the feet have crossed one side of the bounds. */
static inline bool arc_playfield_is_beyond(const struct arc_playfield *field, enum arc_edge edge,
                                           struct arc_vec2 feet) {
    double distance = edge == ARC_LEFT_EDGE    ? field->bounds.min.x - feet.x
                      : edge == ARC_RIGHT_EDGE ? feet.x - field->bounds.max.x
                      : edge == ARC_TOP_EDGE   ? feet.y - field->bounds.max.y
                                               : field->bounds.min.y - feet.y;
    return distance > field->skin;
}

/* Returns the room that has a point, or NULL. */
const struct arc_room *arc_playfield_room_at(const struct arc_playfield *field,
                                             struct arc_vec2 point);

/* Returns whether a point is within the level's bounds, and in one of its rooms if it has any. */
bool arc_playfield_contains(const struct arc_playfield *field, struct arc_vec2 point);

/* Returns whether the wall on one side of the body is one that the level does not show: an edge, a
 * border of a room, or what stands above a solid that touches an open top. */
static inline bool arc_playfield_wall_is_unseen(const struct arc_playfield *field,
                                                struct arc_vec2 feet, int side) {
    double x = feet.x + side * (field->body.width / 2 + 2 * field->skin);
    return !arc_playfield_contains(field, (struct arc_vec2){x, feet.y});
}

/* Returns whether a ladder's shape has no width of its own. */
static inline bool arc_ladder_is_line(const struct arc_solid *ladder) {
    return ladder->point_count ? ladder->open : ladder->rectangle.width == 0;
}

/* Returns the name of a kind of edge as a request gives it, or NULL past the last kind. */
const char *arc_edge_kind_name(size_t index);

#endif
