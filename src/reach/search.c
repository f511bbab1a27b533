#include "reach/search.h"

#include <string.h>

enum {
    MAX_BYTES = 160 << 20,
    /* The limit for the search and the parsed request together. The rest of 256 MiB is for the
     * service, the request's body and the level's index. */
    MAX_BYTES_WITH_INPUT = 208 << 20,
    /* A search runs on a worker, so it may do far more work than other requests. This many of its
     * steps count as one of the request's collision tests. */
    STEPS_PER_TEST = 40,
    FRAME_COST = 16, /* in steps, on top of the frame's own collision tests */
};
_Static_assert(ARC_MAX_COLLISION_TESTS <= UINT32_MAX / STEPS_PER_TEST,
               "the steps are counted in a size_t, which has 32 bits in WebAssembly");

static void note_touch(const struct arc_trigger *goal, void *context) {
    struct arc_search *search = context;
    if (!arc_search_has_overlapped(search, goal->index))
        (void)ARC_PUSH(search, search->touched_in_frame, goal->index);
    if (arc_search_has_touched(search, goal->index))
        return;
    search->touch_marks[goal->index].touched = search->touch_mark;
    (void)ARC_PUSH(search, search->touched, goal->index);
}

void arc_search_start(struct arc_search *search, const struct arc_playfield *field,
                      struct arc_motor_setup setup, struct arc_budget *budget,
                      struct arc_problem *problem) {
    *search = (struct arc_search){
        .field = field,
        .character = setup.character,
        .dt = setup.dt,
        .run_step = setup.character->run_speed * setup.dt,
        .height = setup.character->rules.rise.height,
        .has_lifts = field->platform_count ||
                     (field->trigger_count &&
                      field->triggers[field->trigger_count - 1].kind > ARC_EXIT_TRIGGER),
        .needs_frame_search = setup.character->has_advanced_moves || field->platform_count,
        .ignored_door = ARC_NONE,
        .touch_mark = 1,
        .budget = {.solver_steps = SIZE_MAX,
                   .collision_tests = STEPS_PER_TEST * budget->collision_tests,
                   .cancelled = budget->cancelled},
        .request_budget = budget,
        .problem = problem,
    };
    arc_simulator_start(&search->simulator, setup, field, &search->budget);
    /* A search plays many jumps from one place, so its caches are made to hold a whole jump. */
    double jump_time = 2 * setup.character->rules.rise.apex_time;
    search->simulator.solids.margin = search->simulator.sensors.margin =
        (struct arc_vec2){1.5 * jump_time * setup.character->run_speed, 2 * search->height};
    search->touch_marks =
        arc_search_allocate(search, field->trigger_count, sizeof *search->touch_marks);
    search->simulator.on_goal = note_touch;
    search->simulator.goal_context = search;
}

bool arc_search_finish(struct arc_search *search) {
    bool is_within_limits = arc_search_spend(search, 0);
    search->request_budget->collision_tests = search->budget.collision_tests / STEPS_PER_TEST;
    free(search->touch_marks);
    free(search->touched.items);
    free(search->touched_in_frame.items);
    return is_within_limits;
}

size_t arc_search_steps_spent(const struct arc_search *search) {
    return STEPS_PER_TEST * search->request_budget->collision_tests -
           search->budget.collision_tests;
}

void arc_search_give_up(struct arc_search *search) {
    search->has_failed = true;
    search->budget.collision_tests = 0;
}

static bool refuse(struct arc_search *search, const char *what, int limit, const char *unit) {
    arc_search_give_up(search);
    return arc_fail(
        search->problem, ARC_LIMIT, "level",
        "the search takes more than the limit of %d %s of %s; check a part of the "
        "level at a time, or with a lower fps or fewer moves, moving platforms or goals",
        limit, unit, what);
}

bool arc_search_stop(struct arc_search *search) {
    if (search->has_failed)
        return false;
    if (!arc_is_cancelled(search->budget.cancelled))
        return refuse(search, "work", ARC_MAX_COLLISION_TESTS / 1000000 * STEPS_PER_TEST,
                      "million steps");
    arc_search_give_up(search);
    return arc_fail_cancelled(search->problem);
}

/* Counts more memory, and returns whether the search may have it. */
static bool admit(struct arc_search *search, size_t bytes) {
    size_t input = search->request_budget->input_bytes;
    size_t left = input < MAX_BYTES_WITH_INPUT ? MAX_BYTES_WITH_INPUT - input : 0;
    search->bytes += bytes;
    if (search->has_failed || (search->bytes <= MAX_BYTES && search->bytes <= left))
        return !search->has_failed;
    if (left >= MAX_BYTES)
        return refuse(search, "memory", MAX_BYTES >> 20, "MiB");
    arc_search_give_up(search);
    return arc_fail(search->problem, ARC_LIMIT, "level",
                    "the search and the request's JSON, which takes %zu MiB when it is parsed, "
                    "are over the limit of %d MiB of memory; leave out what the search does not "
                    "need, such as the level's layers, or check a part of the level at a time",
                    input >> 20, MAX_BYTES_WITH_INPUT >> 20);
}

static bool check_allocation(struct arc_search *search, const void *block) {
    if (block)
        return true;
    arc_search_give_up(search);
    return arc_fail_memory(search->problem);
}

bool arc_search_check_scene(struct arc_search *search, const struct arc_scene *scene) {
    return check_allocation(search, scene->is_out_of_memory ? NULL : scene);
}

void *arc_search_allocate(struct arc_search *search, size_t count, size_t size) {
    if (!admit(search, count * size))
        return NULL;
    void *block = calloc(count ? count : 1, size);
    check_allocation(search, block);
    return block;
}

void arc_search_release(struct arc_search *search, void *items, size_t count, size_t size) {
    search->bytes -= items ? count * size : 0;
    free(items);
}

bool arc_search_grow(struct arc_search *search, void *items, uint32_t *capacity, size_t size) {
    /* A large list grows by only a quarter, so that little of the limit is left unused. */
    uint32_t more = *capacity < 4096 ? *capacity + 32 : *capacity / 4;
    if (!admit(search, more * size))
        return false;
    void *block = NULL;
    memcpy(&block, items, sizeof block);
    block = realloc(block, (*capacity + more) * size);
    if (!check_allocation(search, block))
        return false;
    memcpy(items, &block, sizeof block);
    *capacity += more;
    return true;
}

/* Returns the goal of an edge that is an exit and that the feet have crossed. */
static uint32_t crossed_edge(const struct arc_search *search, struct arc_vec2 feet) {
    for (enum arc_edge edge = 0; edge < ARC_EDGE_COUNT; edge++)
        if (search->field->edges[edge] == ARC_EXIT_EDGE &&
            arc_playfield_is_beyond(search->field, edge, feet))
            return search->edge_goals[edge];
    return ARC_NONE;
}

uint32_t arc_search_step(struct arc_search *search, struct arc_player *player, struct arc_keys keys,
                         struct arc_frame_events *events) {
    arc_search_spend(search, FRAME_COST);
    /* This makes the simulator name the exit in every frame, and not only in the first one. */
    player->is_at_exit = false;
    arc_simulator_step(&search->simulator, player,
                       &(struct arc_input){keys.stick, keys.vertical, keys.jump, keys.dash},
                       events);
    while (search->touched_in_frame.count) {
        uint32_t goal = search->touched_in_frame.items[--search->touched_in_frame.count];
        struct arc_aabb box =
            arc_touching_feet(search->field->triggers[goal].box, search->field->real_body);
        if (arc_aabb_intersects(box,
                                arc_padded_aabb(player->feet, player->feet, search->field->skin)))
            search->touch_marks[goal].overlapped = search->touch_mark;
    }
    if (player->outcome == ARC_FINISHED)
        return events->exit && !search->simulator.can_pass_exit
                   ? events->exit->index
                   : crossed_edge(search, player->feet);
    return player->outcome == ARC_PLAYING && player->is_at_exit ? events->exit->index : ARC_NONE;
}

void arc_keys_append(struct arc_search *search, arc_key_list *list, struct arc_keys keys,
                     uint32_t frames) {
    if (list->count) {
        struct arc_held_keys *last = &list->items[list->count - 1];
        if (last->keys.stick == keys.stick && last->keys.vertical == keys.vertical &&
            last->keys.jump == keys.jump && last->keys.dash == keys.dash) {
            last->frames += frames;
            return;
        }
    }
    if (frames)
        (void)ARC_PUSH(search, *list, (struct arc_held_keys){frames, keys});
}

void arc_heap_push(struct arc_search *search, arc_heap *heap, double cost, uint32_t index) {
    struct arc_heap_entry entry = {cost, index};
    if (!ARC_PUSH(search, *heap, entry))
        return;
    uint32_t at = heap->count - 1;
    for (; at && heap->items[(at - 1) / 2].cost > cost; at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = entry;
}

struct arc_heap_entry arc_heap_pop(arc_heap *heap) {
    struct arc_heap_entry *items = heap->items;
    struct arc_heap_entry cheapest = items[0];
    struct arc_heap_entry last = items[--heap->count];
    uint32_t at = 0;
    for (uint32_t child; (child = 2 * at + 1) < heap->count; at = child) {
        child += child + 1 < heap->count && items[child + 1].cost < items[child].cost;
        if (items[child].cost >= last.cost)
            break;
        items[at] = items[child];
    }
    items[at] = last;
    return cheapest;
}
