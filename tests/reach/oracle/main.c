/* A brute-force oracle for /reach, which shares no code with arcd. It plays a level by the rules of
 * docs/play.md, and tries every input on every frame, breadth first. States that fall in the same
 * grid cell count as one, so it may miss a route, but each route that it finds comes with inputs
 * that /play can confirm. It has no passages, drops or ledge grabs. It gives up a route that slides
 * on a steep face, and one that slides on or jumps off an edge of the level's bounds.
 *
 * It reads the doubles that oracle.js writes on stdin, with y up. It prints a line for each find:
 *
 *     floor X Y, ladder X Y   The body is at rest there.
 *     goal INDEX 0            It has touched that goal, and then come to rest or to an exit.
 *     exit 0 0                It has come to an exit.
 *     complete 0 0            It has come to an exit with every goal.
 *
 * The inputs that lead there follow on the same line, last first, each as
 * FRAMES,STICK,VERTICAL,JUMP,DASH. As it exits, it prints its CPU time in seconds on stderr. */
#include "oracle.h"

#include <stdio.h>
#include <time.h>

enum { MAX_GOALS = 64 };

struct game game;

static void read_doubles(void *to, size_t size) {
    if (fread(to, size, 1, stdin) != 1)
        exit(EXIT_FAILURE);
}

/* Reads a role and the members of a shape, and adds the shape to the level. */
static void read_shape(void) {
    double role_number;
    struct shape shape;
    read_doubles(&role_number, sizeof role_number);
    read_doubles(&shape, sizeof shape);
    add_shape((enum role)(int)role_number, shape);
}

static void print_cpu_time(void) {
    fprintf(stderr, "%.6f\n", (double)clock() / CLOCKS_PER_SEC);
}

int main(void) {
    read_doubles(&game, sizeof game);
    if (game.goal_count >= MAX_GOALS || atexit(print_cpu_time) != 0)
        return EXIT_FAILURE;
    for (int i = 0; i < (int)game.shape_count; i++)
        read_shape();
    search();
    return EXIT_SUCCESS;
}
