/* Where one network thread waits. A daemon that is run from outside the library is not woken when
 * another thread resumes one of its connections, so that is done here. */
#ifndef ARC_HTTP_STATION_H
#define ARC_HTTP_STATION_H

#include "http/service.h"

#include <microhttpd.h>

struct arc_station {
    struct arc_service *service;
    atomic_uint suspended;   /* connections */
    struct arc_output spare; /* empty, with the memory of an earlier reply */
    int bell;                /* readable after a resumption */
};

/* False, with errno set, if there is no descriptor for it. */
bool arc_station_open(struct arc_station *station, struct arc_service *service);
void arc_station_close(struct arc_station *station);

/* For the station's own thread. */
void arc_station_suspend(struct arc_station *station, struct MHD_Connection *connection);

/* For its own thread too: one reply's memory serves the next, unless it is large. */
void arc_station_lend(struct arc_station *station, struct arc_output *output);
void arc_station_take_back(struct arc_station *station, struct arc_output *output);

/* For any thread. */
void arc_station_resume(struct arc_station *station, struct MHD_Connection *connection);

/* Waits at most `milliseconds` for something to do, and does it. */
void arc_station_run(struct arc_station *station, struct MHD_Daemon *daemon, int milliseconds);

#endif
