/* What all parts of one search share: the simulator that plays the character, and the budget.
 *
 * Once a search has failed, its problem says why, and every loop must end soon. Results that were
 * made after that are meaningless. All positions are in the playfield's coordinates, so y grows
 * upward, and they are those of the character's feet. */
#ifndef ARC_REACH_SEARCH_H
#define ARC_REACH_SEARCH_H

#include "core/play/simulator.h"

#include <stdlib.h>

/* The index that means "none". */
#define ARC_NONE UINT32_MAX

/* Some consecutive items of a list. */
struct arc_range {
    uint32_t first, count;
};

/* A growable array whose memory counts against a search's limit. A zeroed one is empty. */
#define ARC_LIST_OF(type)                                                                          \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }

/* Appends an item to a list, and returns false if the search has run out of memory. */
#define ARC_PUSH(search, list, ...)                                                                \
    (((list).count < (list).capacity ||                                                            \
      arc_search_grow(search, &(list).items, &(list).capacity, sizeof *(list).items)) &&           \
     ((list).items[(list).count] = (__VA_ARGS__), ++(list).count))

/* Frees a list's items, and leaves it empty. */
#define ARC_RELEASE(search, list)                                                                  \
    (arc_search_release(search, (list).items, (list).capacity, sizeof *(list).items),              \
     (list).items = NULL, (list).count = (list).capacity = 0)

#define ARC_SORT(list, compare)                                                                    \
    ((list).count ? qsort((list).items, (list).count, sizeof *(list).items, compare) : (void)0)

/* Returns -1, 0 or 1, as a comparison function for qsort does. */
static inline int arc_order(double a, double b) {
    return (a > b) - (a < b);
}

/* One frame's input as a keyboard gives it. The two axes are -1, 0 or 1. */
struct arc_keys {
    int16_t stick, vertical;
    bool jump, dash;
};

#define ARC_NO_KEYS ((struct arc_keys){0, 0, false, false})

/* What a link or a run makes use of, beyond running, jumping and climbing. Each is one bit. */
enum arc_move_use {
    ARC_USES_AIR_JUMP = 1,
    ARC_USES_WALL_SLIDE = 2,
    ARC_USES_WALL_JUMP = 4,
    ARC_USES_DASH = 8,
    ARC_USES_DROP_THROUGH = 16,
    ARC_USES_LEDGE_GRAB = 32,
    ARC_USES_PLATFORM = 64,
};

/* Returns the bits of enum arc_move_use for what has happened in one frame. */
static inline uint32_t arc_moves_in(const struct arc_character *character,
                                    const struct arc_frame_events *events) {
    static const uint8_t uses[] = {[ARC_WALL_JUMP_MOVE] = ARC_USES_WALL_JUMP,
                                   [ARC_DASH_MOVE] = ARC_USES_DASH,
                                   [ARC_DROP_THROUGH_MOVE] = ARC_USES_DROP_THROUGH,
                                   [ARC_LEDGE_GRAB_MOVE] = ARC_USES_LEDGE_GRAB};
    size_t row = events->move ? (size_t)(events->move - character->moves) : ARC_FALL_MOVE;
    return (row < ARC_COUNT(uses) ? uses[row] : (uint32_t)ARC_USES_AIR_JUMP) |
           (events->slides_on_wall ? (uint32_t)ARC_USES_WALL_SLIDE : 0) |
           (events->rides ? (uint32_t)ARC_USES_PLATFORM : 0);
}

struct arc_held_keys {
    uint32_t frames;
    struct arc_keys keys;
};

typedef ARC_LIST_OF(struct arc_held_keys) arc_key_list;
typedef ARC_LIST_OF(uint32_t) arc_index_list;

struct arc_search {
    const struct arc_playfield *field;
    const struct arc_character *character;
    struct arc_simulator simulator;
    double dt;       /* the length of a frame, in seconds */
    double run_step; /* the distance that a frame covers at the run speed */
    double height;   /* the height of the character's full jump, which sets the level's scale */
    bool has_lifts;  /* The level has springs, passages or moving platforms. */
    bool needs_frame_search; /* There are advanced moves or moving platforms. */

    /* Goals are numbered as the triggers are: first those that a run has to collect, then the keys
     * of doors, and then the exits. Each count includes those before it. */
    uint32_t required_count, collectable_count, goal_count;
    /* The sweep treats the doors as these keys leave them. It also passes through `ignored_door`,
     * which may be ARC_NONE for none or ARC_ALL_DOORS. */
    uint64_t door_keys;
    uint32_t ignored_door;
    uint32_t edge_goals[ARC_EDGE_COUNT]; /* the goal of each edge that is an exit */
    /* The things to collect that were touched since arc_search_forget_touches, each listed once. */
    arc_index_list touched;
    arc_index_list touched_in_frame;
    /* A goal's marks equal `touch_mark` if it is among those, and if the body has been on it at the
     * end of a frame. Most games test for goals only then. */
    struct arc_touch_marks {
        uint32_t touched, overlapped;
    } * touch_marks;
    uint32_t touch_mark;

    /* In frames. A link with less than the first does not count. One with at least the second is
     * easy enough that no easier one is looked for. No input but a take-off is followed further
     * than the third. */
    double min_slack;
    uint32_t easy_slack, max_slack;

    /* While this is true, take-offs, presses and air jumps are tried much more closely together,
     * and a sweep ends early once the search has spent `fine_limit` steps in all. */
    bool is_fine;
    size_t fine_limit;

    /* All work is taken from this budget's collision tests, and is charged to the request's budget
     * when the search ends. */
    struct arc_budget budget, *request_budget;
    size_t bytes;
    struct arc_problem *problem;
    bool has_failed;
};

#define ARC_ALL_DOORS (ARC_NONE - 1)

static inline bool arc_search_door_is_shut(const struct arc_search *search, uint32_t door) {
    return search->ignored_door != door && search->ignored_door != ARC_ALL_DOORS &&
           !arc_door_is_open(&search->field->doors[door], search->door_keys);
}

/* Returns the bit of the door key that a goal is, or 0. */
static inline uint64_t arc_search_door_key(const struct arc_search *search, uint32_t goal) {
    return goal < search->collectable_count ? search->field->triggers[goal].door_key : 0;
}

/* Prepares a search. Its goals are still to be counted. End with arc_search_finish. */
void arc_search_start(struct arc_search *search, const struct arc_playfield *field,
                      struct arc_motor_setup setup, struct arc_budget *budget,
                      struct arc_problem *problem);

/* Charges the request for the search, and returns whether the search has stayed within its limits.
 */
bool arc_search_finish(struct arc_search *search);

/* Marks a search as failed; the caller fills in the problem. It then has no budget left, so that
 * the simulator's loops end too. */
void arc_search_give_up(struct arc_search *search);

/* Fails a search that has been cancelled or has spent its budget. Returns false. */
bool arc_search_stop(struct arc_search *search);

/* Takes some work from the budget, in units of one test of a box. Returns whether to go on. */
static inline bool arc_search_spend(struct arc_search *search, size_t steps) {
    size_t *left = &search->budget.collision_tests;
    *left = *left > steps ? *left - steps : 0;
    return (*left && !arc_is_cancelled(search->budget.cancelled)) || arc_search_stop(search);
}

/* Fails the search if a scene has run out of memory. Returns whether to go on. */
bool arc_search_check_scene(struct arc_search *search, const struct arc_scene *scene);

/* Returns how much of the budget the search has used so far. */
size_t arc_search_steps_spent(const struct arc_search *search);

/* Returns zeroed memory for `count` items, or NULL if the search has run out of memory. */
void *arc_search_allocate(struct arc_search *search, size_t count, size_t size);

/* Frees what arc_search_allocate returned for the same count and size. */
void arc_search_release(struct arc_search *search, void *items, size_t count, size_t size);

/* The part of ARC_PUSH that is not inline. `items` is the address of the list's pointer. */
bool arc_search_grow(struct arc_search *search, void *items, uint32_t *capacity, size_t size);

/* Plays one frame. Returns the exit that the body is at afterwards, or ARC_NONE. The run has ended
 * there only if the player's outcome says so. */
uint32_t arc_search_step(struct arc_search *search, struct arc_player *player, struct arc_keys keys,
                         struct arc_frame_events *events);

static inline void arc_search_forget_touches(struct arc_search *search) {
    search->touch_mark++;
    search->touched.count = 0;
}

static inline bool arc_search_has_touched(const struct arc_search *search, uint32_t goal) {
    return search->touch_marks[goal].touched == search->touch_mark;
}

static inline bool arc_search_has_overlapped(const struct arc_search *search, uint32_t goal) {
    return search->touch_marks[goal].overlapped == search->touch_mark;
}

/* Returns the box in which the feet are while the body touches `box`. */
static inline struct arc_aabb arc_touching_feet(struct arc_aabb box, struct arc_body body) {
    return (struct arc_aabb){{box.min.x - body.width / 2, box.min.y - body.height},
                             {box.max.x + body.width / 2, box.max.y}};
}

/* Returns the whole number of frames that is nearest to a time, and at least 1. */
static inline uint32_t arc_search_frames(const struct arc_search *search, double seconds) {
    return (uint32_t)arc_clamp(seconds / search->dt + 0.5, 1, 1e9);
}

/* Returns how far a body slides on a floor after the stick is let go, toward the right. */
static inline double arc_search_braking_distance(const struct arc_search *search, double vx) {
    double acceleration = search->character->acceleration;
    /* An engine may move the body by the speed that it had at the start of each frame. */
    double lag = search->simulator.setup.integrator && isfinite(acceleration) ? search->dt / 2 : 0;
    return vx * (fabs(vx) / (2 * acceleration) + lag);
}

/* Appends some frames of one input to a list. They join its last item if that has the same keys. */
void arc_keys_append(struct arc_search *search, arc_key_list *list, struct arc_keys keys,
                     uint32_t frames);

/* A binary min-heap, for Dijkstra's algorithm. */
struct arc_heap_entry {
    double cost;
    uint32_t index;
};

typedef ARC_LIST_OF(struct arc_heap_entry) arc_heap;

void arc_heap_push(struct arc_search *search, arc_heap *heap, double cost, uint32_t index);

/* Removes and returns the cheapest entry of a heap that is not empty. */
struct arc_heap_entry arc_heap_pop(arc_heap *heap);

#endif
