/* A small game that uses every call of the installed library from several threads, in the locale
 * that its environment names. It prints one number in that locale, and then "ok". Run it from the
 * root of the checkout. */
#include <arcd.h>
#include <locale.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : fail(__LINE__, #condition))
#define CHECK_NEAR(actual, expected) CHECK(fabs((actual) - (expected)) < 1e-9)

enum { THREAD_COUNT = 4, STACK_SIZE = 256 << 10 };

__attribute__((noreturn)) static void fail(int line, const char *condition) {
    fprintf(stderr, "line %d: %s\n", line, condition);
    abort();
}

/* A game may use the names that arcd has inside. */
int arc_jump_solve(void);
int arc_jump_solve(void) {
    return 7;
}
const char arc_routes[] = "the game's own";

/* What the threads share. */
struct game {
    char cave[1 << 16];
    arcd_world *world;
    arcd_trajectory *jump;
};

/* A floor at y = 0, a wall from x = 3 to 4, and a spike from x = -6 to -5. */
static arcd_world *create_world(void) {
    arcd_vec2 spike[] = {{-6, 0}, {-5, 0}, {-5, 1}};
    arcd_shape solids[] = {{.rect = {-50, -1, 100, 1}}, {.rect = {3, 0, 1, 5}}};
    arcd_shape hazard = {.points = spike, .point_count = 3};
    arcd_world_def def = arcd_default_world_def();
    def.solids = solids;
    def.solid_count = 2;
    def.hazards = &hazard;
    def.hazard_count = 1;
    return arcd_create_world(&def, NULL);
}

static arcd_trajectory *jump_at_wall(const arcd_world *world) {
    arcd_jump_def def = arcd_default_jump_def();
    def.height = 3;
    def.apex_time = 0.5;
    def.horizontal_speed = 10;
    def.world = world;
    return arcd_solve_jump(&def, NULL);
}

/* The launch is 2h/t = 12 and gravity is 2h/t² = 24. The wall is met after 0.3 s. */
static void check_jump(const arcd_trajectory *jump) {
    arcd_state state;
    CHECK(arcd_sample_trajectory(jump, 0.75, &state, NULL));
    CHECK_NEAR(state.position.x, 3);
    CHECK_NEAR(state.position.y, 12 * 0.75 - 12 * 0.75 * 0.75);
    CHECK_NEAR(arcd_get_trajectory_info(jump)->collisions[0].time, 0.3);
}

static void check_end(arcd_trajectory *trajectory, double time, double x) {
    CHECK(trajectory);
    CHECK_NEAR(arcd_get_trajectory_info(trajectory)->end.time, time);
    CHECK_NEAR(arcd_get_trajectory_info(trajectory)->end.position.x, x);
    arcd_destroy_trajectory(trajectory);
}

static void check_throws(const arcd_world *world) {
    arcd_bounce_def loot = arcd_default_bounce_def();
    loot.target = (arcd_vec3){-2.5, 0, 0};
    loot.duration = 1.5;
    loot.world = world;
    check_end(arcd_solve_bounce(&loot, NULL), 1.5, -2.5);

    arcd_throw_def grenade = arcd_default_throw_def();
    grenade.velocity = (arcd_vec3){-2, 5, 0};
    grenade.gravity = 10;
    grenade.restitution = 0;
    grenade.world = world;
    check_end(arcd_solve_throw(&grenade, NULL), 1, -2);

    arcd_aim_def shot = arcd_default_aim_def();
    shot.target = (arcd_vec3){10, 0, 0};
    shot.flight_time = 3;
    shot.world = world;
    check_end(arcd_solve_aim(&shot, NULL), 3, 10);
}

/* At 6 a second, the player is in the spike, 5 away, in the first frame after 5/6 s. */
static void check_character(const arcd_world *world) {
    arcd_character_def def = arcd_default_character_def();
    def.world = world;
    def.start = (arcd_vec2){0, 0};
    def.jump.height = 3;
    def.jump.apex_time = 0.5;
    def.run_speed = 6;
    def.fps = 10;
    arcd_character *player = arcd_create_character(&def, NULL);
    CHECK(player);
    const arcd_character_info *info = arcd_get_character_info(player);
    for (int life = 1; life <= 2; life++) {
        while (info->status == ARCD_STATUS_PLAYING)
            CHECK(arcd_step_character(player, (arcd_input){.stick = -1}, NULL));
        CHECK(info->status == ARCD_STATUS_HAZARD);
        CHECK_NEAR(info->time, 0.9 * life);
        CHECK(arcd_respawn_character(player, def.start, NULL));
    }
    arcd_destroy_character(player);
}

static void check_reply(const char *route, const char *body, const char *expected) {
    char *reply = arcd_call(route, body, NULL);
    CHECK(reply && strstr(reply, expected));
    arcd_destroy_reply(reply);
}

/* Each of these reads or writes a number with the C library, which follows the locale. */
static void check_texts(void) {
    check_reply("/jump?height=1.5&apex_time=0.5", "", "\"gravity\":-12,");
    check_reply("/jump", "{\"height\":1.50000000000000000000001,\"g\":12}", "\"apex_time\":0.5,");
    check_reply("/jump?format=svg", "{\"height\":1.5,\"g\":12}", "height 1.5 ");
    check_reply("/controller?language=c&format=code",
                "{\"character\":{\"jump\":{\"height\":1.5,\"g\":12},\"run_speed\":2.75}}", "2.75");
    check_reply("/level?solid=WALLS",
                "<map width='1' height='1' tilewidth='8' tileheight='8'><objectgroup name='walls'>"
                "<object x='0.25' y='0' width='1.5' height='2'/></objectgroup></map>",
                "{\"x\":0.25,\"y\":0,\"width\":1.5,");
    check_reply("/jump?HEIGHT=3&APEX_TIME=0.5", "", "\"gravity\":-24,");

    arcd_error error;
    arcd_jump_def def = arcd_default_jump_def();
    def.height = -1.5;
    CHECK(!arcd_solve_jump(&def, &error) && strstr(error.message, "not -1.5"));
    CHECK(!arcd_call("/jump", "{\"height\":-2.5}", &error) && strstr(error.message, "not -2.5"));
}

static void check_cave(const char *cave) {
    char *level = arcd_call("/level", cave, NULL);
    arcd_world *world = arcd_load_world(level, NULL);
    arcd_destroy_reply(level);
    arcd_character *player = arcd_load_character(
        world, "{\"character\":{\"jump\":{\"height\":42,\"apex_time\":0.33},\"run_speed\":110.5}}",
        NULL);
    CHECK(arcd_step_character(player, (arcd_input){.stick = 1}, NULL));
    CHECK_NEAR(arcd_get_character_info(player)->velocity.x, 110.5);
    arcd_destroy_character(player);
    arcd_destroy_world(world);
    check_reply("/reach",
                "{\"level\":{\"solids\":[{\"x\":0,\"y\":-1,\"width\":9,\"height\":1}]},"
                "\"character\":{\"jump\":{\"height\":2,\"g\":20},\"run_speed\":5},"
                "\"start\":[1,0],\"exit\":[8,1]}",
                "\"complete\":true");
}

static void *play(void *shared) {
    const struct game *game = shared;
    arcd_trajectory *own_jump = jump_at_wall(game->world);
    check_jump(own_jump);
    arcd_destroy_trajectory(own_jump);
    check_jump(game->jump);
    check_throws(game->world);
    check_character(game->world);
    check_texts();
    check_cave(game->cave);
    return NULL;
}

int main(void) {
    static struct game game;
    CHECK(setlocale(LC_ALL, ""));
    FILE *file = fopen("api/examples/cave.tmx", "rb");
    CHECK(file && fread(game.cave, 1, sizeof game.cave - 1, file) && fclose(file) == 0);
    game.world = create_world();
    game.jump = jump_at_wall(game.world);

    pthread_t threads[THREAD_COUNT];
    pthread_attr_t options;
    CHECK(pthread_attr_init(&options) == 0 && pthread_attr_setstacksize(&options, STACK_SIZE) == 0);
    for (int i = 0; i < THREAD_COUNT; i++)
        CHECK(pthread_create(&threads[i], &options, play, &game) == 0);
    play(&game);
    for (int i = 0; i < THREAD_COUNT; i++)
        CHECK(pthread_join(threads[i], NULL) == 0);

    arcd_destroy_world(game.world);
    check_jump(game.jump);
    arcd_destroy_trajectory(game.jump);
    printf("%.1f ok\n", 0.5);
    return 0;
}
