/* Names and writes the pictures of `arcd check`. */
#include "cli/check_pictures.h"

#include "text/unicode.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file's name has at most 255 bytes. This leaves room for a number and the extension. */
enum { MAX_STEM = 200, NAME_SIZE = MAX_STEM + 32 };

/* Writes the part of a picture's name that comes before its extension. It keeps the letters and
 * digits of the level's name, and has "_" for anything that a file system or a shell treats
 * specially, such as a slash or a leading dot. */
static void write_stem(const char *name, char stem[static NAME_SIZE]) {
    const char *end = name + strlen(name);
    size_t used = 0;
    for (const char *at = name; at < end;) {
        unsigned char byte = (unsigned char)*at;
        size_t length = byte < 0x80 ? 1 : arc_utf8_length(at, end);
        bool is_control = byte == 0xC2 && length && (unsigned char)at[1] < 0xA0;
        bool is_kept =
            length > 1 ? !is_control : length && (isalnum(byte) || (used && strchr(".-", byte)));
        if (used + (is_kept ? length : 1) > MAX_STEM)
            break;
        used = (size_t)((is_kept ? arc_put_bytes(stem + used, at, length)
                                 : arc_put(stem + used, "_")) -
                        stem);
        at += length ? length : 1;
    }
    stem[used] = '\0';
}

/* Gives each level its file name. Stems that are equal, or that differ only in letter case, get
 * "~2",
 * "~3" and so on. No stem has a "~" of its own, so those names are all different. */
static bool name_pictures(struct arc_pictures *pictures, struct arc_project *project) {
    struct arc_pool *pool = &project->pool;
    pictures->names = arc_pool_alloc(pool, project->level_count * sizeof *pictures->names);
    char **folded = arc_pool_alloc(pool, project->level_count * sizeof *folded);
    if (!pictures->names || !folded)
        return false;
    for (size_t i = 0; i < project->level_count; i++) {
        char name[NAME_SIZE];
        struct arc_fold_buffer buffer;
        write_stem(project->levels[i].name, name);
        folded[i] = arc_pool_copy(pool, arc_fold_case(arc_text_of(name), &buffer));
        if (!folded[i])
            return false;
        size_t number = 1;
        for (size_t j = 0; j < i; j++)
            number += strcmp(folded[i], folded[j]) == 0;
        size_t length = strlen(name);
        if (number > 1)
            length += (size_t)snprintf(name + length, sizeof name - length, "~%zu", number);
        snprintf(name + length, sizeof name - length, ".svg");
        pictures->names[i] = arc_pool_copy(pool, arc_text_of(name));
        if (!pictures->names[i])
            return false;
    }
    return true;
}

bool arc_pictures_open(struct arc_pictures *pictures, int base, struct arc_project *project,
                       struct arc_problem *problem) {
    if (mkdirat(base, pictures->path, 0777) == 0 || errno == EEXIST)
        pictures->folder = openat(base, pictures->path, O_RDONLY | O_DIRECTORY);
    if (pictures->folder < 0)
        return arc_fail(problem, ARC_INVALID, "pictures", "pictures: cannot use the folder %s: %s",
                        pictures->path, strerror(errno));
    return name_pictures(pictures, project) || arc_fail_memory(problem);
}

bool arc_pictures_write(const struct arc_pictures *pictures, size_t index, const char *svg,
                        struct arc_problem *problem) {
    const char *name = pictures->names[index];
    /* The old file is removed and not overwritten, because it could be a link to somewhere else. */
    (void)unlinkat(pictures->folder, name, 0);
    if (!svg)
        return true;
    int file = openat(pictures->folder, name, O_WRONLY | O_CREAT | O_EXCL, 0666);
    bool is_written = file >= 0 && dprintf(file, "%s", svg) >= 0;
    is_written = (file < 0 || close(file) == 0) && is_written;
    return is_written || arc_fail(problem, ARC_INVALID, "pictures", "cannot write %s/%s: %s",
                                  pictures->path, name, strerror(errno));
}
