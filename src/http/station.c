#include "http/station.h"

#include <poll.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/eventfd.h>

bool arc_station_open(struct arc_station *station, struct arc_service *service) {
    *station = (struct arc_station){.service = service, .bell = eventfd(0, EFD_NONBLOCK)};
    return station->bell >= 0;
}

void arc_station_close(struct arc_station *station) {
    arc_output_free(&station->spare);
    close(station->bell);
}

static void ring(struct arc_station *station) {
    eventfd_write(station->bell, 1);
}

static void await_bell(struct arc_station *station, struct MHD_Daemon *daemon, int milliseconds) {
    MHD_UNSIGNED_LONG_LONG due = 0;
    if (MHD_get_timeout(daemon, &due) == MHD_YES && due < (unsigned)milliseconds)
        milliseconds = (int)due;
    int events = MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    struct pollfd polled[] = {{station->bell, POLLIN, 0}, {events, POLLIN, 0}};
    if (milliseconds && poll(polled, ARC_COUNT(polled), milliseconds) > 0 && polled[0].revents)
        eventfd_read(station->bell, &(eventfd_t){0});
    MHD_run(daemon);
}

#else /* Without epoll there is no one descriptor to wait on beside a bell, so it looks often. */

bool arc_station_open(struct arc_station *station, struct arc_service *service) {
    *station = (struct arc_station){.service = service};
    return true;
}

void arc_station_close(struct arc_station *station) {
    arc_output_free(&station->spare);
}

static void ring(struct arc_station *station) {
    (void)station;
}

static void await_bell(struct arc_station *station, struct MHD_Daemon *daemon, int milliseconds) {
    (void)station;
    (void)milliseconds;
    MHD_run_wait(daemon, 1);
}

#endif

void arc_station_lend(struct arc_station *station, struct arc_output *output) {
    *output = station->spare;
    station->spare = (struct arc_output){0};
}

void arc_station_take_back(struct arc_station *station, struct arc_output *output) {
    enum { MOST_KEPT = 256 << 10 };
    if (station->spare.text.data || !output->text.data || output->text.capacity > MOST_KEPT) {
        arc_output_free(output);
        return;
    }
    arc_output_reset(output);
    station->spare = *output;
    *output = (struct arc_output){0};
}

void arc_station_suspend(struct arc_station *station, struct MHD_Connection *connection) {
    MHD_suspend_connection(connection);
    station->suspended++;
}

/* In this order: a thread that sees none suspended also finds the connection resumed. */
void arc_station_resume(struct arc_station *station, struct MHD_Connection *connection) {
    MHD_resume_connection(connection);
    station->suspended--;
    ring(station);
}

void arc_station_run(struct arc_station *station, struct MHD_Daemon *daemon, int milliseconds) {
    if (station->suspended)
        await_bell(station, daemon, milliseconds);
    else
        MHD_run_wait(daemon, milliseconds);
}
