/* The server's settings, as given by its flags and environment variables. */
#ifndef ARC_HTTP_OPTIONS_H
#define ARC_HTTP_OPTIONS_H

#include <stdbool.h>

struct arc_server_options {
    const char *host;
    const char *cors_origin; /* "*", or a comma-separated list of origins */
    unsigned port;           /* 0 picks any free port */
    unsigned threads;        /* network threads, each of which runs an event loop */
    unsigned heavy_threads;  /* worker threads, which answer heavy requests */
    unsigned heavy_queue;    /* how many heavy requests may wait for a worker */
    unsigned max_connections;
    unsigned timeout;     /* seconds that a client may stall or stay idle */
    unsigned body_budget; /* MiB of memory for all request bodies in flight */
    bool access_log;      /* whether to write one JSON line per request to stdout */
};

#endif
