/* File input and stdout output for the commands. */
#include "cli/io.h"

#include "reply/json_write.h"
#include "text/unicode.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>

enum { BLOCK_SIZE = 64 << 10 }; /* bytes that are read or written at a time */

static bool read_stream(FILE *stream, size_t max_length, struct arc_buffer *buffer) {
    for (char *at; buffer->length <= max_length && (at = arc_buffer_reserve(buffer, BLOCK_SIZE));) {
        size_t length = fread(at, 1, BLOCK_SIZE, stream);
        if (!length)
            break;
        buffer->length += length;
    }
    return !ferror(stream) && !buffer->failed;
}

const char *arc_input_display_name(const char *path) {
    return strcmp(path, "-") == 0 ? "stdin" : path;
}

static bool read_file(const char *path, size_t max_length, struct arc_buffer *buffer) {
    bool is_stdin = strcmp(path, "-") == 0;
    FILE *stream = is_stdin ? stdin : fopen(path, "rb");
    bool read = stream && read_stream(stream, max_length, buffer);
    if (!read)
        fprintf(stderr, "arcd: cannot read %s: %s\n", arc_input_display_name(path),
                strerror(errno));
    if (stream && !is_stdin)
        fclose(stream);
    return read;
}

/* Reads a file that a level refers to. Only regular files are read, because an untrusted level
 * could name a pipe or a device that never ends. */
static bool read_referenced_file(const char *path, size_t max_length, struct arc_buffer *buffer) {
    struct stat file;
    FILE *stream = stat(path, &file) == 0 && S_ISREG(file.st_mode) ? fopen(path, "rb") : NULL;
    bool read = stream && read_stream(stream, max_length, buffer);
    if (stream)
        fclose(stream);
    return read;
}

bool arc_input_load(const char *path, size_t max_length, struct arc_buffer *bytes,
                    struct arc_problem *problem) {
    errno = 0;
    if (read_referenced_file(path, max_length, bytes))
        return bytes->length <= max_length ||
               arc_fail(problem, ARC_TOO_LARGE, NULL, "%s is over the limit of %zu MiB", path,
                        max_length >> 20);
    return arc_fail(problem, ARC_NOT_FOUND, NULL, "cannot read %s: %s", path,
                    errno ? strerror(errno) : "it is not a regular file");
}

/* Appends the path of each file in `folder` that has the extension, followed by a NUL. */
static void list_folder(const char *folder, const char *extension, struct arc_buffer *paths) {
    DIR *entries = opendir(*folder ? folder : "/");
    for (const struct dirent *entry; entries && (entry = readdir(entries));) {
        /* macOS leaves a binary "._NAME" beside each file that it copies to another system. */
        const char *entry_extension =
            strncmp(entry->d_name, "._", 2) ? strrchr(entry->d_name, '.') : NULL;
        if (entry_extension && strcasecmp(entry_extension, extension) == 0)
            arc_buffer_format(paths, "%s/%s%c", folder, entry->d_name, '\0');
    }
    if (entries)
        closedir(entries);
}

/* Implements `find_nearest` of struct arc_disk. */
static void find_nearest(const char *path, const char *extension, struct arc_buffer *paths) {
    char *folder = realpath(path, NULL);
    for (char *slash; folder && !paths->length && (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        list_folder(folder, extension, paths);
    }
    free(folder);
}

struct arc_disk arc_input_disk(const char *const *paths, size_t count) {
    return (struct arc_disk){count == 1 && strcmp(paths[0], "-") != 0 ? paths[0] : "",
                             read_referenced_file, find_nearest};
}

bool arc_input_decode(const char *path, struct arc_buffer *bytes) {
    struct arc_buffer converted = {0};
    struct arc_problem problem = {.code = ARC_MALFORMED};
    struct arc_text text = arc_buffer_text(bytes);
    bool is_text = arc_text_decode(&text, &converted, &problem) && arc_utf8_is_valid(text) &&
                   !(text.length && memchr(text.data, '\0', text.length));
    if (is_text) {
        struct arc_buffer utf8 = {0};
        arc_buffer_append(&utf8, text.data, text.length);
        arc_buffer_free(bytes);
        *bytes = utf8;
    }
    arc_buffer_free(&converted);
    if (bytes->failed || problem.code == ARC_BUSY)
        fprintf(stderr, "arcd: there is too little memory for %s\n", arc_input_display_name(path));
    else if (!is_text)
        fprintf(stderr, "arcd: %s is not UTF-8 or UTF-16 text; images are not needed\n",
                arc_input_display_name(path));
    return is_text && !bytes->failed;
}

/* Appends one file to the "files" object as "path":"text". The file is decoded first, because it
 * may be UTF-16 or binary and a JSON string must be UTF-8. A file over `max_length` is appended
 * raw, which makes the route refuse the body as too large. */
static bool append_file_member(const char *path, size_t max_length, struct arc_buffer *body) {
    struct arc_buffer bytes = {0};
    bool read = read_file(path, max_length, &bytes);
    if (read && bytes.length > max_length) {
        arc_buffer_append(body, bytes.data, bytes.length);
    } else if (read && (read = arc_input_decode(path, &bytes))) {
        arc_json_string(body, NULL, path);
        arc_buffer_put(body, ":");
        arc_json_quote(body, arc_buffer_string(&bytes));
        body->failed |= bytes.failed;
    }
    arc_buffer_free(&bytes);
    return read;
}

bool arc_input_read(const char *const *paths, size_t count, size_t max_length,
                    struct arc_buffer *body) {
    if (count < 2)
        return !count || read_file(paths[0], max_length, body);

    arc_buffer_put(body, "{\"files\":{");
    for (size_t i = 0; i < count && body->length <= max_length; i++)
        if (!append_file_member(paths[i], max_length, body))
            return false;
    arc_buffer_put(body, "}}");
    if (body->failed)
        fputs("arcd: there is too little memory for these files\n", stderr);
    return !body->failed;
}

/* The start of a problem object. It cannot occur inside a JSON string, where quotes are escaped, so
 * in a batch it identifies a failed item. */
static const char problem_prefix[] = "{\"type\":\"urn:arcd:problem:";

bool arc_print_output(struct arc_output *output, bool *has_problem) {
    const size_t prefix_length = sizeof problem_prefix - 1;
    struct arc_buffer block = {0};
    for (bool more = true; more && !ferror(stdout);) {
        size_t printed = block.length;
        more = arc_output_drain(output, &block, BLOCK_SIZE);
        if (block.length == printed)
            continue;
        fwrite(block.data + printed, 1, block.length - printed, stdout);
        *has_problem |= memmem(block.data, block.length, problem_prefix, prefix_length) != NULL;
        /* The prefix may span two blocks, so the end of this block is kept for the next search. */
        size_t kept = block.length < prefix_length ? block.length : prefix_length;
        memmove(block.data, block.data + block.length - kept, kept);
        block.length = kept;
    }
    bool written = !block.failed && fflush(stdout) == 0 && !ferror(stdout);
    if (!written)
        fprintf(stderr, "arcd: cannot write the reply: %s\n", strerror(errno));
    arc_buffer_free(&block);
    return written;
}
