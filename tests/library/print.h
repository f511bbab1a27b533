/* Prints the library's results as lines of JSON, under the names that the routes use. The programs
 * that program.js writes include it. */
#include <arcd.h>
#include <stdio.h>

static arcd_error error;

static inline void print_text(const char *name, const char *text) {
    printf("\"%s\":\"", name);
    for (; *text; text++)
        printf(*text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
    printf("\"");
}

/* Prints a member and a comma, unless the number is not set. */
static inline void print_optional(const char *name, double number) {
    if (number != ARCD_UNSET)
        printf("\"%s\":%.17g,", name, number);
}

static inline void print_error(void) {
    static const char *const codes[] = {[ARCD_ERROR_INVALID] = "invalid",
                                        [ARCD_ERROR_MISSING] = "missing",
                                        [ARCD_ERROR_CONFLICT] = "conflict",
                                        [ARCD_ERROR_INFEASIBLE] = "infeasible",
                                        [ARCD_ERROR_LIMIT] = "limit",
                                        [ARCD_ERROR_MALFORMED] = "malformed",
                                        [ARCD_ERROR_UNKNOWN_NAME] = "unknown_field",
                                        [ARCD_ERROR_OUT_OF_MEMORY] = "busy"};
    printf("{\"code\":\"%s\",\"field\":\"%s\",", codes[error.code], error.field);
    print_optional("nearest", error.nearest);
    if (error.nearest_point.x != ARCD_UNSET)
        printf("\"nearest\":{\"x\":%.17g,\"y\":%.17g,\"z\":%.17g},", error.nearest_point.x,
               error.nearest_point.y, error.nearest_point.z);
    print_text("detail", error.message);
    puts("}");
}

static inline void print_place(double time, arcd_vec3 position) {
    printf("{\"t\":%.17g,\"x\":%.17g,\"y\":%.17g,\"z\":%.17g,", time, position.x, position.y,
           position.z);
}

static inline void print_state(const char *before, arcd_state state) {
    printf("%s", before);
    print_place(state.time, state.position);
    printf("\"vx\":%.17g,\"vy\":%.17g,\"vz\":%.17g}", state.velocity.x, state.velocity.y,
           state.velocity.z);
}

static inline void print_warnings(const arcd_warning *warnings, size_t count) {
    printf("\"warnings\":[");
    for (size_t i = 0; i < count; i++) {
        printf("%s{\"code\":\"%s\",", i ? "," : "", warnings[i].code);
        print_text("detail", warnings[i].message);
        printf("}");
    }
    printf("]");
}

/* Prints a trajectory with its states at `count` times, and destroys it. */
static inline void print_trajectory(arcd_trajectory *trajectory, const double *times, int count) {
    static const char *const outcomes[] = {
        [ARCD_OUTCOME_CLEAR] = "clear",   [ARCD_OUTCOME_BLOCKED] = "blocked",
        [ARCD_OUTCOME_LANDED] = "landed", [ARCD_OUTCOME_FELL] = "fell",
        [ARCD_OUTCOME_REST] = "rest",     [ARCD_OUTCOME_TIMEOUT] = "timeout"};
    const arcd_trajectory_info *info = arcd_get_trajectory_info(trajectory);
    if (!info) {
        print_error();
        return;
    }
    printf("{\"outcome\":\"%s\",", outcomes[info->outcome]);
    print_optional("gravity", info->gravity);
    print_optional("fall_gravity", info->fall_gravity);
    print_optional("cut_velocity", info->cut_velocity);
    print_optional("hazard_time", info->hazard_time);
    print_warnings(info->warnings, info->warning_count);
    print_state(",\"start\":", info->start);
    print_state(",\"apex\":", info->apex);
    print_state(",\"end\":", info->end);
    printf(",\"collisions\":[");
    for (size_t i = 0; i < info->collision_count; i++) {
        const arcd_collision *hit = &info->collisions[i];
        printf("%s", i ? "," : "");
        print_place(hit->time, hit->position);
        printf("\"normal\":{\"x\":%.17g,\"y\":%.17g,\"z\":%.17g},\"solid\":%zu}", hit->normal.x,
               hit->normal.y, hit->normal.z, hit->solid);
    }
    printf("],\"bounces\":[");
    for (size_t i = 0; i < info->rebound_count; i++) {
        const arcd_rebound *rebound = &info->rebounds[i];
        printf("%s", i ? "," : "");
        print_place(rebound->time, rebound->position);
        printf("\"impact_speed\":%.17g,\"rebound_speed\":%.17g}", rebound->impact_speed,
               rebound->rebound_speed);
    }
    printf("],\"frames\":[");
    arcd_state state;
    for (int i = 0; i < count && arcd_sample_trajectory(trajectory, times[i], &state, NULL); i++)
        print_state(i ? "," : "", state);
    puts("]}");
    arcd_destroy_trajectory(trajectory);
}

struct held_input {
    int frames; /* -1 ends a list. */
    arcd_input input;
};

static inline void print_frame(const char *before, const arcd_character_info *info) {
    printf("%s{\"t\":%.17g,\"x\":%.17g,\"y\":%.17g,\"vx\":%.17g,\"vy\":%.17g,\"events\":[", before,
           info->time, info->position.x, info->position.y, info->velocity.x, info->velocity.y);
    for (size_t i = 0; i < info->event_count; i++) {
        const arcd_event *event = &info->events[i];
        printf("%s{\"index\":%d,\"kind\":\"%s\",", i ? "," : "", event->index, event->kind);
        print_text("name", event->name ? event->name : "");
        printf("}");
    }
    printf("]}");
}

/* Plays the inputs until they or the run end, prints every frame, and destroys the character. */
static inline void print_run(arcd_character *character, const struct held_input *held) {
    static const char *const statuses[] = {[ARCD_STATUS_PLAYING] = "playing",
                                           [ARCD_STATUS_FINISHED] = "finished",
                                           [ARCD_STATUS_HAZARD] = "hazard",
                                           [ARCD_STATUS_FELL] = "fell"};
    const arcd_character_info *info = arcd_get_character_info(character);
    if (!info) {
        print_error();
        return;
    }
    print_frame("{\"frames\":[", info);
    for (; held->frames >= 0; held++)
        for (int i = 0; i < held->frames && arcd_step_character(character, held->input, NULL); i++)
            print_frame(",", info);
    printf("],\"outcome\":\"%s\",", statuses[info->status]);
    print_warnings(info->warnings, info->warning_count);
    puts("}");
    arcd_destroy_character(character);
}
