/* What the parts of the oracle share. main.c says what the program does. */
#ifndef ORACLE_H
#define ORACLE_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

#define INSTANT 1e-6 /* Times that are this close count as the same. */

enum role { SOLID, ONE_WAY, HAZARD, LADDER, GOAL, EXIT, SPRING, ROLE_COUNT };

/* A box, or with a slope one of its diagonals. Each but a ladder is grown by the body's size, so
 * that it holds the positions of the feet at which the body overlaps it. */
struct shape {
    double left, right, bottom, top, slope;
    double value; /* a goal's index, or a spring's launch speed */
};

/* The constants, in level units and seconds. They are read in this order. */
extern struct game {
    double dt, skin, width, height;
    double gravity, fall_gravity, max_fall_speed, jump_speed, air_jump_speed, air_jumps;
    double cut_speed, cut_factor, cut_gravity, hold_time, hang_speed, hang_factor, coyote_time;
    double run_speed, acceleration, air_acceleration, climb_speed;
    double slide_speed; /* infinite for a character that does not slide on walls */
    double wall_jump_speed, wall_push_speed, wall_lock_time; /* all 0 without a wall jump */
    double dash_count, dash_speed, dash_time, dash_end_speed, dash_cooldown; /* all 0 without one */
    double dash_has_eight_ways;
    double bounds_top; /* The body may not use a wall with its feet at this height or above. */
    double cell_size, speed_cell_size; /* Positions and speeds within these count as equal. */
    double max_step;                   /* The body moves less than this in a frame. */
    double left, right, bottom, top;   /* the region that the grid covers */
    double min_x, max_x, min_y, max_y; /* Feet that pass these limits have left the level. */
    double x, y;                       /* the start */
    double goal_count, wants_complete, shape_count;
} game;

struct input {
    int8_t stick, vertical;
    bool jump, dash;
};

/* The character between two frames. (x, y) is the middle of the body's bottom edge. */
struct state {
    double x, y, vx, vy;
    double pending_y; /* the part of a fall that a frame which ends on the apex leaves over */
    double hold_left, coyote_left;
    double lock_left; /* the seconds for which a dash or a wall jump still overrides the stick */
    double cooldown_left; /* the seconds until the next dash may start */
    uint64_t goals;       /* one bit for each goal that it carries */
    uint32_t step;        /* the index in `steps` of the input that led here */
    uint8_t air_jumps_used, dashes_used;
    int8_t dash_x, dash_y; /* the direction of the dash that the body is in, or both 0 */
    bool was_down, is_held, is_cut, is_climbing, left_ladder, on_floor, on_ceiling, is_finished;
    bool dash_was_down;
};

/* What the body has touched in the frame that is being played. */
extern struct touches {
    uint64_t goals;
    double spring_speed;
    bool is_lost, is_at_exit;
} touched;

static inline double min(double a, double b) {
    return a < b ? a : b;
}

static inline double max(double a, double b) {
    return a > b ? a : b;
}

static inline void *resize(void *memory, size_t size) {
    void *resized = realloc(memory, size);
    if (!resized)
        exit(EXIT_FAILURE);
    return resized;
}

static inline bool is_dashing(const struct state *s) {
    return s->dash_x || s->dash_y;
}

/* collision.c. The functions after `look_around` see only the shapes near the state that it was
 * last given. */
void add_shape(enum role role, struct shape shape);
void look_around(const struct state *s);
double ladder_middle(double x, double y);
void move_across(struct state *s, double distance, bool is_walking);
bool move_vertically(struct state *s, double distance);
bool touches_wall(const struct state *s, double side);
bool touches_real_wall(const struct state *s, double side);
double prepare_climb(struct state *s, double distance);
bool walks_on_hazards(double from, double to, double y);

/* character.c */
bool can_dash(const struct state *s);
bool play_frame(struct state *s, struct input input);

/* search.c */
void search(void);

#endif
