#include "reach/maneuver.h"

/* In seconds: how long a body may fall after a passage has put it in the air. */
enum { MAX_PASSAGE_FALL = 30 };

bool arc_maneuver_add(struct arc_maneuver *maneuver, uint32_t frame, enum arc_control control,
                      int value) {
    if (maneuver->count == ARC_MAX_KEY_CHANGES)
        return false;
    uint32_t at = maneuver->count++;
    for (; at && maneuver->changes[at - 1].frame > frame; at--)
        maneuver->changes[at] = maneuver->changes[at - 1];
    maneuver->changes[at] = (struct arc_key_change){frame, (uint8_t)control, (int16_t)value};
    return true;
}

static void apply_change(struct arc_keys *keys, struct arc_key_change change) {
    if (change.control == ARC_STICK_CONTROL)
        keys->stick = change.value;
    else if (change.control == ARC_VERTICAL_CONTROL)
        keys->vertical = change.value;
    else if (change.control == ARC_JUMP_CONTROL)
        keys->jump = change.value;
    else
        keys->dash = true;
}

static bool meets(const struct arc_pilot *pilot, const struct arc_objective *objective,
                  const struct arc_maneuver_result *result) {
    for (uint32_t i = 0; i < objective->goal_count; i++)
        if (!(objective->must_overlap ? arc_search_has_overlapped
                                      : arc_search_has_touched)(pilot->search, objective->goals[i]))
            return false;
    if (objective->exit != ARC_NONE)
        return result->exit == objective->exit;
    if (objective->section == ARC_NONE)
        return result->section != ARC_NONE || result->exit != ARC_NONE;
    return result->section == objective->section &&
           !(objective->must_stop &&
             arc_section_overshoot(&pilot->mesh->sections.items[result->section], pilot->search,
                                   result->player.feet.x, arc_player_velocity(&result->player).x));
}

bool arc_maneuver_play(const struct arc_pilot *pilot, const struct arc_player *takeoff,
                       const struct arc_maneuver *maneuver, const struct arc_objective *objective,
                       struct arc_maneuver_result *result) {
    struct arc_search *search = pilot->search;
    struct arc_player *player = &result->player;
    *result = (struct arc_maneuver_result){*takeoff, .section = ARC_NONE, .exit = ARC_NONE};
    result->has_flown = !arc_player_stands(takeoff) && !takeoff->motor.is_climbing;
    arc_search_forget_touches(search);
    struct arc_keys keys = ARC_NO_KEYS;
    uint32_t max_frames = objective->max_frames;
    /* A body that falls under its target cannot come back, unless something takes it there. */
    double lowest =
        objective->section != ARC_NONE && !search->has_lifts
            ? pilot->mesh->sections.items[objective->section].box.min.y - search->height / 4
            : -INFINITY;
    for (uint32_t next = 0; result->frames < max_frames && !search->has_failed;) {
        keys.dash = false;
        for (; next < maneuver->count && maneuver->changes[next].frame <= result->frames; next++)
            apply_change(&keys, maneuver->changes[next]);
        struct arc_frame_events events;
        uint32_t exit = arc_search_step(search, player, keys, &events);
        result->frames++;
        if (__builtin_expect(events.move || search->needs_frame_search, false)) {
            result->has_jumped |= events.move && events.move->button != ARC_NO_BUTTON;
            result->moves |= arc_moves_in(search->character, &events);
        }
        result->used_spring |= events.spring != NULL;
        if (pilot->listener)
            pilot->listener(keys, player, &events, pilot->context);
        if (player->outcome != ARC_PLAYING || (exit != ARC_NONE && exit == objective->exit)) {
            result->exit = exit;
            break;
        }
        if (events.passage) {
            /* The player lets go of all keys and falls, or takes hold of a ladder that is there. */
            bool wants_ladder = objective->section != ARC_NONE &&
                                pilot->mesh->sections.items[objective->section].is_ladder;
            keys = (struct arc_keys){0, wants_ladder, false, false};
            next = maneuver->count;
            max_frames += result->used_passage ? 0 : arc_search_frames(search, MAX_PASSAGE_FALL);
            result->used_passage = true;
        }
        if (!arc_player_stands(player) && !player->motor.is_climbing) {
            result->has_flown |= !result->used_passage;
            if (player->feet.y < lowest && player->motor.velocity.y <= 0 && next == maneuver->count)
                break;
            continue;
        }
        bool has_been_away = result->has_flown || result->used_passage;
        if (!has_been_away && next < maneuver->count)
            continue;
        uint32_t section = arc_navmesh_section_of(pilot->mesh, search, player);
        if (section != ARC_NONE && (has_been_away || section != pilot->section)) {
            result->section = section;
            break;
        }
    }
    return !search->has_failed && meets(pilot, objective, result);
}

/* The search for the frames on which one input of an attempt works. */
struct timing {
    const struct arc_pilot *pilot;
    struct arc_attempt *attempt;
    const struct arc_objective *objective;
    uint32_t change; /* the input that is moved, or ARC_NONE for the take-off and all after it */
    bool moves_rest; /* The inputs from that one's frame on all move with it. */
};

/* Moves the changes from one frame on. Returns false if they would pass an earlier one. */
static bool move_rest(const struct arc_maneuver *maneuver, uint32_t frame, int64_t shift,
                      struct arc_maneuver *moved) {
    moved->count = maneuver->count;
    for (uint32_t i = 0; i < maneuver->count; i++) {
        struct arc_key_change change = maneuver->changes[i];
        if (change.frame < frame && change.frame >= frame + shift)
            return false;
        change.frame = change.frame < frame ? change.frame : (uint32_t)(change.frame + shift);
        moved->changes[i] = change;
    }
    return frame + shift > 0;
}

/* Moves one change of a maneuver. A press that comes earlier takes the release before it along.
 * Returns false if it would pass any other change of the same control. */
static bool move_change(const struct arc_maneuver *maneuver, uint32_t index, int64_t shift,
                        struct arc_maneuver *moved) {
    struct arc_key_change own = maneuver->changes[index];
    int64_t frames[ARC_MAX_KEY_CHANGES];
    for (uint32_t i = 0; i < maneuver->count; i++)
        frames[i] = maneuver->changes[i].frame + (i == index ? shift : 0);
    bool pushes = own.control == ARC_JUMP_CONTROL && own.value;
    int64_t following = INT64_MAX;
    moved->count = 0;
    for (uint32_t i = maneuver->count; i-- > 0;) {
        struct arc_key_change change = maneuver->changes[i];
        if (change.control == own.control) {
            if (i < index && pushes && !change.value && frames[i] >= following)
                frames[i] = following - 1;
            if (frames[i] < 0 || frames[i] >= following)
                return false;
            following = frames[i];
        }
        arc_maneuver_add(moved, (uint32_t)frames[i], change.control, change.value);
    }
    return true;
}

/* Returns whether the attempt still works with the input moved by `shift` frames. With `keeps`, the
 * attempt is then changed to that. */
static bool works(const struct timing *timing, int64_t shift, bool keeps) {
    struct arc_attempt *attempt = timing->attempt;
    const struct arc_runway *runway = attempt->runway;
    const struct arc_maneuver *maneuver = &attempt->maneuver;
    struct arc_maneuver moved;
    int64_t takeoff = attempt->takeoff;
    if (timing->change == ARC_NONE)
        takeoff += shift;
    else if (timing->moves_rest
                 ? move_rest(maneuver, maneuver->changes[timing->change].frame, shift, &moved)
                 : move_change(maneuver, timing->change, shift, &moved))
        maneuver = &moved;
    else
        return false;
    struct arc_maneuver_result result;
    if (takeoff < 0 || takeoff >= runway->states.count ||
        !arc_maneuver_play(timing->pilot, &runway->states.items[takeoff], maneuver,
                           timing->objective, &result))
        return false;
    if (keeps && timing->change != ARC_NONE)
        attempt->maneuver = moved;
    attempt->takeoff = keeps ? (uint32_t)takeoff : attempt->takeoff;
    if (keeps)
        attempt->frames_early = attempt->frames_late = 0;
    return true;
}

/* Returns by how many frames, up to `max`, the input can move toward `side`. It is known to work
 * with a shift of `known`, and `guess` is tried first. The search gallops away from the guess and
 * then bisects, so it takes the frames between two that work to work too. */
static uint32_t find_extent(const struct timing *timing, int side, uint32_t known, uint32_t guess,
                            uint32_t max) {
    int64_t good = known;
    int64_t bad = (int64_t)max + 1;
    int64_t probe = guess;
    bool has_worked = false;
    bool has_failed = false;
    for (int64_t stride = 1; good + 1 < bad; stride *= 2) {
        probe = probe <= good ? good + 1 : probe >= bad ? bad - 1 : probe;
        bool is_good = works(timing, side * probe, false);
        *(is_good ? &good : &bad) = probe;
        *(is_good ? &has_worked : &has_failed) = true;
        bool bisects = has_failed && (has_worked || stride > 1);
        probe = bisects ? (good + bad) / 2 : is_good ? probe + stride : probe - stride;
    }
    return (uint32_t)good;
}

/* Does the same for the take-off, but tries every frame, because a corner may catch the body on one
 * frame and not on the next. It goes on until it has `enough` frames, or a few more than `known`.
 */
static uint32_t find_takeoff_extent(const struct timing *timing, int side, uint32_t known,
                                    uint32_t max, int64_t enough) {
    int64_t end = known + timing->pilot->search->easy_slack / 2;
    end = end < enough ? enough : end;
    uint32_t extent = known;
    while (extent < max && extent < end && works(timing, side * ((int64_t)extent + 1), false))
        extent++;
    return extent;
}

/* Returns on how many consecutive frames a change works, or `enough` if that is fewer. `*middle`
 * receives the shift that puts the change in the middle of them. */
static uint32_t measure_change(const struct timing *timing, uint32_t enough, int64_t *middle) {
    uint32_t half = (enough - 1) / 2;
    uint32_t early = find_extent(timing, -1, 0, half, half);
    uint32_t late = find_extent(timing, 1, 0, enough - 1 - early, enough - 1 - early);
    if (early == half && early + late + 1 < enough)
        early = find_extent(timing, -1, early, enough - 1 - late, enough - 1 - late);
    *middle = ((int64_t)late - early) / 2;
    return early + late + 1;
}

static uint32_t centre_takeoff(struct timing *timing, uint32_t max_slack) {
    struct arc_attempt *attempt = timing->attempt;
    const struct arc_runway *runway = attempt->runway;
    timing->change = ARC_NONE;
    /* Take-offs before the runway's turn are in the same places as those after it. */
    uint32_t earliest =
        runway->first_takeoff < attempt->takeoff ? runway->first_takeoff : attempt->takeoff;
    uint32_t late = find_takeoff_extent(timing, 1, attempt->frames_late,
                                        runway->states.count - 1 - attempt->takeoff,
                                        (int64_t)max_slack - 1 - attempt->frames_early);
    uint32_t early =
        find_takeoff_extent(timing, -1, attempt->frames_early, attempt->takeoff - earliest,
                            (int64_t)max_slack - 1 - late);
    uint32_t first = attempt->takeoff - early;
    uint32_t last = attempt->takeoff + late;
    int64_t middle = ((int64_t)late - early) / 2;
    /* It is not worth a play to move a take-off that is well inside its window already. */
    if (middle && 3 * (early < late ? early : late) < early + late)
        works(timing, middle, true);
    /* A runway that does not leave its section ends against a wall. The body stays there, so a
     * take-off that works there works at any later time. */
    uint32_t window = last - first + 1;
    bool can_wait = !runway->has_left && last == runway->states.count - 1;
    can_wait |= attempt->is_standing && window > 1;
    return can_wait && window < max_slack ? max_slack : window;
}

/* Returns the least slack of the take-off and the changes, or `max_slack` if the take-off is not
 * timed and that is less. */
static uint32_t measure_all(struct timing *timing, uint32_t max_slack) {
    const struct arc_maneuver *maneuver = &timing->attempt->maneuver;
    uint32_t slack = timing->attempt->times_takeoff ? centre_takeoff(timing, max_slack) : max_slack;
    int64_t middle = 0;
    for (uint32_t i = 0; i < maneuver->count; i++) {
        timing->change = i;
        if (maneuver->changes[i].frame)
            slack = measure_change(timing, slack < max_slack ? slack : max_slack, &middle);
    }
    return slack;
}

/* The frame search presses a button at the first chance, such as the frame in which the body
 * touches a wall. In a chain of such presses none can come later without spoiling the next. This
 * spreads them out, by moving each to the middle of its frames together with all that follows it.
 */
static void spread_presses(struct timing *timing) {
    const struct arc_maneuver *maneuver = &timing->attempt->maneuver;
    timing->moves_rest = true;
    for (uint32_t i = 0; i + 1 < maneuver->count; i++) {
        struct arc_key_change change = maneuver->changes[i];
        int64_t middle = 0;
        timing->change = i;
        if (change.frame && change.value && change.control >= ARC_JUMP_CONTROL)
            measure_change(timing, timing->pilot->search->easy_slack, &middle);
        if (middle)
            works(timing, middle, true);
    }
    timing->moves_rest = false;
}

uint32_t arc_attempt_centre(const struct arc_pilot *pilot, struct arc_attempt *attempt,
                            const struct arc_objective *objective) {
    struct timing timing = {pilot, attempt, objective, ARC_NONE, false};
    const struct arc_maneuver *maneuver = &attempt->maneuver;
    uint32_t easy_slack = pilot->search->easy_slack;
    uint32_t max_slack = pilot->search->max_slack;
    bool has_timed_changes = maneuver->count && maneuver->changes[maneuver->count - 1].frame;
    if (!has_timed_changes)
        return attempt->times_takeoff ? centre_takeoff(&timing, max_slack) : ARC_UNTIMED;

    if (pilot->search->character->has_advanced_moves)
        spread_presses(&timing);

    /* Steering leaves its last turn in the middle of its window, but knows nothing of the button's
     * windows. Moving one input changes the windows of the others, so all are measured afterwards.
     */
    uint32_t last_turn = ARC_NONE;
    for (uint32_t i = 0; i < maneuver->count; i++)
        last_turn = maneuver->changes[i].control == ARC_STICK_CONTROL ? i : last_turn;
    for (uint32_t i = 0; i < maneuver->count; i++) {
        int64_t middle = 0;
        timing.change = i;
        if (maneuver->changes[i].frame && (i != last_turn || !attempt->times_takeoff))
            measure_change(&timing, easy_slack, &middle);
        if (middle)
            works(&timing, middle, true);
    }
    return measure_all(&timing, max_slack);
}
