/* Samples a trajectory at frame times. Each frame is computed from its segment's formula, so no
 * error builds up from frame to frame.
 *
 *     struct arc_sampler sampler = arc_sampler_start(&trajectory, &(struct arc_clock){.fps = 60});
 *     for (struct arc_frame frame; arc_sampler_next(&sampler, &frame);)
 *         draw(frame.state.x, frame.state.y);
 *
 * The sampler divides the trajectory into spans. A span ends at the end of the trajectory, or at an
 * apex or bounce that the clock snaps to. The last step of a span is shortened so that a frame
 * falls exactly on the span's end. */
#ifndef ARC_CORE_TRAJECTORY_SAMPLER_H
#define ARC_CORE_TRAJECTORY_SAMPLER_H

#include "core/base/fields.h"
#include "core/base/limits.h"
#include "core/trajectory/trajectory.h"

/* Says when the frames are. */
struct arc_clock {
    double fps;
    /* Frame lengths in seconds, repeated as needed. If given, they replace `fps`. */
    const double *lengths;
    size_t length_count;
    bool snap_apex, snap_bounces; /* Whether every apex, and every bounce, gets a frame. */
};

#define ARC_DEFAULT_FPS 60

/* The request fields `fps` and `frame_times`. */
extern const struct arc_field arc_clock_fields[];

/* The field table row for `snap_bounces`. `owner` is a struct type that has a member of that
 * name. */
#define ARC_SNAP_BOUNCES(owner)                                                                    \
    {                                                                                              \
        ARC_FIELD(owner, snap_bounces, ARC_BOOLEAN), ARC_DEFAULT(false),                           \
            .about = "If true, a step that would cross a bounce stops on it, so that every "       \
                     "bounce has a frame at the moment of contact."                                \
    }

/* Validates a clock, and returns false with a problem if it is invalid. The functions below take
 * only valid clocks. */
bool arc_clock_check(const struct arc_clock *clock, struct arc_problem *problem);

/* One frame, in the caller's coordinates. */
struct arc_frame {
    struct arc_state state;
    double step_vy; /* The vertical velocity that gets to the next frame's y in one whole frame. */
};

/* An iterator over the frames of a trajectory. It owns no memory. */
struct arc_sampler {
    const struct arc_trajectory *trajectory;
    struct arc_clock clock;
    struct arc_state state;   /* The state of the next frame, in solver coordinates. */
    size_t segment;           /* The index of the segment that contains `state`. */
    size_t length_index;      /* The index of the next frame length in the clock. */
    double span_start;        /* The start time of the current span. */
    size_t span_last_segment; /* The index of the last segment of the current span. */
    size_t span_steps, step;  /* The steps in the current span, and how many have been taken. */
    bool finished;
};

/* Returns the number of frames. If that is above `limit`, counting may stop early and return any
 * number above `limit`. */
double arc_sampler_count(const struct arc_trajectory *trajectory, const struct arc_clock *clock,
                         size_t limit);

/* Returns a sampler at the first frame. The trajectory may have at most ARC_MAX_FRAMES frames. The
 * sampler borrows the trajectory and the clock's lengths. */
struct arc_sampler arc_sampler_start(const struct arc_trajectory *trajectory,
                                     const struct arc_clock *clock);

/* Returns the depth of the next frame, in solver coordinates. */
struct arc_depth arc_sampler_depth(const struct arc_sampler *sampler);

/* Writes the next frame to `frame`. Returns false when no frame is left. */
bool arc_sampler_next(struct arc_sampler *sampler, struct arc_frame *frame);

enum { ARC_FRAMES_AT_ONCE = 64, ARC_FRAME_COLUMN_SIZE = ARC_FRAMES_AT_ONCE + 8 };

/* A batch of frames as a struct of arrays, for SIMD loops. Such a loop runs on to a multiple of 8,
 * so it may overwrite the entries after the last frame. */
struct arc_frame_columns {
    double t[ARC_FRAME_COLUMN_SIZE], x[ARC_FRAME_COLUMN_SIZE], y[ARC_FRAME_COLUMN_SIZE];
    double vx[ARC_FRAME_COLUMN_SIZE], vy[ARC_FRAME_COLUMN_SIZE], step_vy[ARC_FRAME_COLUMN_SIZE];
    /* The caller's coordinate and velocity along the depth axis, if the trajectory has one. */
    double z[ARC_FRAME_COLUMN_SIZE], vz[ARC_FRAME_COLUMN_SIZE];
};

/* Writes up to `limit` further frames to `columns`, and returns how many it wrote. They equal the
 * frames of arc_sampler_next. `limit` may not exceed ARC_FRAMES_AT_ONCE. */
size_t arc_sampler_fill(struct arc_sampler *sampler, struct arc_frame_columns *columns,
                        size_t limit);

#endif
