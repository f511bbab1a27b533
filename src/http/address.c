#include "http/address.h"

#include <errno.h>
#include <netinet/in.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

const char *arc_address_spell(const struct sockaddr *address, char text[static ARC_ADDRESS_SIZE]) {
    bool six = address->sa_family == AF_INET6;
    char host[80] = "";
    char port[8] = "";
    getnameinfo(address, six ? sizeof(struct sockaddr_in6) : sizeof(struct sockaddr_in), host,
                sizeof host, port, sizeof port, NI_NUMERICHOST | NI_NUMERICSERV);
    snprintf(text, ARC_ADDRESS_SIZE, "%s%s%s:%s", six ? "[" : "", host, six ? "]" : "", port);
    return text;
}

int arc_address_open(const char *host, unsigned port,
                     int (*use)(int socket, const struct addrinfo *address), const char **error) {
    char name[NI_MAXHOST];
    char service[16];
    size_t length = strlen(host);
    int bracket = length > 2 && host[0] == '[' && host[length - 1] == ']';
    snprintf(name, sizeof name, "%.*s", (int)length - 2 * bracket, host + bracket);
    snprintf(service, sizeof service, "%u", port);

    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *addresses = NULL;
    int failure = getaddrinfo(name, service, &hints, &addresses);
    if (failure) {
        *error = gai_strerror(failure);
        return -1;
    }

    int opened = -1;
    for (const struct addrinfo *address = addresses; address; address = address->ai_next) {
        opened = socket(address->ai_family, SOCK_STREAM, 0);
        if (opened >= 0 && use(opened, address) == 0)
            break;
        failure = errno;
        *error = strerror(failure);
        if (opened >= 0)
            close(opened);
        opened = -1;
        /* The host's other address must not hide that its port is taken. */
        if (failure == EADDRINUSE)
            break;
    }
    freeaddrinfo(addresses);
    return opened;
}
