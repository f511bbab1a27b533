/* Arguments of the form NAME=@FILE, which take a field's value from a file. In level=@FILE, a Tiled
 * map, an LDtk level or a grid is imported first. */
#ifndef ARC_CLI_FIELD_FILE_H
#define ARC_CLI_FIELD_FILE_H

#include "routes/routes.h"

/* Returns true if the argument has the form NAME=VALUE and is not the name of an existing file. */
bool arc_argument_is_field(const char *argument);

/* Returns true if the NAME of an argument NAME=VALUE is `name`. Spelling variants match as they do
 * in arc_names_match. */
bool arc_field_is_named(const char *argument, const char *name);

/* Returns the FILE of an argument NAME=@FILE, as a pointer into `argument`. Returns NULL if the
 * value is to be taken literally. `argument` must contain an equals sign. */
const char *arc_field_file_path(const struct arc_route *route, const char *argument);

/* Appends the field of an argument NAME=@FILE to `query`. Its value is the file's text or, for a
 * map or a grid, the level that is imported with the options in `import_query`. If the file cannot
 * be used, prints the reason and returns false. */
bool arc_field_file_append(const struct arc_route *route, const char *argument,
                           struct arc_text import_query, struct arc_buffer *query);

/* Appends to `import_query` those of the NULL-terminated arguments that describe a grid: `legend`
 * and `tile_size`. If a file that one names cannot be used, prints the reason and returns false. */
bool arc_grid_options_collect(char *const *arguments, struct arc_buffer *import_query);

/* Returns true if arc_grid_options_collect takes this argument. */
bool arc_is_grid_option(const char *argument);

/* Returns true if one of the NULL-terminated arguments is level=@FILE. */
bool arc_has_level_file(const struct arc_route *route, char *const *arguments);

/* The printf format of a value for the import's `level` that chooses a level by its index. To
 * /level a name wins over an index, and the decimal keeps index 1 apart from a level that is named
 * "1". */
#define ARC_LEVEL_INDEX_FORMAT "%zu.0"

/* Prints the warnings of an import on stderr. `level` is the JSON reply of /level for the map at
 * `path`. */
void arc_import_print_warnings(const char *path, const char *level);

/* Returns true if an import's warning with this code means that a file which the map refers to was
 * not found. No command gives a verdict on such a map. */
bool arc_import_warns_of_missing_file(const char *code);

/* Returns true if the import found every tileset and template that the map refers to. `level` is
 * the JSON reply of /level. Otherwise prints on stderr that the map was not checked, and returns
 * false. The import's warnings name the missing files. */
bool arc_import_check_complete(const char *path, const char *level);

#endif
