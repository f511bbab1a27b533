#include "core/play/kinematic.h"

/* In skins. Rounding never takes a body deeper than this into a solid, so a side that the feet are
 * further behind is not one that they are about to cross. It is no round number, so that the
 * smallest body, which is a whole number of skins wide, is never at exactly this depth. */
#define MAX_DEPTH 3.7

/* In skins: the same for the blocking face of a gate. A body with no width is widened by four skins
 * on each side, and must still count as outside a gate that it starts on. */
#define MAX_GATE_DEPTH 5.3

/* A move ends when this many contacts in a row have got the body nowhere. */
enum { MAX_STALLS = 4 };

/* A ray from the feet, with the first collider that stops it. */
struct cast {
    struct arc_vec2 from, direction;
    double skin;
    bool hits_springs; /* The top of a spring ends a fall, but is no obstacle to a move across. */
    bool is_hit;
    double distance; /* in lengths of `direction`: the ray's length, or the distance to the hit */
    struct arc_vec2 normal;
    struct arc_aabb box; /* the box of the collider that was hit */
    enum arc_collider_kind kind;
};

/* Decides between two hits at exactly the same distance, so that the order in which colliders are
 * visited does not matter. */
static bool wins_tie(const struct arc_collider *collider, struct arc_vec2 normal,
                     const struct cast *cast) {
    if (collider->kind != cast->kind)
        return collider->kind < cast->kind;
    if (fabs(normal.y) != fabs(cast->normal.y))
        return fabs(normal.y) > fabs(cast->normal.y);
    if (normal.x != cast->normal.x)
        return normal.x > cast->normal.x;
    return collider->box.max.x - collider->box.min.x > cast->box.max.x - cast->box.min.x;
}

/* A ray that slants down onto the very top of an upright side meets a corner, and rounding would
 * decide which side of it is hit. If the other side is a floor, this makes it the floor. */
static void prefer_floor_at_corner(const struct arc_collider *collider, const struct cast *cast,
                                   struct arc_ray_hit *hit) {
    struct arc_vec2 at = arc_add(cast->from, arc_scale(cast->direction, hit->contact));
    double top = arc_collider_top(collider, at.x);
    struct arc_vec2 normal =
        top < collider->box.max.y - cast->skin ? collider->normal : (struct arc_vec2){0, 1};
    if (at.y >= top - cast->skin && arc_normal_kind(normal) == ARC_FLOOR)
        hit->normal = normal;
}

/* Returns whether a ray enters a gate through its blocking face. */
static bool is_stopped_by_gate(const struct arc_collider *gate, struct arc_vec2 normal, double gap,
                               double skin) {
    return arc_dot(normal, arc_gate_normal(gate)) > 0 && gap >= -MAX_GATE_DEPTH * skin;
}

__attribute__((always_inline)) static inline void cast_at(const struct arc_collider *collider,
                                                          void *context) {
    struct cast *cast = context;
    struct arc_ray_hit hit = arc_collider_cast(collider, cast->from, cast->direction, cast->skin);
    /* A floor that is level with a spring's top is met first, whichever way rounding goes. */
    if (collider->kind == ARC_SPRING_TOP_COLLIDER)
        hit.contact += cast->skin / 2;
    if (hit.enter >= hit.exit || hit.exit <= 0 || hit.contact > cast->distance)
        return;
    if (hit.normal.y == 0 && cast->direction.y < 0)
        prefer_floor_at_corner(collider, cast, &hit);
    bool stops = collider->kind == ARC_SOLID_COLLIDER ? hit.gap >= -MAX_DEPTH * cast->skin
                 : arc_collider_is_gate(collider)
                     ? is_stopped_by_gate(collider, hit.normal, hit.gap, cast->skin)
                     : hit.gap >= -cast->skin && arc_normal_kind(hit.normal) == ARC_FLOOR;
    if (!stops || (collider->kind == ARC_SPRING_TOP_COLLIDER && !cast->hits_springs) ||
        (cast->is_hit && hit.contact == cast->distance && !wins_tie(collider, hit.normal, cast)))
        return;
    cast->is_hit = true;
    cast->distance = hit.contact;
    cast->normal = hit.normal;
    cast->box = collider->box;
    cast->kind = collider->kind;
}

/* Finds what stops the body within `length` times `direction`, or a skin beyond that. */
__attribute__((always_inline)) static inline struct cast
cast_body(const struct arc_kinematic_body *body, struct arc_vec2 direction, double length,
          bool hits_springs) {
    double skin = body->solids->field->skin;
    struct cast cast = {body->feet, direction, skin, hits_springs, .distance = length + skin};
    struct arc_vec2 end = arc_add(body->feet, arc_scale(direction, length));
    arc_collider_cache_search(body->solids, arc_padded_aabb(body->feet, end, 2 * skin), cast_at,
                              &cast);
    cast.distance = cast.is_hit ? arc_max(cast.distance, 0) : length;
    return cast;
}

/* Returns where a cast leaves the feet. Against a level or upright side that is exactly on it. */
static struct arc_vec2 end_of(const struct cast *cast) {
    struct arc_vec2 end = arc_add(cast->from, arc_scale(cast->direction, cast->distance));
    if (cast->is_hit && cast->normal.x == 0)
        end.y = cast->normal.y > 0 ? cast->box.max.y : cast->box.min.y;
    if (cast->is_hit && cast->normal.y == 0)
        end.x = cast->normal.x > 0 ? cast->box.max.x : cast->box.min.x;
    return end;
}

static void go_to(struct arc_kinematic_body *body, struct arc_vec2 to, bool is_walking) {
    if (body->listener)
        body->listener(body->feet, to, is_walking, body->context);
    body->feet = to;
}

static bool has_budget(const struct arc_kinematic_body *body) {
    return body->solids->budget->collision_tests > 0;
}

/* A straight stretch of floor that leads on from the feet toward one side. */
struct floor_ahead {
    struct arc_vec2 feet;
    double side, skin;
    bool is_found;
    double gradient; /* how far it climbs for each unit across */
    double end_x;
    struct arc_collider collider;
};

/* Of several floors that meet at the feet, the body follows the one that goes on highest. */
static void consider_floor(const struct arc_collider *collider, void *context) {
    struct floor_ahead *floor = context;
    double x = floor->feet.x + floor->side * floor->skin;
    if (!arc_collider_has_floor(collider) || x <= collider->box.min.x || x >= collider->box.max.x ||
        fabs(arc_collider_top(collider, floor->feet.x) - floor->feet.y) > MAX_DEPTH * floor->skin)
        return;
    double gradient = 0;
    double end_x = floor->side > 0 ? collider->box.max.x : collider->box.min.x;
    if (collider->normal.y != 0) {
        double crest = arc_collider_crest(collider);
        bool is_slanted = collider->normal.x * (x - crest) > 0;
        if (is_slanted && arc_normal_kind(collider->normal) != ARC_FLOOR)
            return;
        gradient = is_slanted ? -floor->side * collider->normal.x / collider->normal.y : 0;
        end_x = floor->side * (crest - x) > 0 ? crest : end_x;
    }
    if (floor->is_found &&
        (gradient != floor->gradient ? gradient < floor->gradient
                                     : floor->side * (end_x - floor->end_x) <= 0))
        return;
    *floor = (struct floor_ahead){floor->feet, floor->side, floor->skin, true,
                                  gradient,    end_x,       *collider};
}

/* Moves the body horizontally to `target_x`, and up any floor that is in the way. If `is_walking`,
 * it also follows its floor downhill. Returns whether a wall or a ceiling stopped it. */
static bool move_across(struct arc_kinematic_body *body, double target_x, bool is_walking) {
    const struct arc_playfield *field = body->solids->field;
    double side = target_x > body->feet.x ? 1 : -1;
    bool is_on_slope = is_walking && field->has_slopes;
    for (int stalls = 0; side * (target_x - body->feet.x) > 0 && has_budget(body);) {
        struct floor_ahead floor;
        floor.is_found = false;
        if (is_on_slope) {
            floor = (struct floor_ahead){body->feet, side, field->skin, .is_found = false};
            arc_collider_cache_search(
                body->solids, arc_padded_aabb(body->feet, body->feet, MAX_DEPTH * field->skin),
                consider_floor, &floor);
        }
        bool follows = floor.is_found && (is_walking || floor.gradient > 0);
        double x = follows && side * (target_x - floor.end_x) > 0 ? floor.end_x : target_x;
        struct arc_vec2 direction = {side, follows ? floor.gradient : 0};
        struct cast cast = cast_body(body, direction, side * (x - body->feet.x), false);
        if (!cast.is_hit) {
            double y = follows ? arc_collider_top(&floor.collider, x) : body->feet.y;
            go_to(body, (struct arc_vec2){x, y}, is_walking);
            continue;
        }
        go_to(body, end_of(&cast), is_walking);
        stalls = cast.distance > field->skin ? 0 : stalls + 1;
        if (arc_normal_kind(cast.normal) != ARC_FLOOR || stalls == MAX_STALLS)
            return true;
        is_on_slope = true;
    }
    return false;
}

/* What ended a move up or down. */
enum stop { NOT_STOPPED, STOPPED_BY_SOLID, STOPPED_BY_SPRING };

/* Returns whether a climbing body goes on down through a one-way top, which it does if the ladder
 * goes on under that top. */
static bool climbs_through(const struct arc_kinematic_body *body, const struct cast *cast) {
    struct arc_vec2 under = {body->feet.x, body->feet.y - MAX_DEPTH * cast->skin};
    return body->is_climbing && cast->kind == ARC_ONE_WAY_COLLIDER &&
           arc_is_on_ladder(body->solids->field, under, body->solids->budget);
}

/* Moves the body up or down by `dy`. A face that is too steep to be a floor or a ceiling takes none
 * of that distance, but pushes the body aside. With a `dy` of 0 this only feels for a floor. */
static enum stop move_vertically(struct arc_kinematic_body *body, double dy) {
    double sign = dy > 0 ? 1 : -1;
    double remaining = fabs(dy);
    struct arc_vec2 direction = {0, sign};
    double length = remaining;
    for (int stalls = 0; stalls < MAX_STALLS && has_budget(body);) {
        struct cast cast = cast_body(body, direction, length, true);
        go_to(body, end_of(&cast), false);
        remaining = arc_max(0, remaining - cast.distance);
        stalls = cast.distance > cast.skin ? 0 : stalls + 1;
        if (!cast.is_hit && remaining == 0)
            return NOT_STOPPED;

        length = remaining;
        if (!cast.is_hit) {
            direction.x = 0;
        } else if (dy < 0 && climbs_through(body, &cast)) {
            arc_kinematic_drop_through(body);
            length = remaining = arc_max(0, remaining - 2 * cast.skin);
        } else if (arc_normal_kind(cast.normal) != ARC_WALL || cast.normal.x * direction.x < 0) {
            /* A body that is wedged between two steep faces has met a floor or a ceiling too. */
            return cast.kind == ARC_SPRING_TOP_COLLIDER ? STOPPED_BY_SPRING : STOPPED_BY_SOLID;
        } else {
            direction.x = -sign * cast.normal.y / cast.normal.x;
            double face_end = direction.x > 0 ? cast.box.max.x : cast.box.min.x;
            length = arc_clamp((face_end - body->feet.x) / direction.x, 0, remaining);
        }
    }
    return STOPPED_BY_SOLID;
}

/* The ladders at a point. It keeps the nearest of their middles on each side, which are infinitely
 * far away until one is found. */
struct ladder_search {
    const struct arc_playfield *field;
    struct arc_vec2 point;
    double left_middle, right_middle;
};

static void take_ladder(struct ladder_search *search, size_t index) {
    struct arc_aabb box = arc_solid_aabb(&search->field->world->definition.ladders[index]);
    double middle = (box.min.x + box.max.x) / 2;
    if (middle < search->point.x)
        search->left_middle = arc_max(search->left_middle, middle);
    else
        search->right_middle = arc_min(search->right_middle, middle);
}

static void consider_ladder(const struct arc_collider *collider, void *context) {
    struct ladder_search *search = context;
    if (arc_collider_depth(collider, search->point) >= -search->field->skin)
        take_ladder(search, collider->index);
}

/* Returns the x of the nearest middle of a ladder at `point`, or NaN if there is no ladder. A point
 * that is halfway between two middles has no side to prefer, and gets its own x. */
static double ladder_middle(const struct arc_playfield *field, struct arc_vec2 point,
                            struct arc_budget *budget) {
    if (!field->world->ladders)
        return ARC_ABSENT;
    struct ladder_search search = {field, point, -INFINITY, INFINITY};
    arc_colliders_search(field, ARC_LADDER_LAYER, arc_padded_aabb(point, point, field->skin),
                         budget, consider_ladder, &search);
    struct arc_scene scene = {field->world->ladders, .axes = field->axes, .budget = budget};
    size_t polygon =
        field->has_polygon_ladders ? arc_scene_polygon_around(&scene, point) : ARC_NO_SOLID;
    if (polygon != ARC_NO_SOLID)
        take_ladder(&search, polygon);

    double to_left = point.x - search.left_middle;
    double to_right = search.right_middle - point.x;
    if (isinf(to_left) && isinf(to_right))
        return ARC_ABSENT;
    if (fabs(to_left - to_right) <= field->skin)
        return point.x;
    return to_left < to_right ? search.left_middle : search.right_middle;
}

bool arc_is_on_ladder(const struct arc_playfield *field, struct arc_vec2 feet,
                      struct arc_budget *budget) {
    return arc_given(ladder_middle(field, feet, budget));
}

/* The lowest point at which the vertical line at `x` crosses a ladder's outline above `min_y`. */
struct outline_search {
    double x, min_y, lowest;
};

static void consider_outline(const struct arc_collider *collider, void *context) {
    struct outline_search *search = context;
    double x = arc_clamp(search->x, collider->box.min.x, collider->box.max.x);
    const double heights[] = {collider->box.min.y, arc_collider_top(collider, x)};
    for (size_t i = 0; i < ARC_COUNT(heights); i++)
        if (heights[i] > search->min_y)
            search->lowest = arc_min(search->lowest, heights[i]);
}

/* Returns how much of a climb of `dy` stays on ladders, which may stand on one another. */
static double limit_climb(const struct arc_kinematic_body *body, double dy) {
    const struct arc_playfield *field = body->solids->field;
    struct arc_budget *budget = body->solids->budget;
    struct arc_vec2 end = {body->feet.x, body->feet.y + dy};
    for (struct arc_vec2 top = body->feet; top.y < end.y && has_budget(body);) {
        struct outline_search outline = {top.x, top.y + field->skin, end.y};
        arc_colliders_search(field, ARC_LADDER_LAYER, arc_padded_aabb(top, end, field->skin),
                             budget, consider_outline, &outline);
        double halfway = arc_max((top.y + outline.lowest) / 2, top.y + 2 * field->skin);
        if (!arc_is_on_ladder(field, (struct arc_vec2){top.x, halfway}, budget))
            return top.y - body->feet.y;
        top.y = outline.lowest;
    }
    return dy;
}

/* If a solid is in the way of a climb, and would be less so at the ladder's middle, this moves the
 * body there. That is how it gets through a hole that is only as wide as the ladder. */
static void centre_on_ladder(struct arc_kinematic_body *body, double dy) {
    const struct arc_playfield *field = body->solids->field;
    struct arc_kinematic_body straight = {body->solids, body->feet, true, NULL, NULL};
    struct arc_kinematic_body centred = straight;
    if (move_vertically(&straight, dy) != STOPPED_BY_SOLID)
        return;
    double middle_x = ladder_middle(field, body->feet, body->solids->budget);
    if (!arc_given(middle_x))
        return;
    move_across(&centred, middle_x, false);
    move_vertically(&centred, dy);
    if (copysign(1, dy) * (centred.feet.y - straight.feet.y) > MAX_DEPTH * field->skin)
        move_across(body, middle_x, false);
}

/* The search for the walls that a body touches. */
struct wall_search {
    struct arc_vec2 feet;
    double skin;
    bool on_left, on_right;
};

/* Returns whether a solid is within a skin of the body toward `side`, and is too steep to walk up.
 */
static inline bool is_wall(const struct arc_collider *collider, const struct wall_search *search,
                           double side) {
    struct arc_ray_hit hit =
        arc_collider_cast(collider, search->feet, (struct arc_vec2){side, 0}, search->skin);
    return hit.enter < hit.exit && hit.exit > 0 && hit.contact <= search->skin &&
           hit.gap >= -MAX_DEPTH * search->skin && arc_normal_kind(hit.normal) != ARC_FLOOR;
}

__attribute__((noinline)) static void consider_gate_as_wall(const struct arc_collider *gate,
                                                            struct wall_search *search) {
    double side = -arc_gate_normal(gate).x;
    if (side == 0)
        return;
    struct arc_ray_hit hit =
        arc_collider_cast(gate, search->feet, (struct arc_vec2){side, 0}, search->skin);
    if (hit.enter < hit.exit && hit.contact <= search->skin &&
        is_stopped_by_gate(gate, hit.normal, hit.gap, search->skin))
        *(side < 0 ? &search->on_left : &search->on_right) = true;
}

static inline void consider_wall(const struct arc_collider *collider, void *context) {
    struct wall_search *search = context;
    /* The floor that the body stands on is always near, and is quickly ruled out. */
    if (search->feet.y >= collider->box.max.y)
        return;
    if (collider->kind != ARC_SOLID_COLLIDER) {
        if (arc_collider_is_gate(collider))
            consider_gate_as_wall(collider, search);
        return;
    }
    search->on_left |= is_wall(collider, search, -1);
    search->on_right |= is_wall(collider, search, 1);
}

static void find_walls(const struct arc_kinematic_body *body, struct arc_contacts *contacts) {
    struct wall_search search = {body->feet, body->solids->field->skin, false, false};
    arc_collider_cache_search(body->solids,
                              arc_padded_aabb(body->feet, body->feet, 2 * search.skin),
                              consider_wall, &search);
    contacts->on_left_wall = search.on_left;
    contacts->on_right_wall = search.on_right;
}

/* What lies along a frame's move, as far as move_freely cares. */
struct surroundings {
    struct arc_vec2 feet; /* after the move across */
    double skin;
    bool has_floors;    /* There are level floors at exactly the height of the feet. */
    bool is_supported;  /* One of those is under the feet. */
    bool has_obstacles; /* There is anything else. */
};

static inline void consider_surroundings(const struct arc_collider *collider, void *context) {
    struct surroundings *near = context;
    const struct arc_aabb *box = &collider->box;
    if (box->max.y != near->feet.y || collider->normal.y != 0 ||
        !arc_collider_has_floor(collider)) {
        near->has_obstacles = true;
        return;
    }
    near->has_floors = true;
    near->is_supported |=
        near->feet.x - box->max.x < -near->skin && box->min.x - near->feet.x < -near->skin;
}

/* Most frames are spent in open air, or on a level floor with no wall near. This makes such a move
 * with one look at the colliders, and gives exactly the result that the general method would.
 * Returns false, and changes nothing, if the move is of any other kind. */
static inline bool move_freely(struct arc_kinematic_body *body, struct arc_vec2 displacement,
                               struct arc_contacts *contacts) {
    double skin = body->solids->field->skin;
    struct arc_vec2 end = arc_add(body->feet, displacement);
    struct surroundings near = {{end.x, body->feet.y}, skin, false, false, false};
    arc_collider_cache_search(body->solids, arc_padded_aabb(body->feet, end, MAX_DEPTH * skin),
                              consider_surroundings, &near);
    bool is_falling = displacement.y <= 0;
    if (near.has_obstacles || (near.has_floors && is_falling && !near.is_supported))
        return false;

    bool is_walking = contacts->on_floor && is_falling;
    *contacts = (struct arc_contacts){.on_floor = near.is_supported && is_falling,
                                      .on_ladder = contacts->on_ladder};
    if (end.x != body->feet.x)
        go_to(body, near.feet, is_walking);
    go_to(body, contacts->on_floor ? near.feet : end, false);
    return true;
}

/* Makes a move of any kind. */
__attribute__((noinline)) static void move_and_collide(struct arc_kinematic_body *body,
                                                       struct arc_vec2 displacement,
                                                       struct arc_contacts *contacts) {
    bool is_walking = contacts->on_floor && displacement.y <= 0;
    bool is_blocked = move_across(body, body->feet.x + displacement.x, is_walking);

    double y = body->feet.y;
    double dy = displacement.y;
    if (body->is_climbing && dy != 0) {
        dy = dy > 0 ? limit_climb(body, dy) : dy;
        centre_on_ladder(body, dy);
    }
    bool is_stopped = move_vertically(body, dy) == STOPPED_BY_SOLID;
    contacts->on_floor = is_stopped && dy <= 0;
    contacts->on_ceiling = is_stopped && dy > 0;

    /* A body that walks up a slope into a ceiling is stopped as if by a wall. */
    is_blocked &= fabs(body->feet.y - y) <= body->solids->field->skin;
    find_walls(body, contacts);
    contacts->on_left_wall |= is_blocked && displacement.x < 0;
    contacts->on_right_wall |= is_blocked && displacement.x > 0;
}

void arc_kinematic_move(struct arc_kinematic_body *body, struct arc_vec2 displacement,
                        struct arc_contacts *contacts) {
    if (body->is_climbing || !move_freely(body, displacement, contacts))
        move_and_collide(body, displacement, contacts);
}

struct support_search {
    struct arc_vec2 feet;
    double skin;
    bool has_one_way, has_solid, has_fixed_floor;
};

static void consider_support(const struct arc_collider *collider, void *context) {
    struct support_search *search = context;
    if (!arc_collider_supports(collider, search->feet, search->skin) ||
        arc_collider_is_gate(collider))
        return;
    search->has_one_way |= collider->kind == ARC_ONE_WAY_COLLIDER;
    search->has_solid |= collider->kind == ARC_SOLID_COLLIDER;
    search->has_fixed_floor |= collider->index != ARC_PLATFORM_INDEX;
}

static struct support_search find_support(const struct arc_kinematic_body *body) {
    struct support_search search = {body->feet, body->solids->field->skin, .has_solid = false};
    arc_collider_cache_search(body->solids, arc_padded_aabb(body->feet, body->feet, search.skin),
                              consider_support, &search);
    return search;
}

bool arc_kinematic_is_on_one_way(const struct arc_kinematic_body *body) {
    struct support_search search = find_support(body);
    return search.has_one_way && !search.has_solid;
}

bool arc_kinematic_is_on_fixed_floor(const struct arc_kinematic_body *body) {
    return find_support(body).has_fixed_floor;
}

/* Of the platforms that act on a body, the one whose top ends up highest wins, and then the first.
 */
struct ride_search {
    const struct arc_kinematic_body *body;
    double earlier;
    bool is_on_floor;
    uint32_t platform; /* or UINT32_MAX */
    struct arc_vec2 to;
};

static void consider_ride(struct ride_search *search, uint32_t index) {
    const struct arc_collider_cache *cache = search->body->solids;
    const struct arc_playfield *field = cache->field;
    struct arc_vec2 feet = search->body->feet;
    struct arc_aabb before = arc_platform_box_at(&field->platforms[index], search->earlier);
    struct arc_aabb after = arc_platform_box_at(&field->platforms[index], cache->time);
    double reach = field->body.width / 2 - field->skin;
    bool carries = search->is_on_floor && fabs(feet.y - before.max.y) <= field->skin &&
                   feet.x > before.min.x - reach && feet.x < before.max.x + reach;
    bool lifts = feet.y >= before.max.y - field->skin && feet.y < after.max.y &&
                 feet.x > after.min.x - reach && feet.x < after.max.x + reach;
    bool wins = search->platform == UINT32_MAX || after.max.y > search->to.y ||
                (after.max.y == search->to.y && index < search->platform);
    if (!(carries || lifts) || !wins)
        return;
    search->platform = index;
    search->to =
        (struct arc_vec2){feet.x + (carries ? after.min.x - before.min.x : 0), after.max.y};
}

bool arc_kinematic_ride(struct arc_kinematic_body *body, double earlier, bool is_on_floor) {
    const struct arc_playfield *field = body->solids->field;
    struct ride_search search = {body, earlier, is_on_floor, UINT32_MAX, body->feet};
    struct arc_aabb_tree_search found;
    arc_aabb_tree_search(&found, &field->fixture_tree,
                         arc_padded_aabb(body->feet, body->feet, field->body.width / 2),
                         body->feet);
    for (const struct arc_aabb_item *item; (item = arc_aabb_tree_next(&found));)
        if (item->solid - field->door_count < field->platform_count)
            consider_ride(&search, item->solid - (uint32_t)field->door_count);
    size_t *tests = &body->solids->budget->collision_tests;
    *tests -= *tests > 4 * found.tests ? 4 * found.tests : *tests;
    /* A body that also stands on a fixed floor stays there, unless the platform rises. */
    if (search.platform == UINT32_MAX ||
        (search.to.y <= body->feet.y + field->skin && arc_kinematic_is_on_fixed_floor(body)))
        return false;
    move_across(body, search.to.x, false);
    move_vertically(body, search.to.y - body->feet.y);
    return true;
}

/* The search for a top along the vertical line through a point. */
struct top_search {
    struct arc_vec2 point;
    double skin;
    double top;
    bool is_floor;
    int side;        /* toward which the wall lies, or 0 in a search for a one-way top */
    double gate_top; /* the highest top of the gates that block the way to that side */
};

static bool has_floor_at(const struct arc_collider *collider, double x, double skin) {
    return arc_collider_top(collider, x) >= collider->box.max.y - skin ||
           arc_normal_kind(collider->normal) == ARC_FLOOR;
}

/* Keeps the highest top of the solids that the point is in, and that of the gates. */
static void consider_wall_top(const struct arc_collider *collider, void *context) {
    struct top_search *search = context;
    double top = arc_collider_top(collider, search->point.x);
    if (collider->kind == ARC_SOLID_COLLIDER && top > search->top &&
        arc_collider_depth(collider, search->point) > search->skin / 2) {
        search->top = top;
        search->is_floor = has_floor_at(collider, search->point.x, search->skin);
    } else if (arc_collider_is_gate(collider) && arc_gate_normal(collider).x == -search->side &&
               arc_collider_depth(collider, search->point) > search->skin / 2) {
        search->gate_top = arc_max(search->gate_top, top);
    }
}

/* Keeps the lowest one-way top above the point. */
static void consider_one_way_top(const struct arc_collider *collider, void *context) {
    struct top_search *search = context;
    double x = search->point.x;
    double top = arc_collider_top(collider, x);
    if (collider->kind == ARC_ONE_WAY_COLLIDER && top > search->point.y + search->skin &&
        arc_collider_supports(collider, (struct arc_vec2){x, top}, search->skin) &&
        has_floor_at(collider, x, search->skin))
        search->top = arc_min(search->top, top);
}

/* Returns `height` if the body can go straight up that far, and otherwise 0. */
static double height_if_clear(const struct arc_kinematic_body *body, double height,
                              double max_height) {
    double skin = body->solids->field->skin;
    if (height > max_height + skin)
        return 0;
    struct cast cast = cast_body(body, (struct arc_vec2){0, 1}, height, false);
    return cast.distance < height - skin ? 0 : arc_min(height, max_height);
}

double arc_kinematic_wall_top(const struct arc_kinematic_body *body, int side, double max_height) {
    double skin = body->solids->field->skin;
    struct top_search search = {{body->feet.x + side * MAX_DEPTH * skin, body->feet.y},
                                skin,
                                body->feet.y,
                                false,
                                side,
                                -INFINITY};
    /* Solids that stand on one another overlap once they are grown by the body, so this goes up
     * from one to the next until it comes to a top where the body fits. */
    do {
        search.point.y = search.top;
        arc_collider_cache_search(body->solids, (struct arc_aabb){search.point, search.point},
                                  consider_wall_top, &search);
        /* A gate continues the wall, but its own top is no ledge. */
        if (search.gate_top > search.top + skin) {
            search.top = search.gate_top;
            search.is_floor = false;
        }
    } while (search.top > search.point.y && search.top - body->feet.y <= max_height + skin &&
             has_budget(body));
    return search.is_floor ? height_if_clear(body, search.top - body->feet.y, max_height) : 0;
}

double arc_kinematic_one_way_top(const struct arc_kinematic_body *body, double max_height) {
    struct top_search search = {body->feet, body->solids->field->skin, INFINITY, .is_floor = false};
    struct arc_vec2 highest = {body->feet.x, body->feet.y + max_height};
    arc_collider_cache_search(body->solids, arc_padded_aabb(body->feet, highest, search.skin),
                              consider_one_way_top, &search);
    return height_if_clear(body, search.top - body->feet.y, max_height);
}

struct overlap_search {
    struct arc_vec2 feet;
    double max_depth;
    bool overlaps;
};

static void consider_overlap(const struct arc_collider *collider, void *context) {
    struct overlap_search *search = context;
    search->overlaps |= collider->kind == ARC_SOLID_COLLIDER &&
                        arc_collider_depth(collider, search->feet) > search->max_depth;
}

static bool fits_at(const struct arc_kinematic_body *body, struct arc_vec2 feet) {
    const struct arc_playfield *field = body->solids->field;
    struct overlap_search search = {feet, 1.5 * field->skin, false};
    arc_collider_cache_search(body->solids, (struct arc_aabb){feet, feet}, consider_overlap,
                              &search);
    struct arc_scene scene = arc_playfield_scene(field, body->solids->budget);
    return !search.overlaps &&
           (!field->has_slopes || arc_scene_polygon_around(&scene, feet) == ARC_NO_SOLID);
}

/* Returns the feet moved so that the body does not stick out over an edge that is a wall. Feet that
 * are themselves beyond the edge are left there. */
static struct arc_vec2 inside_edges(const struct arc_playfield *field, struct arc_vec2 feet) {
    struct arc_aabb bounds = field->bounds;
    if (field->edges[ARC_LEFT_EDGE] == ARC_WALL_EDGE && feet.x >= bounds.min.x)
        feet.x = arc_max(feet.x, bounds.min.x + field->body.width / 2);
    if (field->edges[ARC_RIGHT_EDGE] == ARC_WALL_EDGE && feet.x <= bounds.max.x)
        feet.x = arc_min(feet.x, bounds.max.x - field->body.width / 2);
    if (field->edges[ARC_TOP_EDGE] == ARC_WALL_EDGE && feet.y <= bounds.max.y)
        feet.y = arc_min(feet.y, bounds.max.y - field->body.height);
    return feet;
}

bool arc_kinematic_fit(struct arc_kinematic_body *body) {
    const struct arc_playfield *field = body->solids->field;
    if (fits_at(body, body->feet))
        return true;
    /* The playfield's body may be a little larger than the real one. */
    double x = (field->body.width - field->real_body.width) / 2;
    double y = field->body.height - field->real_body.height;
    const struct arc_vec2 nudges[] = {{0, 0},  {0, 2 * x}, {x, 0},  {-x, 0},
                                      {0, -y}, {x, -y},    {-x, -y}};
    struct arc_vec2 inside = inside_edges(field, body->feet);
    for (size_t i = 0; i < ARC_COUNT(nudges); i++) {
        if (fits_at(body, arc_add(inside, nudges[i]))) {
            body->feet = arc_add(inside, nudges[i]);
            /* A body that was lifted off a slope is put back down on it. */
            move_vertically(body, -arc_max(nudges[i].y, 0));
            return true;
        }
    }
    return false;
}
