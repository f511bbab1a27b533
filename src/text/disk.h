/* Callbacks with which an importer reads the files that a level refers to, such as tilesets. The
 * command line provides them. The server does not, so no HTTP request can read a file. */
#ifndef ARC_TEXT_DISK_H
#define ARC_TEXT_DISK_H

#include "text/buffer.h"

struct arc_disk {
    const char *body_path; /* the file that the body came from, or "" if it is not one file */
    /* Appends the contents of a file to `bytes`, and stops soon after `max_length` bytes. Returns
     * false if the file cannot be read. */
    bool (*read)(const char *path, size_t max_length, struct arc_buffer *bytes);
    /* Searches the folder of `path`, and then each of its parent folders, for files with this
     * extension. Stops at the first folder that has any, and appends their absolute paths to
     * `paths`, each followed by a NUL. */
    void (*find_nearest)(const char *path, const char *extension, struct arc_buffer *paths);
};

#endif
