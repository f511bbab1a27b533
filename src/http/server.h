/* The HTTP server. Network threads run event loops, worker threads answer heavy requests, and the
 * calling thread enforces the clients' deadlines.
 *
 *     struct arc_server *server = arc_server_start(&options);
 *     if (!server)
 *         return;
 *     while (!stop_requested)
 *         arc_server_poll(server);
 *     arc_server_stop(server);
 */
#ifndef ARC_HTTP_SERVER_H
#define ARC_HTTP_SERVER_H

#include "http/options.h"

#include <netdb.h>

struct arc_server;

/* Starts the server and prints its address on stderr. On failure, prints the reason there and
 * returns NULL. `options` is borrowed until the process exits. */
struct arc_server *arc_server_start(const struct arc_server_options *options);

/* Disconnects overdue clients, and cancels heavy requests whose clients have gone. Call this in a
 * loop. It blocks for about 0.1 s, or less if a signal arrives. */
void arc_server_poll(struct arc_server *server);

/* Stops accepting clients, waits up to 25 s for the requests in flight, and frees the server. The
 * process must then exit, because a cancelled worker may still be running. */
void arc_server_stop(struct arc_server *server);

/* Opens a TCP socket for `host`, which is a name or an IPv4 or IPv6 address, the last with or
 * without brackets. Tries each of the host's addresses until `setup`, which binds or connects the
 * socket, returns 0. Returns the socket, or -1 with a static message in `*error`. */
int arc_address_open(const char *host, unsigned port,
                     int (*setup)(int socket, const struct addrinfo *address), const char **error);

#endif
