#include "play/run_state.h"

#include "text/unicode.h"

#include <inttypes.h>
#include <stdlib.h>

#define AT(member) offsetof(struct arc_run_state, member)

/* The text has a word of 16 digits for each of these numbers, one for the small members and one for
 * the door keys. After that it has a digit for every four goals. */
static const struct {
    size_t offset;
    bool is_signed;
} numbers[] = {
    {AT(player.feet.x), true},
    {AT(player.feet.y), true},
    {AT(player.motor.velocity.x), true},
    {AT(player.motor.velocity.y), true},
    {AT(player.motor.pending_y), true},
    {AT(player.climb_velocity), true},
    {AT(player.motor.hold_left), false},
    {AT(player.motor.coyote_left), false},
    {AT(player.motor.buffer_left), false},
    {AT(player.motor.lock_left), false},
    {AT(player.motor.cooldown_left), false},
    {AT(player.frame), false},
};

/* The last word has a bit for each of these, and the other small members above them. */
static const size_t flag_offsets[] = {
    AT(player.motor.was_down),
    AT(player.motor.is_held),
    AT(player.motor.is_grounded),
    AT(player.motor.is_climbing),
    AT(player.motor.left_ladder),
    AT(player.contacts.on_floor),
    AT(player.contacts.on_ceiling),
    AT(player.contacts.on_left_wall),
    AT(player.contacts.on_right_wall),
    AT(player.is_at_exit),
    AT(starts_beyond_left),
    AT(starts_beyond_right),
    AT(player.motor.dash_was_down),
    AT(player.motor.faces_left),
};

enum {
    WORD_DIGITS = 16,
    FIXED_DIGITS = (ARC_COUNT(numbers) + 2) * WORD_DIGITS,
    USED_MOVES_SHIFT = 16,
    MOVE_SHIFT = 32,
    OUTCOME_SHIFT = 40,
    DASHES_SHIFT = 44,
    HEADING_SHIFT = 48, /* The heading is one of 3 × 3 values. */
};

/* No run gets near this magnitude, and the simulator's products stay finite under it. */
#define MAX_NUMBER 1e100
/* Whole numbers are exact up to here, with room to go on counting. */
#define MAX_FRAME 1e15

static const char hex_digits[] = "0123456789abcdef";

static uint64_t pack_small_members(const struct arc_run_state *state) {
    const struct arc_player *player = &state->player;
    uint64_t word =
        (uint64_t)player->motor.used_moves << USED_MOVES_SHIFT |
        (uint64_t)player->motor.move << MOVE_SHIFT | (uint64_t)player->outcome << OUTCOME_SHIFT |
        (uint64_t)player->motor.dashes_used << DASHES_SHIFT |
        (uint64_t)(3 * player->motor.heading_x + player->motor.heading_y + 4) << HEADING_SHIFT;
    for (size_t i = 0; i < ARC_COUNT(flag_offsets); i++)
        word |= (uint64_t) * (const bool *)((const char *)state + flag_offsets[i]) << i;
    return word;
}

void arc_run_state_write(const struct arc_run_state *state, struct arc_buffer *buffer) {
    for (size_t i = 0; i < ARC_COUNT(numbers); i++) {
        uint64_t word = 0;
        memcpy(&word, (const char *)state + numbers[i].offset, sizeof word);
        arc_buffer_format(buffer, "%016" PRIx64, word);
    }
    arc_buffer_format(buffer, "%016" PRIx64 "%016" PRIx64, pack_small_members(state),
                      state->player.door_keys);
    for (size_t first = 0; first < state->goal_count; first += 4) {
        unsigned digit = 0;
        for (size_t i = first; i < first + 4 && i < state->goal_count; i++)
            digit |= (unsigned)state->collected[i] << i % 4;
        arc_buffer_append(buffer, &hex_digits[digit], 1);
    }
}

/* Returns the value of `count` hexadecimal digits, which have been checked. */
static uint64_t read_digits(const char *text, size_t count) {
    char word[WORD_DIGITS + 1] = {0};
    memcpy(word, text, count);
    return strtoull(word, NULL, 16);
}

/* Reads the words that every state has. Returns false if one has a value that no run can have. */
static bool read_words(const char *text, struct arc_run_state *state) {
    bool is_possible = true;
    for (size_t i = 0; i < ARC_COUNT(numbers); i++, text += WORD_DIGITS) {
        uint64_t word = read_digits(text, WORD_DIGITS);
        double number = 0;
        memcpy(&number, &word, sizeof number);
        memcpy((char *)state + numbers[i].offset, &number, sizeof number);
        is_possible &= fabs(number) <= MAX_NUMBER && (numbers[i].is_signed || number >= 0);
    }
    uint64_t word = read_digits(text, WORD_DIGITS);
    for (size_t i = 0; i < ARC_COUNT(flag_offsets); i++)
        *(bool *)((char *)state + flag_offsets[i]) = word >> i & 1;
    state->player.motor.used_moves = (uint16_t)(word >> USED_MOVES_SHIFT);
    state->player.motor.move = (uint8_t)(word >> MOVE_SHIFT);
    state->player.outcome = (enum arc_play_outcome)(word >> OUTCOME_SHIFT & 3);
    state->player.motor.dashes_used = word >> DASHES_SHIFT & 15;
    state->player.motor.heading_x = (int16_t)((int)((word >> HEADING_SHIFT) % 9 / 3) - 1);
    state->player.motor.heading_y = (int16_t)((int)((word >> HEADING_SHIFT) % 3) - 1);
    state->player.door_keys = read_digits(text + WORD_DIGITS, WORD_DIGITS);
    return is_possible && word == pack_small_members(state) && state->player.frame <= MAX_FRAME &&
           state->player.frame == floor(state->player.frame);
}

bool arc_run_state_read(const char *text, const struct arc_character *character,
                        struct arc_run_state *state, struct arc_problem *problem) {
    struct arc_text trimmed = arc_text_trim(arc_text_of(text));
    size_t length = FIXED_DIGITS + (state->goal_count + 3) / 4;
    if (strspn(trimmed.data, "0123456789abcdefABCDEF") != trimmed.length)
        return arc_fail(
            problem, ARC_INVALID, "state",
            "state must be the state of a /play reply, which has only hexadecimal digits");
    if (trimmed.length != length)
        return arc_fail(problem, ARC_INVALID, "state",
                        "state has %zu digits, but a run with these goals has %zu; send all of it, "
                        "with the goals of the request that it came from",
                        trimmed.length, length);
    if (!read_words(trimmed.data, state))
        return arc_fail(problem, ARC_INVALID, "state",
                        "state holds a value that no run can have; send it as the reply gave it");
    if (state->player.motor.move >= character->move_count ||
        !arc_character_has(character, state->player.motor.move))
        return arc_fail(problem, ARC_CONFLICT, "state",
                        "state is in a move that this character does not have; give start, or "
                        "the character that the state came from");
    if (state->door_key_count < ARC_MAX_DOOR_KEYS &&
        state->player.door_keys >> state->door_key_count)
        return arc_fail(problem, ARC_CONFLICT, "state",
                        "state holds a key that these doors do not have; send it with the doors of "
                        "the request that it came from");
    for (size_t i = 0; i < state->goal_count; i++)
        state->collected[i] = read_digits(trimmed.data + FIXED_DIGITS + i / 4, 1) >> i % 4 & 1;
    return true;
}
