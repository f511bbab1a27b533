/* arcd for C99 and C++11: exact jumps, bounces, throws and aimed shots, and a platformer character
 * that moves a frame at a time. Build with `pkg-config --cflags --libs arcd`.
 *
 *     arcd_jump_def def = arcd_default_jump_def();
 *     def.height = 3;
 *     def.apex_time = 0.5;
 *     arcd_error error;
 *     arcd_trajectory *jump = arcd_solve_jump(&def, &error);
 *     if (!jump)
 *         puts(error.message);
 *     arcd_destroy_trajectory(jump);
 *
 * A member of a definition means the same as the request field of that name in arcd's HTTP API.
 * Times are in seconds, angles are in degrees, and lengths are in any one unit. A position is that
 * of the feet, which are the middle of the body's bottom edge.
 *
 * There is no global state. Threads may share worlds and trajectories, which never change. A
 * character belongs to one thread at a time. Results do not depend on the program's locale. */
#ifndef ARCD_H
#define ARCD_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The value of a number that is not given. NaN and infinity are always errors. */
#define ARCD_UNSET (-DBL_MAX)

/* Geometry */

typedef struct arcd_vec2 {
    double x, y;
} arcd_vec2;

/* A two-dimensional game leaves z at 0. */
typedef struct arcd_vec3 {
    double x, y, z;
} arcd_vec3;

typedef struct arcd_size {
    double width, height;
} arcd_size;

/* x and y are the rectangle's smallest coordinates. */
typedef struct arcd_rect {
    double x, y, width, height;
} arcd_rect;

/* The direction in which y grows. The default is the world's direction, or else up. */
typedef enum arcd_y_axis { ARCD_Y_DEFAULT, ARCD_Y_UP, ARCD_Y_DOWN } arcd_y_axis;

/* The coordinate that is the height of a throw. With y, which is the default, a world is seen from
 * the side and needs every z to be 0. With z, it is a map seen from above. */
typedef enum arcd_up_axis { ARCD_UP_AXIS_Y, ARCD_UP_AXIS_Z } arcd_up_axis;

/* Errors
 *
 * A function that fails returns NULL or false, and fills in `error` unless that is NULL. It leaves
 * `error` alone if it succeeds. The destroy functions accept NULL, and do nothing with it. */

typedef enum arcd_error_code {
    ARCD_ERROR_INVALID = 1,  /* A value is out of range, NaN, infinite or of the wrong type. */
    ARCD_ERROR_MISSING,      /* A required value is not given, or a pointer is NULL. */
    ARCD_ERROR_CONFLICT,     /* Two values contradict each other. */
    ARCD_ERROR_INFEASIBLE,   /* The values are valid, but no trajectory fits them. */
    ARCD_ERROR_LIMIT,        /* The input or the work is past one of arcd's limits. */
    ARCD_ERROR_MALFORMED,    /* A text is not valid JSON or XML. */
    ARCD_ERROR_UNKNOWN_NAME, /* There is no such route or field. */
    ARCD_ERROR_OUT_OF_MEMORY
} arcd_error_code;

typedef struct arcd_error {
    arcd_error_code code;
    char field[96];          /* The field at fault, as in "apex_hang.speed". It may be empty. */
    char message[1024];      /* The cause, in English and UTF-8. */
    double nearest;          /* The closest value of the field that works, or ARCD_UNSET. */
    arcd_vec3 nearest_point; /* For a point inside a solid, the closest free one, or ARCD_UNSET. */
} arcd_error;

/* Something that may be unexpected about a valid result. */
typedef struct arcd_warning {
    const char *code, *message;
} arcd_warning;

/* Worlds: a level's shapes, indexed once */

typedef struct arcd_world arcd_world;

/* The direction on the screen in which a body may pass through a solid. */
typedef enum arcd_one_way {
    ARCD_ONE_WAY_NONE,
    ARCD_ONE_WAY_UP,
    ARCD_ONE_WAY_LEFT,
    ARCD_ONE_WAY_RIGHT,
    ARCD_ONE_WAY_DOWN
} arcd_one_way;

/* A rectangle or a polygon. Start from zeros, and set either `rect` or the points. */
typedef struct arcd_shape {
    arcd_rect rect;
    const arcd_vec2 *points; /* They may have either winding, and need not be convex. */
    size_t point_count;
    bool open; /* The points form a line, which has no inside. */
    arcd_one_way one_way;
} arcd_shape;

/* Each definition must start as the result of its arcd_default_ function, which sets `size`. A
 * number is ARCD_UNSET there, unless its comment gives a default. */
typedef struct arcd_world_def {
    size_t size;
    arcd_y_axis y_axis;
    const arcd_shape *solids;
    size_t solid_count;
    const arcd_shape *hazards; /* They hurt a body, and do not stop it. */
    size_t hazard_count;
    const arcd_shape *ladders;
    size_t ladder_count;
    arcd_rect bounds; /* A body that leaves through the bottom has fallen. */
} arcd_world_def;

/* Builds a world. It copies the shapes. */
arcd_world *arcd_create_world(const arcd_world_def *def, arcd_error *error);

/* Builds a world from the JSON of a request's `level`, such as a reply of /level or a grid. */
arcd_world *arcd_load_world(const char *json, arcd_error *error);

/* Destroy a world's characters before the world. Its trajectories may outlive it. */
void arcd_destroy_world(arcd_world *world);

/* Trajectories: what the four solvers return */

typedef struct arcd_trajectory arcd_trajectory;

typedef struct arcd_state {
    double time;
    arcd_vec3 position, velocity;
} arcd_state;

/* How a trajectory ends. */
typedef enum arcd_outcome {
    ARCD_OUTCOME_CLEAR,   /* It ends as planned, and nothing was in the way. */
    ARCD_OUTCOME_BLOCKED, /* A solid stops a bounce or a shot before its target. */
    ARCD_OUTCOME_LANDED,  /* A jump lands on a solid. */
    ARCD_OUTCOME_FELL,    /* The body falls out of the world. */
    ARCD_OUTCOME_REST,    /* A throw comes to rest. */
    ARCD_OUTCOME_TIMEOUT  /* A throw reaches its `max_time`. */
} arcd_outcome;

/* A contact with a solid of the world. */
typedef struct arcd_collision {
    double time;
    arcd_vec3 position;
    arcd_vec3 normal; /* It has length 1, and points out of the solid. */
    size_t solid;     /* An index into the world's solids. */
} arcd_collision;

/* One rebound of a bounce or a throw. The speeds are along the normal of the surface. */
typedef struct arcd_rebound {
    double time;
    arcd_vec3 position;
    double impact_speed, rebound_speed;
} arcd_rebound;

/* The lists are in time order. Velocities and gravity are signed in the caller's axes. */
typedef struct arcd_trajectory_info {
    arcd_outcome outcome;
    arcd_state start, apex, end; /* `start` has the launch velocity, and `end` the duration. */
    double gravity, fall_gravity;
    double cut_velocity; /* The upward speed that peaks at a jump's `min_height`, or ARCD_UNSET. */
    double hazard_time;  /* When a hazard first hurts the body, or ARCD_UNSET if none does. */
    const arcd_collision *collisions;
    size_t collision_count;
    const arcd_rebound *rebounds;
    size_t rebound_count;
    const arcd_warning *warnings;
    size_t warning_count;
} arcd_trajectory_info;

/* Returns memory that the trajectory owns, or NULL if `trajectory` is NULL. */
const arcd_trajectory_info *arcd_get_trajectory_info(const arcd_trajectory *trajectory);

/* Writes the exact state at `time` after the launch, and allocates nothing. An earlier time gives
 * the start, and a later one the end. At a bounce, the velocity is the one after it. */
bool arcd_sample_trajectory(const arcd_trajectory *trajectory, double time, arcd_state *state,
                            arcd_error *error);

void arcd_destroy_trajectory(arcd_trajectory *trajectory);

/* Jumps */

/* Gravity is multiplied by `gravity_multiplier` while the vertical speed is under `speed`. */
typedef struct arcd_apex_hang {
    double speed, gravity_multiplier;
} arcd_apex_hang;

/* Give two of the first four numbers. `horizontal_speed` with `distance` also counts as one. */
typedef struct arcd_jump_def {
    size_t size;
    double height, apex_time, gravity, initial_velocity;
    double horizontal_speed, distance; /* They are negative toward the left. */
    double landing_height;             /* The height above take-off at which it ends; default 0. */
    double fall_multiplier, fall_time; /* Either one sets the gravity of the fall. */
    double max_fall_speed;
    double hold_time;  /* How long the launch velocity is kept without gravity. */
    double min_height; /* The height of a tapped jump. */
    arcd_apex_hang apex_hang;
    struct {
        double time;                                               /* When the button is let go. */
        double velocity_multiplier, max_speed, gravity_multiplier; /* Give at most one. */
    } release;
    struct {
        double acceleration, max_speed;
    } air_control;

    arcd_vec2 origin; /* The take-off point; default (0, 0). */
    arcd_size body;   /* The box that collides with the world. Without it, the body is a point. */
    arcd_y_axis y_axis;
    const arcd_world *world; /* It may be NULL. */
} arcd_jump_def;

arcd_trajectory *arcd_solve_jump(const arcd_jump_def *def, arcd_error *error);

/* Bounces: a throw that is planned to bounce and come to rest on its target */

/* How the bounces lose speed. The default is eased, unless `restitution` is given. */
typedef enum arcd_profile {
    ARCD_PROFILE_DEFAULT,
    ARCD_PROFILE_EASED,
    ARCD_PROFILE_EVEN,
    ARCD_PROFILE_LINEAR,
    ARCD_PROFILE_RESTITUTION,
    ARCD_PROFILE_CLASSIC
} arcd_profile;

/* What the object bounces on. The default is the world's floors, if there is a world. */
typedef enum arcd_ground { ARCD_GROUND_DEFAULT, ARCD_GROUND_FLAT, ARCD_GROUND_LEVEL } arcd_ground;

/* Give two of `target` or `distance`, `duration` and `horizontal_speed`. */
typedef struct arcd_bounce_def {
    size_t size;
    arcd_vec3 target; /* It takes the place of `distance` and `landing_height`. */
    double distance, duration, horizontal_speed;
    double acceleration;         /* Along the ground, in the direction of motion; default 0. */
    double gravity, peak_height; /* Give at most one. With neither, gravity is 9.81. */
    double start_height;         /* Above `origin`; default 0. */
    double landing_height;
    double bounce_count, restitution;
    arcd_profile profile;
    arcd_ground ground;

    arcd_vec3 origin; /* The point on the ground under the start; default (0, 0, 0). */
    arcd_size body;
    arcd_y_axis y_axis;
    arcd_up_axis up_axis;
    const arcd_world *world;
} arcd_bounce_def;

arcd_trajectory *arcd_solve_bounce(const arcd_bounce_def *def, arcd_error *error);

/* Throws: a given launch, followed through its rebounds until it rests */

/* Give `velocity`, or `speed` and `angle`. */
typedef struct arcd_throw_def {
    size_t size;
    arcd_vec3 velocity;
    double speed, angle;
    double gravity;      /* Default 9.81. */
    arcd_vec3 wind;      /* A constant acceleration beside gravity. */
    double start_height; /* Above `origin`; default 0. */
    double restitution;  /* The share of its speed that a rebound keeps; default 0.5. */
    double friction;     /* The share of its speed along the surface that it loses; default 0. */
    double bounce_threshold; /* The slowest impact that still rebounds. */
    double rolling_friction; /* With it, the body rolls after its last rebound. */
    double max_time;

    arcd_vec3 origin; /* Default (0, 0, 0). */
    arcd_size body;
    arcd_y_axis y_axis;
    arcd_up_axis up_axis;
    const arcd_world *world;
} arcd_throw_def;

arcd_trajectory *arcd_solve_throw(const arcd_throw_def *def, arcd_error *error);

/* Aimed shots: the launch that hits a target */

/* Give `target`, and at most one of the five numbers after `target_velocity` or `avoid`. With none
 * of them, the shot is the slowest that reaches the target. */
typedef struct arcd_aim_def {
    size_t size;
    arcd_vec3 target;
    arcd_vec3 target_velocity; /* Without it, the target is at rest. */
    double speed, angle, flight_time, apex_height, horizontal_speed;
    double gravity;   /* Default 9.81. */
    arcd_vec3 wind;   /* A constant acceleration beside gravity. */
    double clearance; /* With `avoid`, the distance to keep from solids; default 0. */
    bool avoid;       /* Find the slowest shot that gets past the world's solids. */
    bool prefer_lob;  /* Of several shots, take the longest flight, and not the shortest. */

    arcd_vec3 origin; /* Default (0, 0, 0). */
    arcd_size body;
    arcd_y_axis y_axis;
    arcd_up_axis up_axis;
    const arcd_world *world;
} arcd_aim_def;

/* Returns a shot that arrives, if there is one, and otherwise a blocked one. Fails with
 * ARCD_ERROR_INFEASIBLE if the target is out of range. */
arcd_trajectory *arcd_solve_aim(const arcd_aim_def *def, arcd_error *error);

/* Characters: a player in a world, moved one frame at a time by the rules of /play and /reach */

typedef struct arcd_character arcd_character;

#define ARCD_MAX_AIR_JUMPS 8

/* Give `world`, `run_speed`, and two of the first four numbers of `jump`. */
typedef struct arcd_character_def {
    size_t size;
    const arcd_world *world;
    arcd_vec2 start; /* Without it, the character starts at a loaded world's player marker. */
    double fps;      /* Each step lasts 1 / fps. Without it, fps is 60. */
    arcd_size body;
    struct {
        double height, apex_time, gravity, initial_velocity;
        double fall_multiplier, fall_time, max_fall_speed, hold_time, min_height;
        arcd_apex_hang apex_hang;
        struct {
            double velocity_multiplier, max_speed, gravity_multiplier; /* Give at most one. */
        } release;
    } jump;
    double run_speed, climb_speed;
    double acceleration, air_acceleration; /* Without them, the speed changes at once. */
    double coyote_time, jump_buffer;       /* Default 0. */
    struct {
        double height, velocity; /* Give one. */
    } air_jumps[ARCD_MAX_AIR_JUMPS];
    size_t air_jump_count;
    double wall_slide_speed;
    struct {
        double height, velocity; /* Give one. */
        double horizontal_speed;
        double lock_time; /* Default 0. */
    } wall_jump;
    struct {
        double speed, duration;
        double end_speed, cooldown; /* Default 0. */
        double count;               /* Default 1. */
        bool eight_ways;            /* The input's `vertical` aims the dash too. */
    } dash;
    bool drop_through; /* Down and jump together drop the body through a one-way top. */
    double ledge_grab; /* How far under a ledge the feet may be to be pulled up onto it. */
} arcd_character_def;

/* The bits of `buttons`. */
#define ARCD_BUTTON_JUMP 1U
#define ARCD_BUTTON_DASH 2U

typedef struct arcd_input {
    double stick;     /* From -1 to 1, positive to the right. */
    double vertical;  /* From -1 to 1, positive upward whichever way y grows. */
    unsigned buttons; /* The buttons that are down. */
} arcd_input;

typedef enum arcd_status {
    ARCD_STATUS_PLAYING,
    ARCD_STATUS_FINISHED, /* The character has reached the exit. */
    ARCD_STATUS_HAZARD,   /* A hazard has hurt it. */
    ARCD_STATUS_FELL      /* It has fallen out of the world. */
} arcd_status;

/* An event of /play. */
typedef struct arcd_event {
    const char *kind; /* Such as "jump", "land" or "goal". */
    const char *name; /* The name of the marker that it is about, or NULL. */
    int index;        /* Which goal, hazard or other thing it is about, or -1. */
} arcd_event;

typedef struct arcd_character_info {
    arcd_status status;
    double time;
    arcd_vec2 position, velocity;
    bool on_floor, on_ceiling, on_left_wall, on_right_wall, is_climbing;
    const arcd_event *events; /* What happened in the latest step. The next one replaces them. */
    size_t event_count;
    const arcd_warning *warnings;
    size_t warning_count;
} arcd_character_info;

arcd_character *arcd_create_character(const arcd_character_def *def, arcd_error *error);

/* Creates a character from the JSON of a /play request that has no `level` and no `inputs`, as in
 * {"character": {...}, "goals": "Coin", "exit": "Door"}. */
arcd_character *arcd_load_character(const arcd_world *world, const char *json, arcd_error *error);

/* Returns memory that the character owns and keeps up to date, or NULL if `character` is NULL. */
const arcd_character_info *arcd_get_character_info(const arcd_character *character);

/* Plays one frame. Fails once a hazard, a fall or the exit has ended the run. */
bool arcd_step_character(arcd_character *character, arcd_input input, arcd_error *error);

/* Puts the character at rest at `position`, ready to play on. It keeps its time, its goals and its
 * keys. If its body does not fit there, the call fails and the character stays as it was. */
bool arcd_respawn_character(arcd_character *character, arcd_vec2 position, arcd_error *error);

void arcd_destroy_character(arcd_character *character);

/* Every route of the HTTP API */

/* Answers a request as the service would, and returns the reply's body. `route` may have a query,
 * as in "/level?solid=Ground". `body` is JSON, a level's file or "". */
char *arcd_call(const char *route, const char *body, arcd_error *error);

void arcd_destroy_reply(char *reply);

/* Defaults
 *
 * Later releases may add members at the end of a definition. The inline functions tell the library
 * how large your program's definitions are, so it keeps working without being compiled again. Call
 * the arcd_init_ functions yourself only from another language. */

void arcd_init_world_def(arcd_world_def *def, size_t size);
void arcd_init_jump_def(arcd_jump_def *def, size_t size);
void arcd_init_bounce_def(arcd_bounce_def *def, size_t size);
void arcd_init_throw_def(arcd_throw_def *def, size_t size);
void arcd_init_aim_def(arcd_aim_def *def, size_t size);
void arcd_init_character_def(arcd_character_def *def, size_t size);

static inline arcd_world_def arcd_default_world_def(void) {
    arcd_world_def def;
    arcd_init_world_def(&def, sizeof def);
    return def;
}

static inline arcd_jump_def arcd_default_jump_def(void) {
    arcd_jump_def def;
    arcd_init_jump_def(&def, sizeof def);
    return def;
}

static inline arcd_bounce_def arcd_default_bounce_def(void) {
    arcd_bounce_def def;
    arcd_init_bounce_def(&def, sizeof def);
    return def;
}

static inline arcd_throw_def arcd_default_throw_def(void) {
    arcd_throw_def def;
    arcd_init_throw_def(&def, sizeof def);
    return def;
}

static inline arcd_aim_def arcd_default_aim_def(void) {
    arcd_aim_def def;
    arcd_init_aim_def(&def, sizeof def);
    return def;
}

static inline arcd_character_def arcd_default_character_def(void) {
    arcd_character_def def;
    arcd_init_character_def(&def, sizeof def);
    return def;
}

#ifdef __cplusplus
}
#endif

#endif
