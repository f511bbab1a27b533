/* Socket addresses, IPv4 and IPv6 alike. */
#ifndef ARC_HTTP_ADDRESS_H
#define ARC_HTTP_ADDRESS_H

#include <netdb.h>

enum { ARC_ADDRESS_SIZE = 96 };

/* Writes "127.0.0.1:80" or "[::1]:80" into `text`, and returns it. */
const char *arc_address_spell(const struct sockaddr *address, char text[static ARC_ADDRESS_SIZE]);

/* Opens a stream socket and calls `use` on it, for each address of `host` until that returns 0.
 * Returns the socket, or -1 with the reason in `error`. An IPv6 host may be in brackets. */
int arc_address_open(const char *host, unsigned port,
                     int (*use)(int socket, const struct addrinfo *address), const char **error);

#endif
