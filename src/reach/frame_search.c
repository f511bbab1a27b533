#include "reach/frame_search.h"

enum {
    BRANCHES_PER_JUMP = 10, /* in the time that a full jump is in the air */
    ROWS_PER_JUMP = 5,      /* of cells, in the jump's height */
    SPEED_BINS = 3,         /* between standing still and the jump's launch speed */
    /* How often the stick may turn between two moves. Near a platform each state is tried at many
     * times, so it is once less there. */
    MAX_TURNS = 2,
    MAX_SECONDS = 120, /* for one maneuver, however much of it is spent waiting on a platform */
    MAX_WAITS = 256,   /* the most moments at which one take-off is tried */
    MAX_PHASES = 4,    /* the most platforms near a body whose phases are told apart singly */
    VISIT_COST = 12,   /* in steps of the budget */
    /* One run ends early at any of these, so that it cannot use up the whole search's work or
     * memory: the steps of the budget, with usual and with fine cells, the branches of one round,
     * the key events, and the cells. */
    MAX_RUN_STEPS = 300000000,
    MAX_FINE_RUN_STEPS = 100000000,
    MAX_BRANCHES = 120000,
    MAX_KEY_EVENTS = 1200000,
    MAX_CELLS = 3000000,
    VISITOR_BITS = 29,
    FIRST_TABLE_SIZE = 1 << 12,
    MAX_KEPT_CELLS = 1 << 20, /* More than this are forgotten between two runs, to save memory. */
};

/* One entry of a hash table with open addressing. A key of 0 marks a free one. */
struct cell {
    uint32_t key;
    /* The visitor, or the index of a footprint. A visitor's top bits say how high in the cell the
     * feet have been. */
    uint32_t value;
};

struct cell_table {
    struct cell *cells;
    size_t size, count; /* The size is a power of two. */
};

/* Where a maneuver begins: at a state of a runway, after some frames of waiting. */
struct root {
    uint32_t runway, state, wait;
    bool is_timed;
};

/* The keys that are down from one frame of a maneuver on. */
struct key_event {
    uint32_t previous; /* or ARC_NONE in a maneuver's first, whose `frame` is then its root */
    uint32_t frame;
    struct arc_keys keys;
};

/* A maneuver that is under way. */
struct branch {
    struct arc_player player;
    struct arc_keys keys;
    uint32_t key_event, frame; /* its latest, and how many frames it has lasted */
    uint32_t goal;             /* a wanted one that it has touched, or ARC_NONE */
    uint8_t turns;             /* of the stick, since the latest move or floor */
    bool has_left;             /* The body has been off the ground. */
    bool is_at_apex;           /* of a rise, which is where a second move gets highest */
    uint8_t phase_count;
    uint32_t phases[MAX_PHASES]; /* hashes of where the platforms near it are */
    int64_t flags;               /* what else matters about it, but its position and its velocity */
    uint64_t place;              /* the hash of its position and its flags */
};

typedef ARC_LIST_OF(struct branch) branch_list;

struct arc_frame_search_state {
    struct cell_table visited, printed;
    ARC_LIST_OF(struct root) roots;
    ARC_LIST_OF(struct key_event) key_events;
    branch_list current, next;
    arc_index_list near_platforms;
    struct arc_runway delayed;
};

/* What is needed during one run. */
struct explorer {
    struct arc_frame_search *frames;
    struct arc_frame_search_state *state;
    struct arc_search *search;
    const struct arc_character *character;
    const struct arc_player *start;
    struct arc_visitor visitor;
    uint32_t section;
    uint32_t braking_frames; /* from the start until the runways begin */
    uint32_t interval;       /* in frames, between two branches */
    uint32_t max_frames;
    uint64_t max_steps; /* of the whole search, at which this run ends */
    struct arc_vec2 cell_size;
    double lowest, highest; /* Feet beyond these heights get nowhere. */
    bool hold_matters;      /* It makes a difference when the jump button is let go. */
    bool is_done;
};

static uint64_t mix(uint64_t hash, int64_t value) {
    hash = (hash ^ (uint64_t)value) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

static int64_t bin_of(double value, double size) {
    double bins = arc_clamp(value / size, -1e15, 1e15);
    int64_t whole = (int64_t)bins;
    return whole - (bins < (double)whole);
}

static struct cell *probe(const struct cell_table *table, uint32_t key) {
    size_t at = key & (table->size - 1);
    while (table->cells[at].key && table->cells[at].key != key)
        at = (at + 1) & (table->size - 1);
    return &table->cells[at];
}

static void release_table(struct arc_search *search, struct cell_table *table) {
    arc_search_release(search, table->cells, table->size, sizeof *table->cells);
    *table = (struct cell_table){0};
}

/* Returns the cell for a hash. A new one has the value ARC_NONE. Returns NULL if the search has
 * failed. */
static struct cell *find_cell(struct arc_search *search, struct cell_table *table, uint64_t hash) {
    if (4 * table->count >= 3 * table->size) {
        struct cell_table larger = {NULL, table->size ? 2 * table->size : FIRST_TABLE_SIZE,
                                    table->count};
        larger.cells = arc_search_allocate(search, larger.size, sizeof *larger.cells);
        if (!larger.cells)
            return NULL;
        for (size_t i = 0; i < table->size; i++)
            if (table->cells[i].key)
                *probe(&larger, table->cells[i].key) = table->cells[i];
        release_table(search, table);
        *table = larger;
    }
    uint32_t key = (uint32_t)(hash >> 32) | 1U << 31;
    struct cell *cell = probe(table, key);
    if (!cell->key) {
        *cell = (struct cell){key, ARC_NONE};
        table->count++;
    }
    return arc_search_spend(search, VISIT_COST) ? cell : NULL;
}

/* Enters a cell, and returns whether that is news. It is if no visitor that counts has been there,
 * or if the feet are clearly higher than theirs were. */
static bool enter_cell(struct explorer *explorer, uint64_t hash, double y) {
    const struct arc_visitor *visitor = &explorer->visitor;
    struct cell *cell = find_cell(explorer->search, &explorer->state->visited, hash);
    if (!cell)
        return false;
    double row = (double)bin_of(y, explorer->cell_size.y);
    uint32_t height = (uint32_t)arc_clamp(7 * (y / explorer->cell_size.y - row), 0, 6);
    uint32_t other = cell->value & ARC_MAX_VISITOR;
    bool is_covered =
        cell->value != ARC_NONE &&
        (other == visitor->id || (visitor->leads_to && visitor->leads_to(visitor->context, other)));
    if (is_covered && height < (cell->value >> VISITOR_BITS) + 4)
        return false;
    cell->value = height << VISITOR_BITS | visitor->id;
    return true;
}

static uint64_t hash_position(const struct explorer *explorer, struct arc_vec2 feet) {
    return mix(mix(explorer->frames->is_fine, bin_of(feet.x, explorer->cell_size.x)),
               bin_of(feet.y, explorer->cell_size.y));
}

static void leave_footprint(struct explorer *explorer, struct arc_vec2 feet) {
    struct arc_frame_search *frames = explorer->frames;
    struct arc_aabb point = {feet, feet};
    struct cell *cell =
        find_cell(explorer->search, &explorer->state->printed, hash_position(explorer, feet));
    if (cell && cell->value != ARC_NONE)
        frames->footprints.items[cell->value].box =
            arc_aabb_union(frames->footprints.items[cell->value].box, point);
    else if (cell && explorer->visitor.leads_to &&
             ARC_PUSH(explorer->search, frames->footprints,
                      (struct arc_footprint){point, explorer->visitor.id}))
        cell->value = frames->footprints.count - 1;
}

/* Returns about how far the character gets in one flight, to each side and upward. */
static struct arc_vec2 flight_range(const struct arc_search *search) {
    const struct arc_character *character = search->character;
    const struct arc_dash *dash = &character->dash;
    double jumps = 1 + (double)character->air_jump_count;
    double dashes = arc_character_has(character, ARC_DASH_MOVE)
                        ? dash->count * dash->speed * dash->duration
                        : 0;
    return (struct arc_vec2){1.25 * jumps * arc_jump_distance(search) + dashes +
                                 character->body.width,
                             1.1 * jumps * search->height + dashes + character->ledge_grab};
}

struct arc_aabb arc_platform_surroundings(const struct arc_search *search,
                                          const struct arc_platform *platform) {
    struct arc_vec2 range = flight_range(search);
    return (struct arc_aabb){arc_sub(platform->track.min, range),
                             arc_add(platform->track.max, (struct arc_vec2){range.x, 2 * range.y})};
}

/* Lists the platforms whose surroundings meet a box. */
static void find_near_platforms(struct explorer *explorer, struct arc_aabb box) {
    struct arc_search *search = explorer->search;
    const struct arc_playfield *field = search->field;
    struct arc_vec2 range = flight_range(search);
    struct arc_aabb_tree_search found;
    arc_aabb_tree_search(
        &found, &field->fixture_tree,
        (struct arc_aabb){{box.min.x - range.x, box.min.y - 2 * range.y}, arc_add(box.max, range)},
        box.min);
    explorer->state->near_platforms.count = 0;
    for (uint32_t i; (i = arc_navmesh_next(search, &found)) != ARC_NONE;)
        if (i - field->door_count < field->platform_count)
            (void)ARC_PUSH(search, explorer->state->near_platforms,
                           i - (uint32_t)field->door_count);
}

/* Returns how far a platform moves between two moments that are told apart. */
static double phase_size(const struct explorer *explorer, const struct arc_platform *platform) {
    double width = platform->box.max.x - platform->box.min.x + explorer->character->body.width;
    return arc_max(arc_min(width / 4, 4 * explorer->cell_size.x) /
                       (explorer->frames->is_fine ? 2 : 1),
                   platform->speed * explorer->interval * explorer->search->dt);
}

/* Notes where the platforms near a branch are. A body that rides may wait for any platform that is
 * near its own, so it counts those too. */
static void find_phases(struct explorer *explorer, struct branch *branch) {
    const struct arc_playfield *field = explorer->search->field;
    const struct arc_player *player = &branch->player;
    const arc_index_list *near = &explorer->state->near_platforms;
    struct arc_aabb feet = arc_padded_aabb(player->feet, player->feet, field->body.width);
    struct arc_aabb box = feet;
    find_near_platforms(explorer, box);
    if (player->contacts.on_floor) {
        for (uint32_t i = 0; i < near->count; i++)
            if (arc_aabb_intersects(feet, field->platforms[near->items[i]].track))
                box = arc_aabb_union(box, field->platforms[near->items[i]].track);
        find_near_platforms(explorer, box);
    }
    branch->phase_count = (uint8_t)(near->count < MAX_PHASES ? near->count : MAX_PHASES);
    for (uint32_t i = 0; i < near->count; i++) {
        const struct arc_platform *platform = &field->platforms[near->items[i]];
        double travel = arc_platform_travel(platform, player->frame * explorer->search->dt);
        uint64_t hash = mix(mix(2, near->items[i]), bin_of(travel, phase_size(explorer, platform)));
        /* If there are too many platforms, several share one hash. */
        uint32_t *phase = &branch->phases[i % MAX_PHASES];
        *phase = (i < MAX_PHASES ? 0 : *phase) + (uint32_t)hash;
    }
}

/* Fills in a branch's hashes. */
static void locate(struct explorer *explorer, struct branch *branch) {
    const struct arc_player *player = &branch->player;
    const struct arc_motor *motor = &player->motor;
    /* Each move in the air multiplies the states, so after two of them time is left out. */
    bool is_timed = explorer->frames->is_fine || player->contacts.on_floor ||
                    __builtin_popcount(motor->used_moves) + motor->dashes_used < 2;
    branch->phase_count = 0;
    if (explorer->search->field->platform_count && is_timed)
        find_phases(explorer, branch);
    branch->flags = motor->used_moves | motor->dashes_used << 16 |
                    (motor->cooldown_left > 0) << 20 | player->contacts.on_floor << 21 |
                    (int64_t)branch->goal << 24;
    branch->place = mix(hash_position(explorer, player->feet), branch->flags);
}

/* Enters a cell at the time of a branch, and returns whether that is news. Near several platforms
 * it is if the cell has not been entered at that phase of any one of them. To try every combination
 * of their phases would take far too long. */
static bool visit(struct explorer *explorer, const struct branch *branch, uint64_t hash, double y) {
    bool is_new = !branch->phase_count && enter_cell(explorer, hash, y);
    for (uint32_t i = 0; i < branch->phase_count; i++)
        is_new |= enter_cell(explorer, mix(hash, branch->phases[i]), y);
    return is_new;
}

static bool has_same_phases(const struct branch *a, const struct branch *b) {
    bool is_same = a->phase_count == b->phase_count;
    for (uint32_t i = 0; i < a->phase_count && is_same; i++)
        is_same = a->phases[i] == b->phases[i];
    return is_same;
}

/* Returns the hash of a branch's place and velocity, for a body that goes on with this stick. */
static uint64_t hash_motion(const struct explorer *explorer, const struct branch *branch,
                            int stick) {
    const struct arc_character *character = explorer->character;
    const struct arc_motor *motor = &branch->player.motor;
    double bins = explorer->frames->is_fine ? 1.5 * SPEED_BINS : SPEED_BINS;
    double launch_speed = character->moves[ARC_JUMP_MOVE].launch_speed;
    bool keeps_speed = isfinite(character->air_acceleration) || motor->lock_left > 0;
    int64_t across = keeps_speed ? bin_of(motor->velocity.x / character->run_speed + 0.25, 0.5) : 0;
    int64_t downward = bin_of(arc_min(-motor->velocity.y, 1.3 * launch_speed), launch_speed / bins);
    int64_t lock = bin_of(-motor->lock_left, 2 * explorer->interval * explorer->search->dt);
    return mix(mix(mix(branch->place, across), downward),
               8 * lock + 2 * (int64_t)(stick + 1) + branch->keys.jump);
}

static bool press_keys(struct explorer *explorer, struct branch *branch, struct arc_keys keys) {
    struct arc_frame_search_state *state = explorer->state;
    branch->keys = keys;
    if (!ARC_PUSH(explorer->search, state->key_events,
                  (struct key_event){branch->key_event, branch->frame, keys}))
        return false;
    branch->key_event = state->key_events.count - 1;
    return true;
}

static bool add_change(struct arc_maneuver *maneuver, uint32_t frame, enum arc_control control,
                       int before, int after) {
    return before == after || arc_maneuver_add(maneuver, frame, control, after);
}

/* Writes the key changes of a branch into a maneuver. Returns its root, or NULL if they are too
 * many or there are none. */
static const struct root *trace_back(const struct explorer *explorer, const struct branch *branch,
                                     struct arc_maneuver *maneuver) {
    const struct key_event *events = explorer->state->key_events.items;
    const struct key_event *event = &events[branch->key_event];
    for (; event->previous != ARC_NONE; event = &events[event->previous]) {
        struct arc_keys before = events[event->previous].keys;
        struct arc_keys keys = event->keys;
        if (!add_change(maneuver, event->frame, ARC_STICK_CONTROL, before.stick, keys.stick) ||
            !add_change(maneuver, event->frame, ARC_VERTICAL_CONTROL, before.vertical,
                        keys.vertical) ||
            !add_change(maneuver, event->frame, ARC_JUMP_CONTROL, before.jump, keys.jump) ||
            !add_change(maneuver, event->frame, ARC_DASH_CONTROL, false, keys.dash))
            return NULL;
    }
    return maneuver->count ? &explorer->state->roots.items[event->frame] : NULL;
}

static void offer(struct explorer *explorer, const struct branch *branch,
                  const struct arc_maneuver_result *result, uint32_t goal) {
    struct arc_frame_search *frames = explorer->frames;
    if (explorer->is_done || !frames->wants_arrival(frames->context, result, goal))
        return;
    struct arc_attempt attempt = {0};
    const struct root *root = trace_back(explorer, branch, &attempt.maneuver);
    if (!root) {
        if (attempt.maneuver.count)
            frames->take_arrival(frames->context, NULL, result, goal);
        return;
    }
    attempt.runway = &frames->takeoffs->runways.items[root->runway];
    attempt.takeoff = root->state;
    attempt.times_takeoff = root->is_timed;
    uint32_t wait = explorer->braking_frames + root->wait;
    if (wait && !arc_runway_delay(&explorer->state->delayed, attempt.runway, explorer->start, wait))
        return;
    attempt.runway = wait ? &explorer->state->delayed : attempt.runway;
    explorer->is_done = !frames->take_arrival(frames->context, &attempt, result, goal);
}

static void arrive(struct explorer *explorer, const struct branch *branch, uint32_t section,
                   uint32_t exit) {
    struct arc_maneuver_result result = {branch->player, branch->frame, section, exit, .moves = 0};
    if (section != explorer->section)
        offer(explorer, branch, &result, ARC_NONE);
    if (branch->goal != ARC_NONE)
        offer(explorer, branch, &result, branch->goal);
}

/* Lets go of the keys that have done their work, so that they can be pressed again. */
static void release_keys(struct explorer *explorer, struct branch *branch) {
    const struct arc_motor *motor = &branch->player.motor;
    struct arc_keys keys = {branch->keys.stick, 0, branch->keys.jump, false};
    keys.jump &= explorer->hold_matters && motor->is_held &&
                 motor->velocity.y > -explorer->character->rules.hang.speed;
    if (keys.jump != branch->keys.jump || branch->keys.vertical)
        press_keys(explorer, branch, keys);
    branch->keys = keys;
}

/* Returns whether a frame has used a wall that the level does not show. A game need not treat those
 * as real walls, so no link relies on them. */
static bool uses_unseen_wall(const struct explorer *explorer, const struct arc_player *before,
                             int stick, const struct arc_frame_events *events) {
    int wall = arc_wall_side(&before->contacts, stick);
    uint32_t moves = wall ? arc_moves_in(explorer->character, events) : 0;
    return moves & (ARC_USES_WALL_SLIDE | ARC_USES_WALL_JUMP | ARC_USES_LEDGE_GRAB) &&
           arc_playfield_wall_is_unseen(explorer->search->field, before->feet, wall);
}

static void note_goals(struct explorer *explorer, struct branch *branch) {
    const struct arc_frame_search *frames = explorer->frames;
    struct arc_search *search = explorer->search;
    for (uint32_t i = 0; i < search->touched.count && branch->goal == ARC_NONE; i++)
        if (frames->wants_goal(frames->context, search->touched.items[i]))
            branch->goal = search->touched.items[i];
}

/* Plays one frame of a branch, and deals with its arrival. Returns whether it goes on. It follows
 * the same rules as arc_maneuver_play, which will play it again. */
static bool advance(struct explorer *explorer, struct branch *branch,
                    struct arc_frame_events *events) {
    struct arc_search *search = explorer->search;
    struct arc_player *player = &branch->player;
    arc_search_forget_touches(search);
    uint32_t exit = arc_search_step(search, player, branch->keys, events);
    branch->frame++;
    note_goals(explorer, branch);
    if (exit != ARC_NONE)
        arrive(explorer, branch, ARC_NONE, exit);
    if (player->outcome != ARC_PLAYING || search->has_failed)
        return false;
    bool is_grounded = arc_player_stands(player) || player->motor.is_climbing;
    branch->has_left |= !is_grounded || events->passage;
    branch->turns = events->move || is_grounded ? 0 : branch->turns;
    uint32_t section =
        is_grounded ? arc_navmesh_section_of(explorer->frames->mesh, search, player) : ARC_NONE;
    if (section != ARC_NONE && (branch->has_left || section != explorer->section))
        arrive(explorer, branch, section, ARC_NONE);
    return section == ARC_NONE && branch->frame < explorer->max_frames &&
           player->feet.y > explorer->lowest && player->feet.y < explorer->highest;
}

/* Returns whether a frame has given the player a new choice, which should not wait for the next
 * regular branch. */
static bool brings_choice(const struct arc_player *before, const struct arc_player *after) {
    bool was_on_wall = before->contacts.on_left_wall || before->contacts.on_right_wall;
    bool is_on_wall = after->contacts.on_left_wall || after->contacts.on_right_wall;
    return (is_on_wall && (!was_on_wall || before->motor.was_down > after->motor.was_down)) ||
           (before->motor.velocity.y > 0 && after->motor.velocity.y <= 0) ||
           (before->motor.lock_left > 0 && after->motor.lock_left <= 0) ||
           before->contacts.on_floor != after->contacts.on_floor;
}

/* Notes a branch for the next round. Returns false if the body is where another has been, so that
 * there is no point in going on. `motion` has the hash of its previous branch, and is updated. */
static bool note_branch(struct explorer *explorer, struct branch *branch, uint64_t *motion) {
    const struct arc_frame_search *frames = explorer->frames;
    if (branch->goal != ARC_NONE && !frames->wants_goal(frames->context, branch->goal))
        branch->goal = ARC_NONE;
    /* What lies beyond a key is searched from where the body lands with it. */
    if (branch->goal == ARC_NONE && branch->player.door_keys != explorer->start->door_keys)
        return true;
    leave_footprint(explorer, branch->player.feet);
    struct branch earlier = *branch;
    locate(explorer, branch);
    uint64_t previous = *motion;
    *motion = hash_motion(explorer, branch, branch->keys.stick);
    if (*motion == previous && has_same_phases(&earlier, branch))
        return true;
    if (!visit(explorer, branch, *motion, branch->player.feet.y))
        return false;
    if (explorer->state->next.count < MAX_BRANCHES)
        (void)ARC_PUSH(explorer->search, explorer->state->next, *branch);
    else
        explorer->frames->is_cut_short = true;
    return true;
}

/* Presses other keys from a branch on, and holds them for as long as that leads anywhere new. */
static void fly(struct explorer *explorer, struct branch branch, struct arc_keys keys) {
    uint64_t motion = hash_motion(explorer, &branch, keys.stick);
    const struct arc_frame_search_state *state = explorer->state;
    if (arc_search_steps_spent(explorer->search) > explorer->max_steps ||
        state->key_events.count > MAX_KEY_EVENTS || state->visited.count > MAX_CELLS)
        explorer->is_done = explorer->frames->is_cut_short = true;
    if (explorer->is_done || !press_keys(explorer, &branch, keys))
        return;
    bool has_passed = false;
    for (uint32_t since_branch = 1;; since_branch++) {
        struct arc_player before = branch.player;
        struct arc_frame_events events;
        int stick = branch.keys.stick;
        if (!advance(explorer, &branch, &events) ||
            uses_unseen_wall(explorer, &before, stick, &events))
            return;
        /* After a passage, the player lets go of all keys and falls. */
        has_passed |= events.passage != NULL;
        if (has_passed) {
            branch.keys = ARC_NO_KEYS;
            continue;
        }
        release_keys(explorer, &branch);
        const struct arc_motor *motor = &branch.player.motor;
        if (arc_motor_is_dashing(motor) || motor->move == ARC_LEDGE_GRAB_MOVE ||
            (since_branch < explorer->interval && !brings_choice(&before, &branch.player)))
            continue;
        since_branch = 0;
        branch.is_at_apex =
            before.motor.velocity.y > 0 && motor->velocity.y <= 0 && !motor->dashes_used;
        if (!note_branch(explorer, &branch, &motion))
            return;
    }
}

/* The kinds of press. Each sets the velocity anew, so it is tried only once from each place. */
enum press { JUMP_PRESS = 1, WALL_PRESS, AIR_PRESS, DASH_PRESS, DROP_PRESS, LADDER_PRESS };

static bool is_new_press(struct explorer *explorer, const struct branch *branch, enum press press) {
    const struct arc_character *character = explorer->character;
    bool keeps_speed =
        (press == JUMP_PRESS || press == AIR_PRESS) && isfinite(character->air_acceleration);
    int64_t across =
        keeps_speed ? bin_of(branch->player.motor.velocity.x / character->run_speed + 0.25, 0.5)
                    : 0;
    /* There are up to eight dashes from each place, so their places are further apart. */
    uint64_t place = press == DASH_PRESS
                         ? hash_position(explorer, arc_scale(branch->player.feet, 0.5))
                         : hash_position(explorer, branch->player.feet);
    double height = branch->player.feet.y * (press == DASH_PRESS ? 0.5 : 1);
    return visit(explorer, branch,
                 mix(mix(mix(place, ~branch->flags), 2 * press + branch->is_at_apex), across),
                 height);
}

static void try_jumps(struct explorer *explorer, const struct branch *branch) {
    const struct arc_character *character = explorer->character;
    const struct arc_player *player = &branch->player;
    const struct arc_motor *motor = &player->motor;
    bool is_grounded = arc_player_stands(player) || motor->is_climbing || motor->coyote_left > 0;
    bool is_on_wall = arc_character_has(character, ARC_WALL_JUMP_MOVE) &&
                      (player->contacts.on_left_wall || player->contacts.on_right_wall);
    bool has_air_jump = (size_t)__builtin_popcount(motor->used_moves) < character->air_jump_count;
    enum press press = is_grounded ? JUMP_PRESS : is_on_wall ? WALL_PRESS : AIR_PRESS;
    if (motor->was_down || (press == AIR_PRESS && !has_air_jump) ||
        !is_new_press(explorer, branch, press))
        return;
    /* During a lock the stick does nothing, and its end is a branch of its own. */
    bool is_locked = press == WALL_PRESS && character->wall_jump.lock_time > 0;
    for (int i = 0; i < (is_locked ? 1 : 3); i++)
        fly(explorer, *branch,
            (struct arc_keys){(int16_t)((branch->keys.stick + 1 + i) % 3 - 1), 0, true, false});
}

static void try_dashes(struct explorer *explorer, const struct branch *branch) {
    static const int16_t headings[][2] = {{1, 0},  {-1, 0}, {0, 1},   {1, 1},
                                          {-1, 1}, {1, -1}, {-1, -1}, {0, -1}};
    const struct arc_dash *dash = &explorer->character->dash;
    const struct arc_player *player = &branch->player;
    bool is_restored = arc_player_stands(player) || player->motor.is_climbing;
    if (!arc_character_has(explorer->character, ARC_DASH_MOVE) || player->motor.cooldown_left > 0 ||
        (player->motor.dashes_used >= dash->count && !is_restored) ||
        !is_new_press(explorer, branch, DASH_PRESS))
        return;
    size_t count = dash->directions == ARC_DASH_EIGHT_WAYS ? ARC_COUNT(headings) : 2;
    for (size_t i = 0; i < count; i++)
        fly(explorer, *branch,
            (struct arc_keys){headings[i][0], headings[i][1], branch->keys.jump, true});
}

static void try_drops(struct explorer *explorer, const struct branch *branch) {
    struct arc_simulator *simulator = &explorer->search->simulator;
    struct arc_kinematic_body body = {&simulator->solids, branch->player.feet, false, NULL, NULL};
    arc_simulator_set_fixtures(simulator, &branch->player);
    if (!arc_character_has(explorer->character, ARC_DROP_THROUGH_MOVE) ||
        !arc_player_stands(&branch->player) || branch->player.motor.was_down ||
        !arc_kinematic_is_on_one_way(&body) || !is_new_press(explorer, branch, DROP_PRESS))
        return;
    for (int16_t stick = -1; stick <= 1; stick++)
        fly(explorer, *branch, (struct arc_keys){stick, -1, true, false});
}

static void try_presses(struct explorer *explorer, const struct branch *branch) {
    try_jumps(explorer, branch);
    try_dashes(explorer, branch);
    try_drops(explorer, branch);
}

/* Tries all that the player could do differently at a branch in the air or on a platform. */
static void try_branch(struct explorer *explorer, struct branch *branch) {
    struct arc_search *search = explorer->search;
    struct arc_keys keys = branch->keys;
    try_presses(explorer, branch);
    if (search->field->world->ladders &&
        arc_is_on_ladder(search->field, branch->player.feet, &search->budget) &&
        is_new_press(explorer, branch, LADDER_PRESS))
        fly(explorer, *branch, (struct arc_keys){0, 1, false, false});
    if (keys.jump)
        fly(explorer, *branch, (struct arc_keys){keys.stick, 0, false, false});
    int max_turns = MAX_TURNS + explorer->frames->is_fine - (branch->phase_count > 0);
    if (branch->turns++ >= max_turns || branch->player.motor.lock_left > 0)
        return;
    for (keys.stick = -1; keys.stick <= 1; keys.stick++)
        if (keys.stick != branch->keys.stick &&
            visit(explorer, branch, hash_motion(explorer, branch, keys.stick),
                  branch->player.feet.y))
            fly(explorer, *branch, keys);
}

/* Tries the maneuvers that begin at a root. */
static void try_root(struct explorer *explorer, struct root root) {
    struct arc_frame_search_state *state = explorer->state;
    const struct arc_runway *runway = &explorer->frames->takeoffs->runways.items[root.runway];
    if (!ARC_PUSH(explorer->search, state->roots, root) ||
        !ARC_PUSH(explorer->search, state->key_events,
                  (struct key_event){ARC_NONE, state->roots.count - 1, ARC_NO_KEYS}))
        return;
    struct branch branch = {runway->states.items[root.state], ARC_NO_KEYS,
                            state->key_events.count - 1, .goal = ARC_NONE,
                            .has_left = root.state >= runway->ground_count};
    branch.player.frame += root.wait;
    locate(explorer, &branch);
    if (root.is_timed)
        try_presses(explorer, &branch);
    else
        fly(explorer, branch, (struct arc_keys){runway->direction, 0, false, false});
}

/* Tries a root at once, and near a platform also after each wait up to a whole cycle of it. */
static void try_root_at_all_times(struct explorer *explorer, struct root root, bool may_wait) {
    const struct arc_search *search = explorer->search;
    const struct arc_runway *runway = &explorer->frames->takeoffs->runways.items[root.runway];
    struct arc_vec2 feet = runway->states.items[root.state].feet;
    double longest = 0;
    double interval = INFINITY;
    if (may_wait)
        find_near_platforms(explorer, (struct arc_aabb){feet, feet});
    for (uint32_t i = 0; may_wait && i < explorer->state->near_platforms.count; i++) {
        const struct arc_platform *platform =
            &search->field->platforms[explorer->state->near_platforms.items[i]];
        longest = arc_max(longest, arc_min(platform->cycle / platform->speed, MAX_SECONDS));
        interval = arc_min(interval, phase_size(explorer, platform) / platform->speed);
    }
    uint32_t stride = arc_search_frames(search, arc_max(interval, longest / MAX_WAITS));
    do {
        try_root(explorer, root);
        root.wait += stride;
    } while (root.wait * search->dt < longest && !search->has_failed && !explorer->is_done);
}

/* Tries each runway's states from its end backward, so that the last chance is always among them.
 */
static void try_roots(struct explorer *explorer, bool may_wait) {
    const struct arc_takeoffs *takeoffs = explorer->frames->takeoffs;
    for (uint32_t i = 0; i < takeoffs->runway_count && !explorer->search->has_failed; i++) {
        const struct arc_runway *runway = &takeoffs->runways.items[i];
        uint32_t last = runway->ground_count - 1;
        if (runway->has_left && runway->direction)
            try_root_at_all_times(explorer, (struct root){i, last, 0, false}, may_wait);
        if (runway->states.count > runway->ground_count + 1)
            try_root_at_all_times(explorer, (struct root){i, runway->states.count - 1, 0, true},
                                  may_wait);
        for (int64_t state = last; state >= runway->first_takeoff && i < takeoffs->fast_count;
             state -= explorer->interval)
            try_root_at_all_times(explorer, (struct root){i, (uint32_t)state, 0, true}, may_wait);
    }
}

static bool has_variable_jump(const struct arc_character *character) {
    const struct arc_move *jump = &character->moves[ARC_JUMP_MOVE];
    return jump->cut_factor != 1 || isfinite(jump->cut_max_speed) || jump->hold_time > 0 ||
           character->rules.hang.speed > 0 ||
           jump->released[ARC_RISING].gravity != jump->held[ARC_RISING].gravity;
}

/* Chooses the size of the cells, and the bounds of the search. */
static void set_scales(struct explorer *explorer) {
    const struct arc_search *search = explorer->search;
    const struct arc_playfield *field = search->field;
    double fineness = explorer->frames->is_fine ? 2 : 1;
    double jump_time = arc_jump_distance(search) / explorer->character->run_speed;
    explorer->interval = arc_search_frames(search, jump_time / BRANCHES_PER_JUMP / fineness);
    explorer->cell_size = (struct arc_vec2){explorer->interval * search->run_step,
                                            search->height / ROWS_PER_JUMP / fineness};
    explorer->max_frames = arc_search_frames(search, MAX_SECONDS);
    explorer->max_steps = (uint64_t)arc_search_steps_spent(search) +
                          (explorer->frames->is_fine ? MAX_FINE_RUN_STEPS : MAX_RUN_STEPS);
    explorer->hold_matters = has_variable_jump(explorer->character);
    /* In a level without bounds the simulator ends a fall, and every wall has a top. */
    struct arc_vec2 range = flight_range(search);
    explorer->lowest = field->has_bounds
                           ? arc_min(explorer->frames->mesh->lowest, field->bounds.min.y) - range.y
                           : -INFINITY;
    explorer->highest =
        field->has_bounds && !field->has_springs
            ? arc_max(field->bounds.max.y,
                      arc_axes_local_aabb(field->axes, field->world->extent).max.y) +
                  2 * range.y
            : INFINITY;
}

void arc_frame_search_run(struct arc_frame_search *frames, const struct arc_player *player,
                          uint32_t section, struct arc_visitor visitor) {
    struct arc_search *search = frames->search;
    if (!frames->state && !(frames->state = arc_search_allocate(search, 1, sizeof *frames->state)))
        return;
    struct arc_frame_search_state *state = frames->state;
    struct explorer explorer = {frames, state,   search,  search->character,
                                player, visitor, section, .is_done = false};
    set_scales(&explorer);
    frames->is_cut_short = false;
    if (state->visited.count > MAX_KEPT_CELLS)
        arc_frame_search_forget(frames);
    state->delayed.search = search;
    state->delayed.mesh = frames->mesh;
    state->roots.count = state->key_events.count = state->next.count = 0;

    /* A wait leaves a runway as it is only if the body is at rest, so it brakes first. */
    struct arc_player at_rest = *player;
    bool may_wait = false;
    if (search->field->platform_count) {
        arc_runway_start(&state->delayed, player, section);
        may_wait = arc_runway_brake(&state->delayed);
        explorer.braking_frames = may_wait ? state->delayed.ground_count - 1 : 0;
        at_rest = may_wait ? *arc_runway_last(&state->delayed) : at_rest;
    }
    arc_takeoffs_find(frames->takeoffs, &at_rest, section);
    try_roots(&explorer, may_wait);
    while (state->next.count && !explorer.is_done && !search->has_failed) {
        branch_list round = state->next;
        state->next = state->current;
        state->current = round;
        state->next.count = 0;
        for (uint32_t i = 0; i < round.count && !explorer.is_done && !search->has_failed; i++)
            try_branch(&explorer, &round.items[i]);
    }
    /* What lies beyond the cells of a run that ended early is unknown, so they cover nothing. */
    if (explorer.is_done || frames->is_cut_short)
        arc_frame_search_forget(frames);
}

void arc_frame_search_forget(struct arc_frame_search *frames) {
    if (frames->state)
        release_table(frames->search, &frames->state->visited);
}

void arc_frame_search_free(struct arc_frame_search *frames) {
    struct arc_search *search = frames->search;
    struct arc_frame_search_state *state = frames->state;
    ARC_RELEASE(search, frames->footprints);
    if (!state)
        return;
    release_table(search, &state->visited);
    release_table(search, &state->printed);
    ARC_RELEASE(search, state->roots);
    ARC_RELEASE(search, state->key_events);
    ARC_RELEASE(search, state->current);
    ARC_RELEASE(search, state->next);
    ARC_RELEASE(search, state->near_platforms);
    arc_runway_free(&state->delayed);
    arc_search_release(search, state, 1, sizeof *state);
    frames->state = NULL;
}
