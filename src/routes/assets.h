/* The static files that are built into the binary, such as the editor and the OpenAPI document. The
 * Makefile lists them and generates the table, and routes.c serves them. */
#ifndef ARC_ROUTES_ASSETS_H
#define ARC_ROUTES_ASSETS_H

#include <stddef.h>

struct arc_asset {
    const char *path; /* The URL path. NULL ends the table. */
    const char *media_type;
    size_t length;
    const unsigned char *bytes;
    /* If this is not 0, `bytes` are in gzip format, and this is the length of the file itself. */
    size_t inflated_length;
};

extern const struct arc_asset arc_assets[];

#endif
