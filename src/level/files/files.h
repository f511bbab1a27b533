/* The files of a request. Each is parsed into a JSON tree and recognised by its content. This
 * module also resolves the paths by which the files refer to each other. */
#ifndef ARC_LEVEL_FILES_FILES_H
#define ARC_LEVEL_FILES_FILES_H

#include "level/model/lookup.h"
#include "level/model/tree.h"

#include <stddef.h>
#include <stdint.h>

/* A path that is longer than this many bytes is cut, and only its end is used. */
enum { ARC_MAX_PATH_LENGTH = 2048 };

/* A normalised path: it has forward slashes, no "." folders, and ".." only at its start. */
struct arc_file_path {
    char text[2 * ARC_MAX_PATH_LENGTH + 2];
    size_t length;
};

/* Sets `path` to `reference` resolved from the folder of the file `referrer`, which must be
 * normalised. This works on text alone, and does not touch the disk. */
void arc_path_resolve(struct arc_file_path *path, const char *referrer, const char *reference);

/* Returns the part of `path` after its last slash or backslash. */
const char *arc_base_name(const char *path);

enum arc_file_kind {
    ARC_OTHER_FILE,
    ARC_TILED_MAP,
    ARC_TILED_TILESET,
    ARC_TILED_TEMPLATE,
    ARC_TILED_PROJECT,
    ARC_TILED_TYPES, /* object types, or custom types that were exported from a project */
    ARC_LDTK_PROJECT,
    ARC_LDTK_LEVEL,
    ARC_TILED_WORLD,
    ARC_LDTK_SIMPLIFIED,
    ARC_GRID_OBJECT, /* {"grid": {…}} */
    ARC_GRID_ROWS,   /* a JSON list of rows, or a text, which the tree has as a raw node */
};

/* Returns what messages call a file that only supports Tiled maps, such as "tileset". Returns NULL
 * for any other kind. */
static inline const char *arc_tiled_support_file_name(enum arc_file_kind kind) {
    return kind == ARC_TILED_TILESET    ? "tileset"
           : kind == ARC_TILED_TEMPLATE ? "template"
           : kind == ARC_TILED_PROJECT  ? "project"
           : kind == ARC_TILED_TYPES    ? "list of types"
                                        : NULL;
}

struct arc_file {
    /* The name for messages: the base name, or the whole path if another file has the same base
     * name. It is NULL if the request's body is this one file. */
    const char *name;
    const char *path; /* normalised as in struct arc_file_path */
    enum arc_file_kind kind;
    const cJSON *tree;   /* XML is converted to the layout of Tiled's JSON */
    void *cached_result; /* what a reader made of the file, so that it is read only once */
    /* The reference in the main file that is most similar to this file's path. It is NULL if there
     * is none, or if two different references are equally similar. */
    const char *best_reference;
    size_t similarity;    /* the similarity of that reference, or 0 if there is none */
    bool defines_classes; /* set by arc_files_find_class_definitions */
};

struct arc_files {
    struct arc_file *items; /* the files that were sent, then those looked up on the disk */
    size_t count, sent_count;
    struct arc_name_index by_name; /* the files that were sent, by base name */
    const struct arc_file *main;   /* the file that holds the level, once the level is chosen */
    const struct arc_disk *disk;   /* may be NULL */
    const cJSON *legend; /* that of the options; without one, no text is taken for a grid */
    size_t bytes;        /* the total size of the body and the files read from the disk */
    /* The paths of the files that were not sent and already have a warning. */
    const char *missing[ARC_MAX_MISSING_FILES + 1];
    size_t missing_count;
};

/* Parses `body`, which is one file or {"files": {name: text}}, into `files`, which is zeroed except
 * for `disk` and `legend`. The trees last until the import ends. Returns false on failure. */
bool arc_files_read(struct arc_import *import, struct arc_text body, struct arc_files *files);

/* Makes `file` the main file, and forgets the class definitions that were found for the previous
 * one. Recorded references are kept, so those of a world's maps all count together. */
void arc_files_set_main(struct arc_files *files, const struct arc_file *file);

/* Records that the main file refers to `reference`. Among the main file's references, a sent file
 * then matches only the most similar one, so it is not mistaken for another file with the same base
 * name. */
void arc_files_record_reference(struct arc_import *import, struct arc_files *files,
                                const char *reference);

/* Returns the file of the given kind that `reference` in the file `referrer` points to, or NULL. A
 * sent file matches if it has the same base name. Of several, the one with the most folders in
 * common wins, and a tie fails the import. If no sent file matches, the disk is tried. */
struct arc_file *arc_files_find(struct arc_import *import, struct arc_files *files,
                                const struct arc_file *referrer, const char *reference,
                                enum arc_file_kind kind);

/* Returns whether a file with this base name was sent, in any letter case. */
bool arc_files_have_name(const struct arc_files *files, const char *base_name);

/* Finds the files that define a Tiled map's classes, and sets `defines_classes` on them. A map does
 * not name its project, so this takes the nearest projects in the main file's folder or above it,
 * and the object types files that they name. The disk is searched only if no project was sent. */
void arc_files_find_class_definitions(struct arc_import *import, struct arc_files *files);

#endif
