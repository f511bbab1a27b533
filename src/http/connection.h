/* The callbacks through which libmicrohttpd drives a connection, in the order in which it calls
 * them. `service` is always the server's struct arc_service. */
#ifndef ARC_HTTP_CONNECTION_H
#define ARC_HTTP_CONNECTION_H

#include <microhttpd.h>

/* Called when a client connects and when its connection closes. Creates and frees the connection's
 * state in `*context`. `event_loop` is the thread's struct arc_event_loop. */
void arc_on_connection(void *event_loop, struct MHD_Connection *connection, void **context,
                       enum MHD_ConnectionNotificationCode event);

/* Called after the first line of a request. Returns the value that arc_on_request and
 * arc_on_request_end receive in `*context`, which is NULL if memory has run out. */
void *arc_on_request_line(void *service, const char *target, struct MHD_Connection *connection);

/* Called to percent-decode the path and each name and value of the query. It decodes nothing,
 * because arcd parses its own copy of them. Returns the length of `piece`. */
size_t arc_on_unescape(void *service, struct MHD_Connection *connection, char *piece);

/* Called after the headers, for each chunk of the body, after the body, and again when a task has
 * its reply ready. Returns MHD_NO to close the connection. */
enum MHD_Result arc_on_request(void *service, struct MHD_Connection *connection, const char *path,
                               const char *method, const char *version, const char *chunk,
                               size_t *chunk_length, void **context);

/* Called when the reply has been sent, or never will be. Records the request in the metrics and the
 * access log, and frees its memory. */
void arc_on_request_end(void *service, struct MHD_Connection *connection, void **context,
                        enum MHD_RequestTerminationCode reason);

#endif
