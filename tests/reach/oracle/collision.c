/* The oracle's collision: it moves the body through the level, and notes what the body touches. */
#include "oracle.h"

#define TOUCH 1.5 /* A spring is grown by this many skins, so that a touch is an overlap. */
#define FLOOR_COSINE 0.6427 /* The steepest floor is at 50°. */

enum { GRID_SIZE = 96 };

/* Each cell lists, by role, the shapes that a body in it can meet within one frame. */
static struct shape_list {
    struct shape *items;
    size_t count;
} grid[GRID_SIZE][GRID_SIZE][ROLE_COUNT];

static const struct shape_list *near; /* the shapes near the body, by role */
struct touches touched;

/* Loops over the shapes near the body that have a role. */
#define EACH(name, role)                                                                           \
    for (const struct shape *(name) = near[role].items;                                            \
         (name) < near[role].items + near[role].count; (name)++)

static size_t grid_index(double value, double low, double high) {
    return (size_t)min(max((value - low) / (high - low) * GRID_SIZE, 0), GRID_SIZE - 1);
}

/* Grows a shape by the body's size, and adds it to the cells near it. */
void add_shape(enum role role, struct shape shape) {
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

void look_around(const struct state *s) {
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
double ladder_middle(double x, double y) {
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
void move_across(struct state *s, double distance, bool is_walking) {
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
bool move_vertically(struct state *s, double distance) {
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

bool touches_wall(const struct state *s, double side) {
    struct hit hit;
    EACH(shape, SOLID) {
        if (meets(shape, s, side, 0, 0, &hit) && hit.normal_y < FLOOR_COSINE)
            return true;
    }
    return false;
}

/* Returns whether the body touches a wall that the level's author has built. The walls that stand
 * for the edges of the bounds have no top, and do not count. Nor does a wall above the bounds. */
bool touches_real_wall(const struct state *s, double side) {
    struct hit hit;
    EACH(shape, SOLID) {
        if (isfinite(shape->top) && meets(shape, s, side, 0, 0, &hit) &&
            hit.normal_y < FLOOR_COSINE)
            return s->y < game.bounds_top;
    }
    return false;
}

/* Shortens a climb to end at the ladder's top, and moves the body to the ladder's middle if it gets
 * further from there. Returns how far it is to climb. */
double prepare_climb(struct state *s, double distance) {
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
bool walks_on_hazards(double from, double to, double y) {
    EACH(hazard, HAZARD) {
        double x = min(max((hazard->left + hazard->right) / 2, min(from, to)), max(from, to));
        if (is_underfoot(hazard, x, y) &&
            (stands_on_hazards(x, y) || stands_on_hazards(from, y) || stands_on_hazards(to, y)))
            return true;
    }
    return false;
}
