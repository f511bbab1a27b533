/* The character's rules: how one frame of input changes a state. */
#include "oracle.h"

static void launch(struct state *s, double speed) {
    s->vy = speed;
    s->hold_left = s->coyote_left = s->lock_left = 0;
    s->dash_x = s->dash_y = 0;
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

/* Returns how far the body rises in `time`. A frame that passes the apex ends on it. */
static double fly(struct state *s, double time, double max_fall_speed) {
    bool was_rising = s->vy > 0;
    double held = was_rising ? min(s->hold_left, time) : 0;
    double time_left = time - held;
    double hang_speed = s->is_held ? game.hang_speed : 0;
    s->pending_y += s->vy * held;
    s->hold_left -= held;
    pull(s, s->is_cut ? game.cut_gravity : game.gravity, hang_speed, &time_left);
    pull(s, game.gravity * game.hang_factor, 0, &time_left);
    double to_apex = s->pending_y;
    s->vy = max(s->vy, -max_fall_speed);
    pull(s, game.fall_gravity * game.hang_factor, -min(hang_speed, max_fall_speed), &time_left);
    pull(s, game.fall_gravity, -max_fall_speed, &time_left);
    s->pending_y += s->vy * time_left;
    double distance = was_rising ? to_apex : s->pending_y;
    s->pending_y -= distance;
    return distance;
}

/* Returns -1 if the body touches a wall on its left, 1 if on its right, and otherwise 0. Between
 * two walls, the stick chooses. */
static int wall_side(const struct state *s, int stick) {
    bool on_left = touches_wall(s, -1);
    bool on_right = touches_wall(s, 1);
    return on_left && on_right ? stick : on_right - on_left;
}

/* Takes away the body's speed into a wall. */
static void stop_at_wall(struct state *s, int stick) {
    double side = s->vx > 0 ? 1 : -1;
    if (s->vx != 0 && touches_wall(s, side) && (stick == side || !touches_wall(s, -side)))
        s->vx = 0;
}

/* Returns how far the body runs in `duration`. */
static double run(struct state *s, int stick, double acceleration, double duration) {
    double target = stick * game.run_speed;
    if (isinf(acceleration)) {
        s->vx = isinf(game.air_acceleration) ? 0 : target;
        return target * duration;
    }
    double gap = target - s->vx;
    double time = acceleration > 0 ? min(fabs(gap) / acceleration, duration) : duration;
    double change = copysign(acceleration * time, gap);
    s->vx = time < duration ? target : s->vx + change;
    return s->vx * duration - change * time / 2;
}

/* Does what `fly` does, at no more than the slide's speed if the stick pushes the body against a
 * wall. A slide on a wall that is not real loses the state. */
static double fly_or_slide(struct state *s, int stick, double time) {
    bool slides = game.slide_speed < game.max_fall_speed && stick && touches_wall(s, stick);
    double distance = fly(s, time, slides ? game.slide_speed : game.max_fall_speed);
    if (slides && s->vy <= -game.slide_speed && !touches_real_wall(s, stick))
        touched.is_lost = true;
    return distance;
}

/* Applies the floor, the ceiling and the ladder. Returns whether the body stands or climbs. */
static bool follow_contacts(struct state *s, struct input input) {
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
        s->hold_left = s->lock_left = 0;
        s->dashes_used = 0;
    }
    return is_grounded;
}

/* Starts a jump from the floor, or else off a wall, or else in the air. A press that starts no jump
 * is never needed, so it loses the state. So does a jump off a wall that is not real. */
static void start_jump(struct state *s, int stick) {
    bool is_floor_jump = s->coyote_left > 0;
    int wall = !is_floor_jump && game.wall_jump_speed > 0 ? wall_side(s, stick) : 0;
    touched.is_lost |= is_dashing(s);
    if (is_floor_jump) {
        launch(s, game.jump_speed);
        s->hold_left = game.hold_time;
    } else if (wall) {
        touched.is_lost |= !touches_real_wall(s, wall);
        launch(s, game.wall_jump_speed);
        s->vx = -wall * game.wall_push_speed;
        s->lock_left = game.wall_lock_time;
    } else {
        touched.is_lost |= s->air_jumps_used++ >= game.air_jumps;
        launch(s, game.air_jump_speed);
    }
    s->is_held = true;
}

/* Returns whether a press of the dash button can start a dash in the next frame. A floor or a
 * ladder that the body has just come to gives its dashes back first. */
bool can_dash(const struct state *s) {
    return game.dash_count > 0 && !s->dash_was_down && s->cooldown_left <= 0 &&
           (s->dashes_used < game.dash_count || (s->on_floor && s->vy <= 0) || s->is_climbing);
}

/* Lets the dash button start a dash, and returns whether it has. A dash with no direction goes the
 * way that the body faces. The stick can ask for the same dash, so the search always aims it. */
static bool follow_dash_button(struct state *s, struct input input) {
    bool is_pressed = input.dash && !s->dash_was_down;
    s->dash_was_down = input.dash;
    if (is_pressed) {
        touched.is_lost |= s->cooldown_left > 0 || s->dashes_used++ >= game.dash_count;
        launch(s, 0);
        s->pending_y = 0;
        s->dash_x = input.stick;
        s->dash_y = (int8_t)(game.dash_has_eight_ways != 0 ? input.vertical : 0);
        s->lock_left = game.dash_time;
        s->cooldown_left = game.dash_time + game.dash_cooldown - INSTANT;
    }
    s->cooldown_left = max(0, s->cooldown_left - game.dt);
    return is_pressed;
}

/* Applies the contacts and the buttons. Returns whether the body then runs as on a floor. */
static bool follow_buttons(struct state *s, struct input input) {
    bool is_grounded = !is_dashing(s) && follow_contacts(s, input);
    if (game.dash_count > 0 && follow_dash_button(s, input))
        is_grounded = false;

    bool is_pressed = input.jump && !s->was_down;
    s->was_down = input.jump;
    if (is_pressed) {
        start_jump(s, input.stick);
    } else if (s->is_held && !input.jump) {
        s->vy = s->vy > 0 ? min(s->vy, game.cut_speed) * game.cut_factor : s->vy;
        s->hold_left = 0;
        s->is_held = false;
        s->is_cut = game.cut_gravity != game.gravity;
    }
    s->coyote_left = max(0, s->coyote_left - game.dt);
    return is_grounded && !is_pressed;
}

/* Plays the part of a frame in which a dash or a wall jump overrides the stick. Adds its movement
 * to (*dx, *dy), and returns how much of the frame is left. */
static double follow_lock(struct state *s, double *dx, double *dy) {
    double time = min(s->lock_left, game.dt);
    s->lock_left = s->lock_left - game.dt < INSTANT ? 0 : s->lock_left - game.dt;
    if (!is_dashing(s)) {
        *dx += s->vx * time;
        return game.dt - time;
    }
    double share = s->dash_x && s->dash_y ? sqrt(0.5) : 1;
    double speed = s->lock_left > 0 ? game.dash_speed : game.dash_end_speed;
    *dx += s->dash_x * share * game.dash_speed * time;
    *dy += s->dash_y * share * game.dash_speed * time;
    s->vx = s->dash_x * share * speed;
    s->vy = s->dash_y * share * speed;
    if (s->lock_left == 0)
        s->dash_x = s->dash_y = 0;
    return game.dt - time;
}

/* Plays one frame, and returns whether the body survives it. `touched` has what it met. */
bool play_frame(struct state *s, struct input input) {
    look_around(s);
    touched = (struct touches){0};
    bool is_grounded = follow_buttons(s, input);
    if (touched.is_lost)
        return false;
    stop_at_wall(s, input.stick);
    double dx = 0;
    double dy = 0;
    bool was_dashing = is_dashing(s);
    double steering_time = s->lock_left > 0 ? follow_lock(s, &dx, &dy) : game.dt;
    double flying_time = was_dashing ? steering_time : game.dt;
    if (steering_time >= INSTANT)
        dx += run(s, input.stick, is_grounded ? game.acceleration : game.air_acceleration,
                  steering_time);
    if (s->is_climbing)
        dy = input.vertical * game.climb_speed * game.dt;
    else if (flying_time >= INSTANT)
        dy += fly_or_slide(s, input.stick, flying_time);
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
