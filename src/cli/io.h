/* Input and output for the commands: reads the files that their arguments name, and prints replies
 * on stdout. */
#ifndef ARC_CLI_IO_H
#define ARC_CLI_IO_H

#include "reply/output.h"
#include "text/disk.h"

/* Reads files into a request body. A single file is copied unchanged, and several become the JSON
 * object {"files": {path: text}}. The path "-" means stdin. Reading stops soon after `max_length`
 * bytes, which is enough for the route to refuse the body as too large. If a file cannot be read,
 * prints one line on stderr and returns false. */
bool arc_input_read(const char *const *paths, size_t count, size_t max_length,
                    struct arc_buffer *body);

/* Reads a whole regular file into `bytes`. It prints nothing, so any thread may call it. Returns
 * false with a problem if the file cannot be read, or is longer than `max_length` bytes. */
bool arc_input_load(const char *path, size_t max_length, struct arc_buffer *bytes,
                    struct arc_problem *problem);

/* Returns the callbacks with which an importer reads the files that a level refers to, such as
 * tilesets. `paths` are those that were passed to arc_input_read, and are borrowed. */
struct arc_disk arc_input_disk(const char *const *paths, size_t count);

/* Returns the name to show for `path` in a message: "stdin" for "-", and otherwise `path`. */
const char *arc_input_display_name(const char *path);

/* Converts the contents of the file at `path` to UTF-8 without a byte order mark, in place. If they
 * are not text or memory runs out, prints one line on stderr and returns false. */
bool arc_input_decode(const char *path, struct arc_buffer *bytes);

/* Drains `output` to stdout. Sets `*has_problem` if the output contains a problem object, such as a
 * failed item of a batch, and otherwise leaves it unchanged. If writing fails, prints the reason on
 * stderr and returns false. */
bool arc_print_output(struct arc_output *output, bool *has_problem);

#endif
