/* An HTTP reply as plain data, independent of any connection. This module also writes problems and
 * warnings, and chooses a reply's format from the Accept header. */
#ifndef ARC_REPLY_REPLY_H
#define ARC_REPLY_REPLY_H

#include "reply/output.h"

#include <stddef.h>

#define ARC_MEDIA_JSON "application/json"
#define ARC_MEDIA_PROBLEM "application/problem+json"
#define ARC_MEDIA_CSV "text/csv; charset=utf-8"
#define ARC_MEDIA_TEXT "text/plain; charset=utf-8"
#define ARC_MEDIA_SVG "image/svg+xml"

enum arc_format { ARC_JSON, ARC_CSV, ARC_SVG, ARC_TEXT };

/* Zero-initialise a reply, and free it with arc_output_free(&reply.output). */
struct arc_reply {
    unsigned status;
    const char *media_type;
    const char *allow; /* The value of the Allow header, or NULL. */
    bool is_batch;     /* The request was a batch, whose items may be solved during draining. */
    struct arc_output output;
};

/* Writes a problem as an RFC 9457 "problem details" object. */
void arc_json_problem(struct arc_buffer *buffer, const struct arc_problem *problem);

/* Writes the member "warnings". */
void arc_json_warnings(struct arc_buffer *buffer, const struct arc_warning *warnings, size_t count);

/* Replaces the reply's status, media type and body with those of a problem. If memory runs out, the
 * reply becomes a 503. */
void arc_reply_refuse(struct arc_reply *reply, const struct arc_problem *problem);

/* Returns the name of the format `index` if every solver offers it, and otherwise NULL. It serves
 * as the `choice` function of a field. */
const char *arc_format_name(size_t index);

/* Returns the Content-Type of a format. */
const char *arc_format_media_type(enum arc_format format);

/* Returns the format that an Accept header prefers among JSON, CSV and SVG. JSON wins a tie, and is
 * also the result if `header` is NULL. */
enum arc_format arc_format_accepted(const char *header);

#endif
