/* A brute-force oracle for /reach, which shares no code with arcd. It plays a level by the rules of
 * docs/play.md, and tries every input on every frame, breadth first. States that fall in the same
 * grid cell count as one, so it may miss a route, but each route that it finds comes with inputs
 * that /play can confirm. It has no passages, and gives up a route that slides on a steep face.
 *
 * It reads the doubles that oracle.js writes on stdin, with y up. It prints a line for each find:
 *
 *     floor X Y, ladder X Y   The body is at rest there.
 *     goal INDEX 0            It has touched that goal, and then come to rest or to an exit.
 *     exit 0 0                It has come to an exit.
 *     complete 0 0            It has come to an exit with every goal.
 *
 * The inputs that lead there follow on the same line, last first, as FRAMES,STICK,VERTICAL,JUMP. */
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define INSTANT 1e-6 /* Times that are this close count as the same. */
#define TOUCH 1.5    /* A spring is grown by this many skins, so that a touch is an overlap. */
#define FLOOR_COSINE 0.6427 /* The steepest floor is at 50°. */

enum { GRID_SIZE = 96, MAX_GOALS = 64, MAX_TABLE_BITS = 27, MAX_HELD_FRAMES = 60 };
enum role { SOLID, ONE_WAY, HAZARD, LADDER, GOAL, EXIT, SPRING, ROLE_COUNT };

/* A box, or with a slope one of its diagonals. Each but a ladder is grown by the body's size, so
 * that it holds the positions of the feet at which the body overlaps it. */
struct shape {
    double left, right, bottom, top, slope;
    double value; /* a goal's index, or a spring's launch speed */
};

/* Each cell lists, by role, the shapes that a body in it can meet within one frame. */
static struct shape_list {
    struct shape *items;
    size_t count;
} grid[GRID_SIZE][GRID_SIZE][ROLE_COUNT];

/* The constants, in level units and seconds. They are read in this order. */
static struct {
    double dt, skin, width, height;
    double gravity, fall_gravity, max_fall_speed, jump_speed, air_jump_speed, air_jumps;
    double cut_speed, cut_factor, cut_gravity, hold_time, hang_speed, hang_factor, coyote_time;
    double run_speed, acceleration, air_acceleration, climb_speed;
    double cell_size, speed_cell_size; /* Positions and speeds within these count as equal. */
    double max_step;                   /* The body moves less than this in a frame. */
    double left, right, bottom, top;   /* the region that the grid covers */
    double min_x, max_x, min_y, max_y; /* Feet that pass these limits have left the level. */
    double x, y;                       /* the start */
    double goal_count, wants_complete, shape_count;
} game;

struct input {
    int8_t stick, vertical;
    bool jump;
};

/* The character between two frames. (x, y) is the middle of the body's bottom edge. */
struct state {
    double x, y, vx, vy;
    double pending_y; /* the part of a fall that a frame which ends on the apex leaves over */
    double hold_left, coyote_left;
    uint64_t goals; /* one bit for each goal that it carries */
    uint32_t step;  /* the index in `steps` of the input that led here */
    uint8_t air_jumps_used;
    bool was_down, is_held, is_cut, is_climbing, left_ladder, on_floor, on_ceiling, is_finished;
};

/* One input that was held for some frames, after the step `previous`. Step 0 is the start. */
static struct step {
    uint32_t previous;
    struct input input;
    uint8_t frames;
} * steps;
static size_t step_count, step_capacity;

static struct state *found; /* the states that the next round of the search expands */
static size_t found_count, found_capacity;
static uint64_t reached_goals;
static bool has_reached_exit;

/* The shapes near the body, by role, and what it has touched in the frame that is being played. */
static const struct shape_list *near;
static struct touches {
    uint64_t goals;
    double spring_speed;
    bool is_lost, is_at_exit;
} touched;

/* Loops over the shapes near the body that have a role. */
#define EACH(name, role)                                                                           \
    for (const struct shape *(name) = near[role].items;                                            \
         (name) < near[role].items + near[role].count; (name)++)

static double min(double a, double b) {
    return a < b ? a : b;
}

static double max(double a, double b) {
    return a > b ? a : b;
}

static void *resize(void *memory, size_t size) {
    void *resized = realloc(memory, size);
    if (!resized)
        exit(EXIT_FAILURE);
    return resized;
}

/* Collision */

static size_t grid_index(double value, double low, double high) {
    return (size_t)min(max((value - low) / (high - low) * GRID_SIZE, 0), GRID_SIZE - 1);
}

static void look_around(const struct state *s) {
    near = grid[grid_index(s->x, game.left, game.right)][grid_index(s->y, game.bottom, game.top)];
}

/* Returns the x at which the top of a slope's grown shape becomes level. */
static double peak_of(const struct shape *shape) {
    return shape->slope > 0 ? shape->right - game.width : shape->left + game.width;
}

static double top_at(const struct shape *shape, double x) {
    return shape->slope == 0 ? shape->top
                             : shape->top + min(0, shape->slope * (x - peak_of(shape)));
}

/* A ray is more than a skin inside a shape from `enter` to `leave`, and first touches it at `time`.
 * It starts `gap` in front of the side that it enters by, whose normal has `normal_y`. */
struct hit {
    double enter, leave, time, gap, normal_y;
};

static void clip(struct hit *hit, double gap, double closing, double normal_y) {
    if (closing > 0) {
        double enter = (gap + game.skin) / closing;
        hit->time = max(hit->time, gap / closing);
        if (enter > hit->enter)
            *hit = (struct hit){enter, hit->leave, hit->time, gap, normal_y};
    } else if (gap >= -game.skin) {
        hit->leave = -INFINITY;
    } else if (closing < 0) {
        hit->leave = min(hit->leave, (gap + game.skin) / closing);
    }
}

/* Returns whether a move by `length` times (dx, dy) goes into the shape or ends against it. */
static inline bool meets(const struct shape *shape, const struct state *s, double dx, double dy,
                         double length, struct hit *hit) {
    double margin = 4 * game.skin;
    if (s->x + max(0, dx * length) < shape->left - margin ||
        s->x + min(0, dx * length) > shape->right + margin ||
        s->y + max(0, dy * length) < shape->bottom - margin ||
        s->y + min(0, dy * length) > shape->top + margin)
        return false;
    *hit = (struct hit){-INFINITY, INFINITY, -INFINITY, -INFINITY, 0};
    clip(hit, s->y - shape->top, -dy, 1);
    clip(hit, shape->bottom - s->y, dy, -1);
    clip(hit, s->x - shape->right, -dx, 0);
    clip(hit, shape->left - s->x, dx, 0);
    if (shape->slope != 0) {
        double cosine = 1 / hypot(1, shape->slope);
        double rate = (dy - shape->slope * dx) * cosine;
        double foot = shape->left + shape->right - peak_of(shape);
        clip(hit, (s->y - shape->top - shape->slope * (s->x - peak_of(shape))) * cosine, -rate,
             cosine);
        clip(hit, (shape->bottom + shape->slope * (s->x - foot) - s->y) * cosine, rate, -cosine);
    }
    return hit->enter < hit->leave && hit->leave > 0 && hit->time <= length + game.skin;
}

/* Notes the hazards, goals, exits and springs along a stretch of the body's path. */
static void touch_along(const struct state *s, double dx, double dy, double length) {
    struct hit hit;
    for (enum role role = HAZARD; role <= SPRING; role++) {
        EACH(shape, role) {
            if (role == LADDER || !meets(shape, s, dx, dy, length, &hit) || hit.enter >= length)
                continue;
            touched.is_lost |= role == HAZARD;
            touched.is_at_exit |= role == EXIT;
            touched.goals |= role == GOAL ? (uint64_t)1 << (int)shape->value : 0;
            touched.spring_speed = role == SPRING ? shape->value : touched.spring_speed;
        }
    }
}

static bool is_in_ladder(const struct shape *ladder, double x, double y) {
    return x >= ladder->left - game.skin && x <= ladder->right + game.skin &&
           y >= ladder->bottom - game.skin && y <= ladder->top + game.skin;
}

/* Returns the nearest middle of a ladder that holds the point, or infinity if none does. */
static double ladder_middle(double x, double y) {
    double nearest = INFINITY;
    EACH(ladder, LADDER) {
        double middle = (ladder->left + ladder->right) / 2;
        if (is_in_ladder(ladder, x, y) && fabs(middle - x) < fabs(nearest - x))
            nearest = middle;
    }
    return nearest;
}

/* Moves the body by `length` times (dx, dy), or until a solid or a one-way top stops it. Returns
 * that hit, whose time is infinite if there is none. */
static struct hit move(struct state *s, double dx, double dy, double length) {
    struct hit hit;
    struct hit first = {.time = INFINITY};
    for (enum role role = SOLID; role <= ONE_WAY; role++) {
        EACH(shape, role) {
            if (!meets(shape, s, dx, dy, length, &hit) || hit.time >= first.time)
                continue;
            bool climbs_through = s->is_climbing && dx == 0 && length > 0 &&
                                  isfinite(ladder_middle(s->x, s->y - hit.time - 4 * game.skin));
            if (role == SOLID ||
                (hit.normal_y >= FLOOR_COSINE && hit.gap >= -game.skin && !climbs_through))
                first = hit;
        }
    }
    length = isfinite(first.time) ? first.time : length;
    touch_along(s, dx, dy, length);
    s->x += dx * length;
    s->y += dy * length;
    return first;
}

/* Returns the gradient of the highest floor that leads on from the feet toward `side`, and shortens
 * `length` to where that floor bends or ends. With no such floor the gradient is 0. */
static double follow_floor(const struct state *s, double side, double *length) {
    double best = -INFINITY;
    double best_length = *length;
    double ahead = s->x + side * game.skin;
    for (enum role role = SOLID; role <= ONE_WAY; role++) {
        EACH(shape, role) {
            if (ahead <= shape->left || ahead >= shape->right ||
                fabs(top_at(shape, s->x) - s->y) > 4 * game.skin)
                continue;
            double gradient = top_at(shape, ahead) < shape->top ? side * shape->slope : 0;
            double end_x = side > 0 ? shape->right : shape->left;
            if (shape->slope != 0 && side * (peak_of(shape) - ahead) > 0)
                end_x = peak_of(shape);
            if (gradient > best && 1 / hypot(1, gradient) >= FLOOR_COSINE) {
                best = gradient;
                best_length = min(*length, side * (end_x - s->x));
            }
        }
    }
    *length = best_length;
    return isfinite(best) ? best : 0;
}

/* Moves the body across, and up any slope in its way. A walking body also follows a slope down. */
static void move_across(struct state *s, double distance, bool is_walking) {
    double side = distance > 0 ? 1 : -1;
    double left = fabs(distance);
    for (int turn = 0; turn < 8 && left > 0; turn++) {
        double length = left;
        double gradient = is_walking || turn > 0 ? follow_floor(s, side, &length) : 0;
        struct hit hit = move(s, side, is_walking ? gradient : max(gradient, 0), length);
        if (isfinite(hit.time) && hit.normal_y < FLOOR_COSINE)
            return;
        left -= min(hit.time, length);
    }
}

/* Moves the body up or down, and returns whether a solid stopped it. A spring ends a fall too. */
static bool move_vertically(struct state *s, double distance) {
    double length = fabs(distance);
    EACH(spring, SPRING) {
        double gap = s->y - (spring->top - TOUCH * game.skin);
        if (distance < 0 && gap >= -game.skin && s->x > spring->left + game.skin &&
            s->x < spring->right - game.skin)
            length = min(length, max(gap, 0));
    }
    struct hit hit = move(s, 0, distance > 0 ? 1 : -1, length);
    touched.is_lost |= isfinite(hit.time) && fabs(hit.normal_y) < FLOOR_COSINE;
    return isfinite(hit.time);
}

static bool touches_wall(const struct state *s, double side) {
    struct hit hit;
    EACH(shape, SOLID) {
        if (meets(shape, s, side, 0, 0, &hit) && hit.normal_y < FLOOR_COSINE)
            return true;
    }
    return false;
}

/* Shortens a climb to end at the ladder's top, and moves the body to the ladder's middle if it gets
 * further from there. Returns how far it is to climb. */
static double prepare_climb(struct state *s, double distance) {
    double top = s->y;
    for (double last = -INFINITY; distance > 0 && top > last;) {
        last = top;
        EACH(ladder, LADDER) {
            top = is_in_ladder(ladder, s->x, top) ? max(top, ladder->top) : top;
        }
    }
    distance = distance > 0 ? min(distance, top - s->y) : distance;
    double middle = ladder_middle(s->x, s->y);
    struct touches before = touched;
    struct state straight = *s;
    struct state centred = *s;
    bool is_better = isfinite(middle) && move_vertically(&straight, distance);
    if (is_better) {
        move_across(&centred, middle - s->x, false);
        move_vertically(&centred, distance);
        is_better = copysign(1, distance) * (centred.y - straight.y) > 4 * game.skin;
    }
    touched = before;
    if (is_better)
        move_across(s, middle - s->x, false);
    return distance;
}

static bool is_underfoot(const struct shape *shape, double x, double y) {
    return x > shape->left + game.skin && x < shape->right - game.skin &&
           fabs(top_at(shape, x) - y) <= game.skin;
}

/* Returns whether hazards cover all the floor under feet at (x, y). Stretches of floor are compared
 * by the x of their left and right ends, which are half a body inside those of the grown shapes. */
static bool stands_on_hazards(double x, double y) {
    double half = game.width / 2;
    bool has_floor = false;
    for (enum role role = SOLID; role <= ONE_WAY; role++) {
        EACH(support, role) {
            if (!is_underfoot(support, x, y))
                continue;
            has_floor = true;
            double covered = max(support->left + half, x - half);
            double needed = min(support->right - half, x + half) - game.skin;
            for (size_t pass = 0; pass < near[HAZARD].count && covered < needed; pass++) {
                EACH(hazard, HAZARD) {
                    if (is_underfoot(hazard, x, y) && hazard->left + half <= covered + game.skin)
                        covered = max(covered, hazard->right - half);
                }
            }
            if (covered < needed)
                return false;
        }
    }
    return has_floor;
}

/* Returns whether the floor hurts anywhere on a level walk between two values of x. */
static bool walks_on_hazards(double from, double to, double y) {
    EACH(hazard, HAZARD) {
        double x = min(max((hazard->left + hazard->right) / 2, min(from, to)), max(from, to));
        if (is_underfoot(hazard, x, y) &&
            (stands_on_hazards(x, y) || stands_on_hazards(from, y) || stands_on_hazards(to, y)))
            return true;
    }
    return false;
}

/* The character's rules */

static void launch(struct state *s, double speed) {
    s->vy = speed;
    s->hold_left = s->coyote_left = 0;
    s->left_ladder = s->is_climbing;
    s->is_held = s->is_cut = s->is_climbing = false;
}

/* Applies gravity until the upward speed is down to `target`, or the frame has no time left. */
static void pull(struct state *s, double gravity, double target, double *time_left) {
    if (s->vy <= target || *time_left <= 0)
        return;
    double needed = (s->vy - target) / gravity;
    double time = needed < *time_left + INSTANT ? needed : *time_left;
    s->pending_y += (s->vy - gravity * time / 2) * time;
    s->vy = time < needed ? s->vy - gravity * time : target;
    *time_left -= time;
}

/* Returns how far the body rises in one frame. A frame that passes the apex ends on it. */
static double fly(struct state *s) {
    bool was_rising = s->vy > 0;
    double held = was_rising ? min(s->hold_left, game.dt) : 0;
    double time_left = game.dt - held;
    double hang_speed = s->is_held ? game.hang_speed : 0;
    s->pending_y += s->vy * held;
    s->hold_left -= held;
    pull(s, s->is_cut ? game.cut_gravity : game.gravity, hang_speed, &time_left);
    pull(s, game.gravity * game.hang_factor, 0, &time_left);
    double to_apex = s->pending_y;
    pull(s, game.fall_gravity * game.hang_factor, -min(hang_speed, game.max_fall_speed),
         &time_left);
    pull(s, game.fall_gravity, -game.max_fall_speed, &time_left);
    s->pending_y += s->vy * time_left;
    double distance = was_rising ? to_apex : s->pending_y;
    s->pending_y -= distance;
    return distance;
}

/* Returns how far the body runs in one frame. Speed into a wall is lost first. */
static double run(struct state *s, int stick, double acceleration) {
    double target = stick * game.run_speed;
    if (isinf(acceleration)) {
        s->vx = isinf(game.air_acceleration) ? 0 : target;
        return target * game.dt;
    }
    double side = s->vx > 0 ? 1 : -1;
    if (s->vx != 0 && touches_wall(s, side) && (stick == side || !touches_wall(s, -side)))
        s->vx = 0;
    double gap = target - s->vx;
    double time = acceleration > 0 ? min(fabs(gap) / acceleration, game.dt) : game.dt;
    double change = copysign(acceleration * time, gap);
    s->vx = time < game.dt ? target : s->vx + change;
    return s->vx * game.dt - change * time / 2;
}

/* Applies the contacts, the ladder and the button. Returns whether the body then runs as on a
 * floor. A press that starts no jump is never needed, so it loses the state. */
static bool follow_buttons(struct state *s, struct input input) {
    bool is_grounded = s->on_floor && s->vy <= 0;
    if (is_grounded || (s->on_ceiling && (s->vy > 0 || s->pending_y < 0)))
        s->vy = s->pending_y = 0;
    s->left_ladder = s->left_ladder && s->vy > 0 && input.vertical;
    s->is_climbing = (input.vertical ? !s->left_ladder : s->is_climbing && !is_grounded) &&
                     isfinite(ladder_middle(s->x, s->y));
    if (s->is_climbing)
        s->vy = s->pending_y = 0;
    is_grounded |= s->is_climbing;
    if (is_grounded || s->on_floor)
        s->air_jumps_used = 0;
    if (is_grounded) {
        s->coyote_left = game.coyote_time + INSTANT;
        s->is_held = s->is_cut = false;
        s->hold_left = 0;
    }

    bool is_pressed = input.jump && !s->was_down;
    s->was_down = input.jump;
    if (is_pressed) {
        bool is_floor_jump = s->coyote_left > 0;
        touched.is_lost |= !is_floor_jump && s->air_jumps_used++ >= game.air_jumps;
        launch(s, is_floor_jump ? game.jump_speed : game.air_jump_speed);
        s->hold_left = is_floor_jump ? game.hold_time : 0;
        s->is_held = true;
    } else if (s->is_held && !input.jump) {
        s->vy = s->vy > 0 ? min(s->vy, game.cut_speed) * game.cut_factor : s->vy;
        s->hold_left = 0;
        s->is_held = false;
        s->is_cut = game.cut_gravity != game.gravity;
    }
    s->coyote_left = max(0, s->coyote_left - game.dt);
    return is_grounded && !is_pressed;
}

/* Plays one frame, and returns whether the body survives it. `touched` has what it met. */
static bool play_frame(struct state *s, struct input input) {
    look_around(s);
    touched = (struct touches){0};
    bool is_grounded = follow_buttons(s, input);
    if (touched.is_lost)
        return false;
    double dx = run(s, input.stick, is_grounded ? game.acceleration : game.air_acceleration);
    double dy = s->is_climbing ? input.vertical * game.climb_speed * game.dt : fly(s);
    bool is_rising = dy > 0;
    bool is_walking = s->on_floor && !is_rising;
    double from_x = s->x;
    move_across(s, dx, is_walking);
    touched.is_lost |= is_walking && walks_on_hazards(from_x, s->x, s->y);
    if (s->is_climbing && dy != 0)
        dy = prepare_climb(s, dy);
    bool is_stopped = move_vertically(s, dy);
    s->on_floor = is_stopped && dy <= 0;
    s->on_ceiling = is_stopped && dy > 0;
    if (touched.is_lost || (s->on_floor && walks_on_hazards(s->x, s->x, s->y)))
        return false;
    s->is_finished = touched.is_at_exit;
    if (touched.spring_speed > 0 && !is_rising)
        launch(s, touched.spring_speed);
    return s->is_finished ||
           (s->x >= game.min_x && s->x <= game.max_x && s->y >= game.min_y && s->y <= game.max_y);
}

/* The search */

static uint64_t *visited; /* an open-addressing hash set of keys, where 0 is an empty slot */
static size_t visited_count;
static int table_bits = 15; /* log2 of the number of slots in `visited` */

/* Returns the slot of `visited` that holds the key, or the empty slot where it belongs. */
static uint64_t *find_slot(uint64_t key) {
    size_t at = (size_t)(key * 0x9E3779B97F4A7C15U >> (64 - table_bits));
    while (visited[at] && visited[at] != key)
        at = (at + 1) & (((size_t)1 << table_bits) - 1);
    return &visited[at];
}

static void grow_table(void) {
    uint64_t *old = visited;
    visited =
        ++table_bits <= MAX_TABLE_BITS ? calloc((size_t)1 << table_bits, sizeof *visited) : NULL;
    if (!visited)
        exit(EXIT_FAILURE);
    for (size_t i = 0; old && i < (size_t)1 << (table_bits - 1); i++)
        if (old[i])
            *find_slot(old[i]) = old[i];
    free(old);
}

/* Adds a key to `visited`. Returns false if it was already there. */
static bool mark_visited(uint64_t key) {
    if (!visited || visited_count > (size_t)1 << (table_bits - 1))
        grow_table();
    uint64_t *slot = find_slot(key);
    if (*slot)
        return false;
    *slot = key;
    visited_count++;
    return true;
}

/* Rounds down to an integer, with an offset that keeps round values off the cells' borders. */
static uint64_t cell_of(double value) {
    return (uint64_t)(value + 0x1p30 + 0.3);
}

static uint64_t mix(uint64_t key, uint64_t value) {
    key = (key ^ value) * 0xFF51AFD7ED558CCDU;
    return key ^ key >> 32;
}

/* Standing still and running at full speed have cells of their own. Cells are finer on a floor,
 * and in the air if the stick does nothing there, as the take-off then decides the whole jump. */
static uint64_t speed_cell(const struct state *s) {
    double size = game.speed_cell_size / (s->on_floor || game.air_acceleration == 0 ? 8 : 1);
    double speed = fabs(s->vx);
    return speed == 0 ? 0
                      : 4 * cell_of(speed / size) + 2U * (s->vx > 0) + (speed == game.run_speed);
}

static uint64_t key_of(const struct state *s) {
    double size = game.cell_size / (s->on_floor ? 4 : 1);
    double vy = s->on_floor && s->vy <= 0 ? 0 : s->vy;
    uint64_t key = mix(mix(1, cell_of(s->x / size)), cell_of(s->y / size));
    key =
        mix(mix(key, speed_cell(s)), cell_of(vy / min(game.gravity, game.fall_gravity) / game.dt));
    key = mix(mix(key, cell_of(s->hold_left / game.dt)), (uint64_t)ceil(s->coyote_left / game.dt));
    const bool flags[] = {s->was_down, s->is_held,    s->is_cut,     s->is_climbing,
                          s->on_floor, s->on_ceiling, s->left_ladder};
    uint64_t bits = s->air_jumps_used;
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++)
        bits = 2 * bits + flags[i];
    return mix(mix(key, bits), s->goals);
}

static void report(const char *kind, double x, double y, struct step step) {
    printf("%s %.6f %.6f", kind, x, y);
    for (; step.frames; step = steps[step.previous])
        printf(" %d,%d,%d,%d", step.frames, step.input.stick, step.input.vertical, step.input.jump);
    putchar('\n');
}

/* Prints what is new about a state that `step` leads to. */
static void report_finds(const struct state *s, struct step step) {
    if (game.wants_complete != 0) {
        if (s->is_finished && s->goals + 1 == (uint64_t)1 << (int)game.goal_count) {
            report("complete", 0, 0, step);
            exit(EXIT_SUCCESS);
        }
        return;
    }
    bool holds_ladder = s->is_climbing && isfinite(ladder_middle(s->x, s->y));
    if (!s->is_finished && !(s->vx == 0 && s->vy <= 0 && (s->on_floor || holds_ladder)))
        return;
    for (int i = 0; i < game.goal_count; i++)
        if ((s->goals & ~reached_goals) >> i & 1)
            report("goal", i, 0, step);
    reached_goals |= s->goals;
    if (s->is_finished && !has_reached_exit)
        report("exit", 0, 0, step);
    has_reached_exit |= s->is_finished;
    uint64_t place = mix(mix(2 + s->on_floor, cell_of(s->x / game.cell_size / 2)),
                         cell_of(s->y / game.cell_size / (s->on_floor ? 0.25 : 2)));
    if (!s->is_finished && mark_visited(place))
        report(s->on_floor ? "floor" : "ladder", s->x, s->y, step);
}

/* Adds a state to the search, unless one in the same cell has been. Returns whether it was new. */
static bool add_state(struct state s, struct step step) {
    report_finds(&s, step);
    if (s.is_finished || !mark_visited(key_of(&s)))
        return false;
    if (step_count >= step_capacity)
        steps = resize(steps, (step_capacity = 2 * step_count + 1) * sizeof step);
    if (found_count == found_capacity)
        found = resize(found, (found_capacity = 2 * found_count + 1) * sizeof s);
    s.step = (uint32_t)step_count;
    steps[step_count++] = step;
    found[found_count++] = s;
    return true;
}

/* Plays an input from a state. Two things would be lost if it only lasted one frame. On ice a frame
 * changes the speed by much less than a cell, so the input is held until the speed is in another
 * cell or the state is new. And a long jump would keep giving way to a slightly shorter one in the
 * same cell, so a jump from a floor or from an apex is held until it lands. */
static void try_input(const struct state *from, struct input input) {
    bool is_long_jump =
        input.jump && !from->was_down &&
        (from->on_floor || from->coyote_left > 0 || fabs(from->vy) < game.gravity * game.dt);
    struct state s = *from;
    for (struct step step = {from->step, input, 1}; step.frames < MAX_HELD_FRAMES; step.frames++) {
        double vx = s.vx;
        if (!play_frame(&s, input))
            return;
        /* To see whether each goal alone can be collected, a copy of the state carries it. That
         * keeps the number of states from doubling with each goal. */
        struct state carrier = s;
        carrier.goals |= touched.goals & ~reached_goals;
        if (game.wants_complete != 0 || s.goals)
            s = carrier;
        else if (carrier.goals)
            add_state(carrier, step);
        bool is_settled = add_state(s, step) || s.vx == vx || speed_cell(&s) != speed_cell(from);
        if (s.is_finished || (is_long_jump ? s.on_floor || s.is_climbing : is_settled))
            return;
    }
}

static void try_all_inputs(const struct state *s) {
    look_around(s);
    int8_t climbs = isfinite(ladder_middle(s->x, s->y)) ? 1 : 0;
    /* Keeping the button down can only help while the jump rises or hangs. */
    bool hold_matters = s->is_held && s->vy > -game.hang_speed;
    for (int8_t vertical = (int8_t)-climbs; vertical <= climbs; vertical++) {
        for (int8_t stick = -1; stick <= 1; stick++) {
            if (hold_matters || !s->was_down)
                try_input(s, (struct input){stick, vertical, true});
            try_input(s, (struct input){stick, vertical, false});
        }
    }
}

/* Input */

static void read_doubles(void *to, size_t size) {
    if (fread(to, size, 1, stdin) != 1)
        exit(EXIT_FAILURE);
}

/* Reads a role and the members of a shape, and adds the shape to the cells near it. */
static void read_shape(void) {
    double role_number;
    struct shape shape;
    read_doubles(&role_number, sizeof role_number);
    read_doubles(&shape, sizeof shape);
    enum role role = (enum role)(int)role_number;
    shape.left -= role == LADDER ? 0 : game.width / 2;
    shape.right += role == LADDER ? 0 : game.width / 2;
    /* A spring acts on the feet, and touching it is enough. */
    shape.bottom -= role == LADDER ? 0 : role == SPRING ? TOUCH * game.skin : game.height;
    shape.top += role == SPRING ? TOUCH * game.skin : 0;

    double margin = game.max_step;
    for (size_t column = grid_index(shape.left - margin, game.left, game.right);
         column <= grid_index(shape.right + margin, game.left, game.right); column++) {
        for (size_t row = grid_index(shape.bottom - margin, game.bottom, game.top);
             row <= grid_index(shape.top + margin, game.bottom, game.top); row++) {
            struct shape_list *list = &grid[column][row][role];
            list->items = resize(list->items, (list->count + 1) * sizeof shape);
            list->items[list->count++] = shape;
        }
    }
}

int main(void) {
    read_doubles(&game, sizeof game);
    if (game.goal_count >= MAX_GOALS)
        return EXIT_FAILURE;
    for (int i = 0; i < (int)game.shape_count; i++)
        read_shape();

    struct state start = {.x = game.x, .y = game.y};
    look_around(&start);
    start.on_floor = move_vertically(&start, 0);
    add_state(start, (struct step){0});
    while (found_count) {
        struct state *round = found;
        size_t count = found_count;
        found = NULL;
        found_count = found_capacity = 0;
        for (size_t i = 0; i < count; i++)
            if (!round[i].goals || round[i].goals & ~reached_goals)
                try_all_inputs(&round[i]);
        free(round);
    }
    return EXIT_SUCCESS;
}
