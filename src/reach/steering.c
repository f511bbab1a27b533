#include "reach/steering.h"

enum { STEP_COST = 3 }; /* in steps of the budget, for one frame of steering */

/* The horizontal state of a body in a corridor. */
struct arc_steered_body {
    double x, vx;
    bool has_touched; /* the goal */
};

/* What has become of a body. The values are the sides on which it has left the corridor. */
enum verdict { TOO_FAR_LEFT = -1, ARRIVES = 0, TOO_FAR_RIGHT = 1 };

/* Extends the pass of a goal back to the frame `frame`, or starts a new pass there. */
static void add_pass(struct arc_corridor *corridor, struct arc_sweep_touch touch, uint32_t frame) {
    for (uint32_t i = corridor->passes.count; i-- > 0;) {
        struct arc_goal_pass *pass = &corridor->passes.items[i];
        if (pass->goal == touch.goal && pass->first <= frame + 1) {
            pass->first = frame;
            return;
        }
    }
    arc_search_spend(corridor->search, corridor->passes.count);
    (void)ARC_PUSH(corridor->search, corridor->passes,
                   (struct arc_goal_pass){touch.left, touch.right, touch.goal, frame, frame});
}

void arc_corridor_trace(struct arc_corridor *corridor, const struct arc_link_sweep *sweep,
                        uint32_t index, double left, double right) {
    const struct arc_span *spans = sweep->spans.items;
    corridor->slices.count = corridor->passes.count = 0;
    corridor->has_walls = false;
    for (uint32_t i = index; spans[i].parent != ARC_NONE; i = spans[i].parent)
        if (!ARC_PUSH(corridor->search, corridor->slices,
                      (struct arc_corridor_slice){.jump = false}))
            return;
    arc_search_spend(corridor->search, STEP_COST * corridor->slices.count);
    const struct arc_span *span = &spans[index];
    for (uint32_t frame = corridor->slices.count; frame-- > 0; span = &spans[span->parent]) {
        const struct arc_sweep_frame *swept = &sweep->frames.items[span->frame];
        left = arc_clamp(left, span->left, span->right);
        right = arc_clamp(right, span->left, span->right);
        corridor->slices.items[frame] = (struct arc_corridor_slice){left, right, span->left_wall,
                                                                    span->right_wall, swept->jump};
        corridor->has_walls |= left <= span->left_wall || right >= span->right_wall;
        for (uint32_t i = 0; i < swept->goals.count && spans[index].goal != ARC_NONE; i++) {
            struct arc_sweep_touch touch = sweep->touches.items[swept->goals.first + i];
            if (touch.left < right && touch.right > left &&
                sweep->wants_goal(sweep->context, touch.goal))
                add_pass(corridor, touch, frame);
        }
        /* The steps are rounded, so a little is added. A wall can shorten any step to nothing. */
        left -= arc_max(span->max_step, 0) * (1 + 1e-6);
        right -= arc_min(span->min_step, 0) * (1 + 1e-6);
    }
    corridor->start_left = arc_clamp(left, span->left, span->right);
    corridor->start_right = arc_clamp(right, span->left, span->right);
}

void arc_corridor_free(struct arc_corridor *corridor) {
    ARC_RELEASE(corridor->search, corridor->slices);
    ARC_RELEASE(corridor->search, corridor->passes);
    ARC_RELEASE(corridor->search, corridor->bodies);
}

/* One way to begin a flight: a runway, what is done before the press, and the first stick. */
struct approach {
    const struct arc_runway *runway;
    /* The fraction of its speed that the body gives up by letting go of the stick before it jumps.
     */
    double braking;
    int stick;
    uint32_t first, last; /* the runway's states that may be the take-off */
    int heading;          /* the side toward which later states lie */
    /* Of those states, the ones from `early` to `late` come nearest to arriving without a turn. */
    uint32_t early, late;
    bool arrives;
};

struct steerer {
    const struct arc_corridor *corridor;
    const struct arc_steering_request *request;
    struct arc_search *search;
    uint32_t frame_count;
    double tolerance;
    uint32_t window_to_beat; /* A range in the air has no choice of take-offs, so there it is 0. */
    bool loses_speed;        /* The body has to accelerate, and may run into a wall. */
    uint32_t failed_frame;   /* in which the latest body has left the corridor */
    struct turn {
        uint32_t frame;
        int stick;
    } turns[ARC_MAX_STICK_TURNS];
    uint32_t turn_count;
};

/* Holds the stick from the start of `frame` to the end of the corridor, and returns an enum
 * verdict. If `trail` is not NULL, it receives the body at the start of each frame until it leaves
 * the corridor. */
static int follow(struct steerer *steerer, struct arc_steered_body body, uint32_t frame, int stick,
                  struct arc_steered_body *trail) {
    const struct arc_motor_setup *setup = &steerer->search->simulator.setup;
    const struct arc_corridor_slice *slices = steerer->corridor->slices.items;
    const struct arc_goal_pass *pass = steerer->request->pass;
    double acceleration = setup->character->air_acceleration;
    double tolerance = steerer->tolerance;
    uint32_t first = frame;
    int verdict = ARRIVES;
    for (; frame < steerer->frame_count && !verdict; frame++) {
        const struct arc_corridor_slice *slice = &slices[frame];
        if (trail)
            trail[frame] = body;
        if (body.vx > 0 ? body.x >= slice->right_wall : body.x <= slice->left_wall)
            body.vx = 0;
        body.x += arc_motor_run(setup, &body.vx, stick, acceleration);
        body.x = arc_min(arc_max(body.x, slice->left_wall), slice->right_wall);
        verdict = (body.x > slice->right + tolerance) - (body.x < slice->left - tolerance);
        if (!pass || body.has_touched || frame < pass->first || verdict)
            continue;
        body.has_touched =
            body.x > pass->left + 2.5 * tolerance && body.x < pass->right - 2.5 * tolerance;
        if (!body.has_touched && frame == pass->last)
            verdict = 2 * body.x > pass->left + pass->right ? TOO_FAR_RIGHT : TOO_FAR_LEFT;
    }
    arc_search_spend(steerer->search, STEP_COST * (frame - first));
    steerer->failed_frame = frame - 1;
    const struct arc_corridor_slice *last = &slices[steerer->frame_count - 1];
    if (verdict || !steerer->request->stop_section ||
        (body.vx > 0 ? body.x >= last->right_wall : body.x <= last->left_wall))
        return verdict;
    return arc_section_overshoot(steerer->request->stop_section, steerer->search, body.x, body.vx);
}

/* Returns the first frame from `first` to `end` at which a turn of the stick has a verdict that is
 * at least `least`, counted toward `side`. `trail` has the body at the start of each frame. */
static uint32_t bisect_turns(struct steerer *steerer, const struct arc_steered_body *trail,
                             uint32_t first, uint32_t end, int stick, int side, int least) {
    while (first < end) {
        uint32_t middle = first + (end - first) / 2;
        if (side * follow(steerer, trail[middle], middle, stick, NULL) >= least)
            end = middle;
        else
            first = middle + 1;
    }
    return first;
}

/* Holds the stick from `frame` on, and turns it at most `turns_left` times. The last turn comes in
 * the middle of the frames on which it works, and each other one as late as it can. Returns whether
 * the body arrives, and then leaves the turns in the steerer. */
static bool find_turns(struct steerer *steerer, struct arc_steered_body body, uint32_t frame,
                       int stick, uint32_t turns_left) {
    struct arc_steered_body *trail =
        steerer->corridor->bodies.items + (size_t)steerer->turn_count * steerer->frame_count;
    int side = follow(steerer, body, frame, stick, trail);
    uint32_t failed_frame = steerer->failed_frame;
    if (!side || !turns_left || failed_frame == frame)
        return !side;
    for (int next = stick - side; next >= -1 && next <= 1; next -= side) {
        uint32_t earliest = frame + 1;
        if (follow(steerer, trail[earliest], earliest, next, NULL) == side)
            continue;
        uint32_t latest =
            bisect_turns(steerer, trail, earliest + 1, failed_frame + 1, next, side, 1) - 1;
        struct turn *turn = &steerer->turns[steerer->turn_count++];
        *turn = (struct turn){latest, next};
        if (find_turns(steerer, trail[latest], latest, next, turns_left - 1)) {
            if (turn + 1 == steerer->turns + steerer->turn_count)
                turn->frame =
                    (bisect_turns(steerer, trail, earliest, latest, next, side, 0) + latest) / 2;
            return true;
        }
        steerer->turn_count--;
    }
    return false;
}

static uint32_t braking_frames(const struct steerer *steerer, const struct approach *approach,
                               uint32_t state) {
    const struct arc_search *search = steerer->search;
    double speed = fabs(arc_player_velocity(&approach->runway->states.items[state]).x);
    return (uint32_t)arc_min(
        1e6, ceil(approach->braking * speed / (search->character->acceleration * search->dt)));
}

/* Returns the body at the start of the corridor, if the approach leaves its runway at `state`. */
static struct arc_steered_body start_body(const struct steerer *steerer,
                                          const struct approach *approach, uint32_t state) {
    const struct arc_search *search = steerer->search;
    const struct arc_player *player = &approach->runway->states.items[state];
    struct arc_steered_body body = {player->feet.x, arc_player_velocity(player).x, false};
    if (approach->braking == 0)
        return body;
    double loss =
        braking_frames(steerer, approach, state) * search->character->acceleration * search->dt;
    double vx = copysign(arc_max(0, fabs(body.vx) - loss), body.vx);
    body.x +=
        arc_search_braking_distance(search, body.vx) - arc_search_braking_distance(search, vx);
    body.vx = vx;
    const struct arc_section *section =
        &steerer->corridor->takeoffs->mesh->sections.items[approach->runway->section];
    if (section->has_right_wall && body.x >= section->box.max.x)
        return (struct arc_steered_body){section->box.max.x, 0, false};
    if (section->has_left_wall && body.x <= section->box.min.x)
        return (struct arc_steered_body){section->box.min.x, 0, false};
    return body;
}

/* Returns -1 if a take-off is too early, 1 if it is too late, and else 0. Without `flies`, this
 * only asks whether it is at the corridor's start. */
static int judge_takeoff(struct steerer *steerer, const struct approach *approach, uint32_t state,
                         bool flies) {
    const struct arc_corridor *corridor = steerer->corridor;
    struct arc_steered_body body = start_body(steerer, approach, state);
    int verdict = (body.x > corridor->start_right + steerer->tolerance) -
                  (body.x < corridor->start_left - steerer->tolerance);
    if (!verdict && flies)
        verdict = follow(steerer, body, 0, approach->stick, NULL);
    return verdict * approach->heading;
}

/* Returns the first state from `first` to `end` whose verdict is at least `least`, or `end`. */
static uint32_t bisect_takeoffs(struct steerer *steerer, const struct approach *approach,
                                uint32_t first, uint32_t end, int least, bool flies) {
    while (first < end) {
        uint32_t middle = first + (end - first) / 2;
        if (judge_takeoff(steerer, approach, middle, flies) >= least)
            end = middle;
        else
            first = middle + 1;
    }
    return first;
}

/* Narrows an approach to the take-offs at the corridor's start. Returns false if there are none. */
static bool find_takeoffs(struct steerer *steerer, struct approach *approach) {
    const struct arc_runway *runway = approach->runway;
    approach->first = approach->last = steerer->request->range->state;
    approach->heading = 1;
    if (approach->first != ARC_NONE)
        return true;
    const struct arc_player *states = runway->states.items;
    uint32_t end = runway->ground_count;
    approach->heading = states[end - 1].feet.x < states[runway->first_takeoff].feet.x ? -1 : 1;
    /* A button that is still down from the last jump cannot be pressed. */
    uint32_t first = runway->first_takeoff + states[runway->first_takeoff].motor.was_down;
    approach->first = bisect_takeoffs(steerer, approach, first, end, 0, false);
    end = bisect_takeoffs(steerer, approach, approach->first, end, 1, false);
    approach->last = end - 1;
    return approach->first < end;
}

/* Goes from a take-off that arrives toward `end`, and returns the last that still does. */
static uint32_t last_good_takeoff(struct steerer *steerer, const struct approach *approach,
                                  uint32_t state, uint32_t end) {
    for (uint32_t count = 0; state != end && count < steerer->search->max_slack; count++) {
        uint32_t next = end > state ? state + 1 : state - 1;
        if (judge_takeoff(steerer, approach, next, true))
            break;
        state = next;
    }
    return state;
}

/* A wall takes a body's speed, so that a later take-off may end less far on. Bisection could then
 * miss the take-offs that arrive, and this tries some that are spread evenly instead. */
static void sample_window(struct steerer *steerer, struct approach *approach) {
    enum { FEW_SAMPLES = 3, MANY_SAMPLES = 24 };
    uint32_t count = approach->last - approach->first + 1;
    uint32_t stride =
        1 + (count - 1) / (steerer->request->max_turns > 1 ? MANY_SAMPLES : FEW_SAMPLES);
    approach->early = approach->first;
    for (uint32_t state = approach->first + stride / 2; state <= approach->last; state += stride) {
        int verdict = judge_takeoff(steerer, approach, state, true);
        approach->early = verdict < 0 ? state : approach->early;
        if (!verdict) {
            approach->arrives = true;
            approach->early = last_good_takeoff(steerer, approach, state, approach->first);
            approach->late = last_good_takeoff(steerer, approach, state, approach->last);
            return;
        }
    }
}

/* Finds the take-offs that arrive without a turn of the stick, or else the nearest to that. */
static void find_window(struct steerer *steerer, struct approach *approach) {
    if (steerer->loses_speed) {
        sample_window(steerer, approach);
        return;
    }
    /* Most approaches fail from all of their take-offs, which the two at the ends tell. */
    approach->early = approach->late = approach->first;
    int first = judge_takeoff(steerer, approach, approach->first, true);
    if (first > 0 || (first < 0 && approach->first == approach->last))
        return;
    int last = approach->first == approach->last
                   ? 0
                   : judge_takeoff(steerer, approach, approach->last, true);
    approach->early = approach->late = approach->last;
    if (last < 0)
        return;
    approach->early =
        !first ? approach->first
               : bisect_takeoffs(steerer, approach, approach->first + 1, approach->last, 0, true);
    approach->arrives = !first || !last || !judge_takeoff(steerer, approach, approach->early, true);
    if (approach->arrives && last)
        approach->late =
            bisect_takeoffs(steerer, approach, approach->early + 1, approach->last, 1, true) - 1;
}

/* Returns whether an approach, with no turn of the stick, jumps straight up from a standstill. */
static bool is_standing(const struct steerer *steerer, const struct approach *approach) {
    const struct arc_character *character = steerer->search->character;
    bool stops_at_once = isinf(character->acceleration) && isinf(character->air_acceleration);
    return steerer->request->range->state == ARC_NONE && approach->stick == 0 &&
           (approach->braking == 1 || stops_at_once);
}

static bool write_attempt(const struct steerer *steerer, const struct approach *approach,
                          uint32_t state, struct arc_attempt *attempt) {
    const struct arc_takeoff_range *range = steerer->request->range;
    const struct arc_runway *runway = approach->runway;
    struct arc_maneuver *maneuver = &attempt->maneuver;
    attempt->runway = runway;
    attempt->takeoff = state;
    attempt->times_takeoff = range->presses;
    attempt->is_standing = !steerer->turn_count && is_standing(steerer, approach);
    attempt->frames_early = attempt->frames_late = 0;
    maneuver->count = 0;
    /* `delay` is the number of frames from the take-off to the start of the corridor. */
    uint32_t delay = approach->braking == 0 ? 0 : braking_frames(steerer, approach, state);
    struct arc_keys keys = ARC_NO_KEYS;
    if (!range->presses) {
        delay = 1;
        attempt->takeoff = runway->ground_count - 1;
        keys = runway->last_keys;
        arc_maneuver_add(maneuver, 0, ARC_STICK_CONTROL, keys.stick);
    }
    if (keys.vertical) {
        arc_maneuver_add(maneuver, 0, ARC_VERTICAL_CONTROL, keys.vertical);
        arc_maneuver_add(maneuver, delay, ARC_VERTICAL_CONTROL, 0);
    }
    bool fits = approach->stick == keys.stick ||
                arc_maneuver_add(maneuver, delay, ARC_STICK_CONTROL, approach->stick);
    for (uint32_t i = 0; i < steerer->turn_count; i++)
        fits &= arc_maneuver_add(maneuver, delay + steerer->turns[i].frame, ARC_STICK_CONTROL,
                                 steerer->turns[i].stick);
    for (uint32_t i = 0; i < steerer->frame_count; i++) {
        bool jump = steerer->corridor->slices.items[i].jump;
        fits &= jump == keys.jump || arc_maneuver_add(maneuver, delay + i, ARC_JUMP_CONTROL, jump);
        keys.jump = jump;
    }
    return fits &&
           (!steerer->request->grabs ||
            arc_maneuver_add(maneuver, delay + steerer->frame_count, ARC_VERTICAL_CONTROL, 1));
}

/* This is enough for five runways, three sticks and every amount of braking. */
enum { MAX_APPROACHES = 5 * 3 * 9 };

/* Lists the approaches whose take-offs are at the corridor's start, the most natural first: running
 * on, then letting go of the stick or turning it with the press, and then braking before it. */
static uint32_t list_approaches(struct steerer *steerer, struct approach *approaches) {
    static const double brakings[] = {0, 1, 0.5, 0.25, 0.75, 0.12, 0.37, 0.62, 0.87};
    const struct arc_character *character = steerer->search->character;
    const struct arc_takeoff_range *range = steerer->request->range;
    bool can_brake = range->state == ARC_NONE && isfinite(character->air_acceleration);
    bool brakes_finely = arc_is_hard_to_steer(character) || steerer->search->is_fine;
    size_t braking_count = !can_brake ? 1 : brakes_finely ? ARC_COUNT(brakings) : 2;
    uint32_t count = 0;
    for (size_t i = 0; i < braking_count; i++) {
        uint32_t first = count;
        for (uint32_t j = 0; j < range->runways.count; j++) {
            const struct arc_runway *runway =
                &steerer->corridor->takeoffs->runways.items[range->runways.first + j];
            /* After braking, the simplest jump is one with the stick left alone. */
            approaches[count] =
                (struct approach){runway, brakings[i], .stick = i ? 0 : runway->direction};
            count += find_takeoffs(steerer, &approaches[count]);
        }
        uint32_t end = character->air_acceleration > 0 ? count : first;
        for (int other = 0; other < 2; other++) {
            for (uint32_t j = first; j < end; j++) {
                int stick = approaches[j].stick;
                approaches[count] = approaches[j];
                approaches[count++].stick = stick ? -stick * other : 1 - 2 * other;
            }
        }
    }
    return count;
}

/* Returns the approach with the most take-offs that arrive without a turn, or NULL. A jump from a
 * standstill counts as easy, because the player can wait there. */
static const struct approach *steer_straight(struct steerer *steerer, struct approach *approaches,
                                             uint32_t count) {
    const struct approach *best = NULL;
    uint32_t best_window = 0;
    for (uint32_t i = 0; i < count && best_window < steerer->request->enough_slack; i++) {
        struct approach *approach = &approaches[i];
        bool can_wait = is_standing(steerer, approach);
        /* Braking takes one more timed input, so it has to be clearly better. */
        uint32_t to_beat = best_window + (approach->braking > 0 ? best_window / 2 : 0);
        to_beat = best ? to_beat : steerer->window_to_beat;
        approach->early = approach->first;
        if (approach->last - approach->first < to_beat && !can_wait)
            continue;
        find_window(steerer, approach);
        uint32_t window = approach->arrives ? approach->late - approach->early + 1 : 0;
        window = can_wait && window > 1 ? steerer->search->max_slack + window : window;
        if (window > to_beat) {
            best = approach;
            best_window = window;
        }
    }
    return best;
}

bool arc_corridor_steer(struct arc_corridor *corridor, const struct arc_steering_request *request,
                        struct arc_attempt *attempt) {
    struct arc_search *search = corridor->search;
    if (search->has_failed)
        return false;
    struct steerer steerer = {corridor, request, search, corridor->slices.count,
                              .tolerance = search->field->skin / 2};
    steerer.window_to_beat = request->range->state == ARC_NONE ? request->slack_to_beat : 0;
    steerer.loses_speed = corridor->has_walls && isfinite(search->character->air_acceleration);
    struct approach approaches[MAX_APPROACHES];
    uint32_t count = list_approaches(&steerer, approaches);
    const struct approach *best = steer_straight(&steerer, approaches, count);
    if (best) {
        uint32_t state = (best->early + best->late) / 2;
        bool fits = write_attempt(&steerer, best, state, attempt);
        /* Among upright boxes, and along the exact curve, a corridor follows the simulator's rules
         * exactly. The take-offs that arrive in it then need not be played. */
        const struct arc_playfield *field = search->field;
        if (!field->has_slopes && !field->has_polygon_hazards && !search->has_lifts &&
            !search->simulator.setup.integrator && !request->grabs && best->braking == 0) {
            attempt->frames_early = state - best->early;
            attempt->frames_late = best->late - state;
        }
        return fits;
    }

    if (search->character->air_acceleration == 0 || !request->max_turns)
        return false;
    while (corridor->bodies.count < (ARC_MAX_STICK_TURNS + 1) * steerer.frame_count)
        if (!ARC_PUSH(search, corridor->bodies, (struct arc_steered_body){0, 0, false}))
            return false;
    /* A quick search turns the stick only after a plain running start. */
    if (request->max_turns == 1 && request->range->state == ARC_NONE &&
        count > request->range->runways.count)
        count = request->range->runways.count;
    for (uint32_t turns = 1; turns <= request->max_turns; turns += turns > 1 ? 2 : 1) {
        for (const struct approach *approach = approaches; approach < approaches + count;
             approach++) {
            const uint32_t states[] = {(approach->first + approach->last) / 2, approach->early};
            for (size_t i = 0; i < ARC_COUNT(states) && !search->has_failed; i++)
                if ((i == 0 || states[i] != states[0]) &&
                    approach->last - approach->first >= steerer.window_to_beat &&
                    find_turns(&steerer, start_body(&steerer, approach, states[i]), 0,
                               approach->stick, turns))
                    return write_attempt(&steerer, approach, states[i], attempt);
        }
    }
    return false;
}
