/* The handlers in the route table, one file each, and the fields that they take. */
#ifndef ARC_ENDPOINT_ENDPOINTS_H
#define ARC_ENDPOINT_ENDPOINTS_H

#include "endpoint/routes.h"
#include "wire/fields.h"

arc_handler arc_handle_health;
arc_handler arc_handle_level;

extern const struct arc_field arc_level_fields[];

#endif
