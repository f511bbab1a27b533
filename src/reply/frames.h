/* A reply's frames: the view that says how a request wants them sampled, their cost in the budget,
 * and the writers that format them as JSON or CSV straight from the sampler. */
#ifndef ARC_REPLY_FRAMES_H
#define ARC_REPLY_FRAMES_H

#include "core/base/budget.h"
#include "core/trajectory/flight.h"
#include "core/trajectory/sampler.h"
#include "reply/output.h"

/* How a request wants its trajectories to be shown. */
struct arc_view {
    struct arc_clock clock;
    int decimals;    /* The number of decimals in frames and paths. */
    bool has_frames; /* Whether the reply includes frames. */
};

/* Takes `count` frames out of the budget, unless the view has no frames. Returns false with a
 * problem if too few are left. */
bool arc_view_spend_frames(const struct arc_view *view, double count, struct arc_budget *budget,
                           struct arc_problem *problem);

/* Does the same for all the frames that the view shows of `count` flights. */
bool arc_view_spend_flights(const struct arc_view *view, const struct arc_flight *flights,
                            size_t count, struct arc_budget *budget, struct arc_problem *problem);

/* Writes the member "frames". The trajectory and the view must outlive the output. */
void arc_json_frames(struct arc_output *output, const struct arc_trajectory *trajectory,
                     const struct arc_view *view);

/* Writes the header of a CSV of frames. `number_column` is the name of an extra first column that
 * holds the index of the row's flight, or NULL for none. */
void arc_csv_header(struct arc_buffer *text, const char *number_column,
                    struct arc_depth_axis depth);

/* The `number` of frames that have no such column. */
#define ARC_NO_NUMBER SIZE_MAX

/* Writes one CSV row for each frame. The trajectory and the view must outlive the output. */
void arc_csv_frames(struct arc_output *output, const struct arc_trajectory *trajectory,
                    size_t number, const struct arc_view *view);

#endif
