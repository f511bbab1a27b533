/* The oracle's search: it tries every input on every frame, breadth first, and prints its finds. */
#include "oracle.h"

#include <stdio.h>

enum { MAX_TABLE_BITS = 27, MAX_HELD_FRAMES = 60 };

/* What a key in `visited` stands for: a state, a place of rest that has been reported, or a place
 * from which the dashes have been tried. */
enum { STATE_KEY = 1, LADDER_KEY, FLOOR_KEY, DASH_KEY };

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
    return (uint64_t)(int64_t)(value + 0x1p30 + 0.3);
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

/* Packs what a state remembers of dashes and wall jumps. The cooldown is left out while the body is
 * in the air with no dash left, because it can wait for the cooldown where it lands. */
static uint64_t dash_and_lock_bits(const struct state *s) {
    bool is_waiting = s->on_floor || s->is_climbing || s->dashes_used < game.dash_count;
    uint64_t bits = is_waiting ? (uint64_t)ceil(s->cooldown_left / game.dt) : 0;
    bits = bits << 20 | (uint64_t)ceil(s->lock_left / game.dt);
    bits = bits << 8 | s->dashes_used;
    bits = bits << 4 | (uint64_t)(3 * s->dash_x + s->dash_y + 4);
    return bits << 1 | s->dash_was_down;
}

/* Returns a key for the cell that the feet are in. Each `kind` of key has cells of its own. */
static uint64_t position_key(const struct state *s, uint64_t kind) {
    double size = game.cell_size / (s->on_floor ? 4 : 1);
    return mix(mix(kind, cell_of(s->x / size)), cell_of(s->y / size));
}

static uint64_t key_of(const struct state *s) {
    double vy = s->on_floor && s->vy <= 0 ? 0 : s->vy;
    uint64_t key = position_key(s, STATE_KEY);
    key =
        mix(mix(key, speed_cell(s)), cell_of(vy / min(game.gravity, game.fall_gravity) / game.dt));
    key = mix(mix(key, cell_of(s->hold_left / game.dt)), (uint64_t)ceil(s->coyote_left / game.dt));
    const bool flags[] = {s->was_down, s->is_held,    s->is_cut,     s->is_climbing,
                          s->on_floor, s->on_ceiling, s->left_ladder};
    uint64_t bits = s->air_jumps_used;
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++)
        bits = 2 * bits + flags[i];
    if (game.dash_count > 0 || s->lock_left > 0)
        key = mix(key, dash_and_lock_bits(s));
    return mix(mix(key, bits), s->goals);
}

static void report(const char *kind, double x, double y, struct step step) {
    printf("%s %.6f %.6f", kind, x, y);
    for (; step.frames; step = steps[step.previous])
        printf(" %d,%d,%d,%d,%d", step.frames, step.input.stick, step.input.vertical,
               step.input.jump, step.input.dash);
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
    uint64_t place =
        mix(mix(s->on_floor ? FLOOR_KEY : LADDER_KEY, cell_of(s->x / game.cell_size / 2)),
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

/* Returns whether a dash goes on past the next frame, so that no input can change that frame. */
static bool is_mid_dash(const struct state *s) {
    return is_dashing(s) && s->lock_left >= game.dt + INSTANT;
}

/* Plays an input from a state. Some things would be lost if it only lasted one frame:
 * - On ice a frame changes the speed by much less than a cell, so the input is held until the speed
 *   is in another cell or the state is new.
 * - A wall slide moves less than a cell in a frame, so it is held until it leaves its cell.
 * - A long jump would keep giving way to a slightly shorter one in the same cell, so a jump from a
 *   floor or from an apex is held until it lands.
 * A dash leaves no choice until its last frame, so the states before that are not kept. */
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
        if (is_mid_dash(&s) && !s.is_finished && step.frames + 1 < MAX_HELD_FRAMES)
            continue;
        bool is_new = add_state(s, step);
        if (!is_new && !s.is_finished && s.vy == -game.slide_speed && key_of(&s) == key_of(from))
            continue;
        bool is_settled = is_new || s.vx == vx || speed_cell(&s) != speed_cell(from);
        if (s.is_finished || (is_long_jump ? s.on_floor || s.is_climbing : is_settled))
            return;
    }
}

/* Tries a dash in each direction. A dash replaces the body's velocity, so of the states in one cell
 * that have used as many jumps and dashes, only the first needs to try it. */
static void try_dashes(const struct state *s) {
    uint64_t used = (uint64_t)s->dashes_used << 8 | s->air_jumps_used;
    if (!mark_visited(mix(mix(position_key(s, DASH_KEY), 2 * used + s->on_floor), s->goals)))
        return;
    int8_t aims = game.dash_has_eight_ways != 0 ? 1 : 0;
    for (int8_t vertical = (int8_t)-aims; vertical <= aims; vertical++)
        for (int8_t stick = -1; stick <= 1; stick++)
            if (stick || vertical)
                try_input(s, (struct input){stick, vertical, .dash = true});
}

static void try_all_inputs(const struct state *s) {
    look_around(s);
    int8_t climbs = isfinite(ladder_middle(s->x, s->y)) ? 1 : 0;
    /* Keeping the button down can only help while the jump rises or hangs. */
    bool hold_matters = s->is_held && s->vy > -game.hang_speed;
    for (int8_t vertical = (int8_t)-climbs; vertical <= climbs; vertical++) {
        for (int8_t stick = -1; stick <= 1; stick++) {
            if (hold_matters || !s->was_down)
                try_input(s, (struct input){stick, vertical, .jump = true});
            try_input(s, (struct input){stick, vertical, .jump = false});
        }
    }
    if (can_dash(s))
        try_dashes(s);
}

/* Searches from the start until no new state is left, or until it finds a complete run that is
 * wanted. */
void search(void) {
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
}
