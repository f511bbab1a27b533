/* Parses query strings and form bodies into the tree that the same request in JSON would give.
 *
 * Dots in a name make nested objects: "events.0.time=1" becomes {"events":{"0":{"time":"1"}}}. A
 * value that is a JSON array or object is parsed as one. Repeated names are all kept, so that the
 * field reader can refuse them. */
#ifndef ARC_REQUEST_FORM_H
#define ARC_REQUEST_FORM_H

#include "text/json_read.h"

/* The limit on name=value pairs. It is enough for the maximum number of events with all their
 * fields. The time to nest dotted names grows with the square of this number. */
enum { ARC_MAX_FORM_FIELDS = 5000 };

/* Returns whether `text` starts like "name=", and so is probably a form and not JSON. */
bool arc_form_is_likely(struct arc_text text);

/* Returns the form as a JSON object that is allocated in `pool`. Returns NULL with a problem if the
 * form is malformed or over a limit, or if memory runs out. */
cJSON *arc_form_parse(struct arc_text text, struct arc_pool *pool, struct arc_problem *problem);

/* Appends the "name=value" text `pair` to `form`, escaped so that arc_form_parse reads it back
 * unchanged. */
void arc_form_append(struct arc_buffer *form, const char *pair);

#endif
