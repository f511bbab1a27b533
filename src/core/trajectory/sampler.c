/* Counts and computes the frames of a trajectory, one at a time or in SIMD batches. */
#include "core/trajectory/sampler.h"

static const struct arc_field length_item = {
    .type = ARC_TIME, .required = true, .sign = ARC_POSITIVE};

const struct arc_field arc_clock_fields[] = {
    {ARC_FIELD(struct arc_clock, fps, ARC_NUMBER), .sign = ARC_POSITIVE, .maximum = ARC_MAX_FPS,
     .about = "The number of frames per second, which may be fractional. The default is 60, or the "
              "engine's own fixed rate."},
    {ARC_FIELD_AT(struct arc_clock, lengths, "frame_times", ARC_LIST),
     ARC_ITEMS(struct arc_clock, length_count, double, &length_item, ARC_MAX_FRAMES),
     .about = "The length of each frame; the list repeats as needed. `fps` may be given with it "
              "only to convert times such as `\"12f\"` or to step an engine."},
    {0},
};

bool arc_clock_check(const struct arc_clock *clock, struct arc_problem *problem) {
    if (clock->lengths && !clock->length_count)
        return arc_fail(problem, ARC_INVALID, "frame_times",
                        "frame_times is empty; give at least one length, or leave it out");
    if (!clock->lengths && !arc_given(clock->fps))
        return arc_fail(problem, ARC_MISSING, "fps", "a clock needs fps or frame_times");
    return arc_fields_check(arc_clock_fields, clock, NULL, problem);
}

/* Returns the index of the last segment of the span that begins with segment `first`. */
static size_t span_last_segment(const struct arc_trajectory *trajectory,
                                const struct arc_clock *clock, size_t first) {
    const struct arc_segment *segments = trajectory->segments;
    if (clock->snap_apex || clock->snap_bounces)
        for (size_t i = first; i + 1 < trajectory->count; i++)
            if ((clock->snap_apex && segments[i].start.vy > 0 && segments[i + 1].start.vy <= 0) ||
                (clock->snap_bounces && segments[i + 1].rebounds))
                return i;
    return trajectory->count - 1;
}

/* Returns the shortest last step that a span may have, in seconds. A shorter one is merged into the
 * step before it. */
static double min_last_step(double frame_length) {
    /* The second term covers the rounding error that the longest run of frames can build up. */
    return arc_max(arc_min(ARC_MIN_FRAME_STEP, ARC_MIN_FRAME_FRACTION * frame_length),
                   1e-9 * frame_length);
}

/* Counts the steps from time `start` to time `stop`. The first step uses the clock's frame length
 * number `length_index`. Counting may stop once it is above `limit`. */
static double span_steps(const struct arc_clock *clock, size_t length_index, double start,
                         double stop, size_t limit) {
    if (stop <= start)
        return 0;
    if (!clock->length_count)
        return arc_max(1, ceil((stop - start - min_last_step(1 / clock->fps)) * clock->fps));

    size_t steps = 0;
    for (double t = start; steps <= limit;) {
        double length = clock->lengths[(length_index + steps++) % clock->length_count];
        t += length;
        if (t >= stop - min_last_step(length))
            break;
    }
    return (double)steps;
}

/* Returns a lower bound on the frame count for a clock with `frame_times`. It lets a request with
 * far too many frames be refused without counting them. */
static double frames_in_whole_cycles(const struct arc_clock *clock, double duration) {
    double cycle = 0;
    for (size_t i = 0; i < clock->length_count; i++)
        cycle += clock->lengths[i];
    return floor(duration / cycle) * (double)clock->length_count;
}

double arc_sampler_count(const struct arc_trajectory *trajectory, const struct arc_clock *clock,
                         size_t limit) {
    if (clock->length_count) {
        double min_frames = frames_in_whole_cycles(clock, trajectory->end.t);
        if (min_frames > (double)limit)
            return min_frames;
    }
    double steps = 0;
    for (size_t first = 0; first < trajectory->count;) {
        if (clock->length_count && steps > (double)limit)
            break;
        size_t last = span_last_segment(trajectory, clock, first);
        steps += span_steps(clock, clock->length_count ? (size_t)steps : 0,
                            trajectory->segments[first].start.t,
                            arc_trajectory_segment_end(trajectory, last).t, limit);
        first = last + 1;
    }
    return steps + 1;
}

/* Starts the first span that begins at or after segment `first` and has a duration above 0. */
static void start_span(struct arc_sampler *sampler, size_t first) {
    const struct arc_trajectory *trajectory = sampler->trajectory;
    sampler->step = sampler->span_steps = 0;
    for (; first < trajectory->count; first = sampler->span_last_segment + 1) {
        sampler->segment = first;
        sampler->state = trajectory->segments[first].start;
        sampler->span_start = sampler->state.t;
        sampler->span_last_segment = span_last_segment(trajectory, &sampler->clock, first);
        double stop = arc_trajectory_segment_end(trajectory, sampler->span_last_segment).t;
        sampler->span_steps = (size_t)span_steps(&sampler->clock, sampler->length_index,
                                                 sampler->span_start, stop, ARC_MAX_FRAMES);
        if (sampler->span_steps)
            return;
    }
    sampler->state = trajectory->end;
}

struct arc_sampler arc_sampler_start(const struct arc_trajectory *trajectory,
                                     const struct arc_clock *clock) {
    struct arc_sampler sampler = {.trajectory = trajectory, .clock = *clock};
    start_span(&sampler, 0);
    return sampler;
}

struct arc_depth arc_sampler_depth(const struct arc_sampler *sampler) {
    const struct arc_trajectory *trajectory = sampler->trajectory;
    if (sampler->step == sampler->span_steps || !trajectory->depths)
        return trajectory->end_depth;
    double elapsed = sampler->state.t - trajectory->segments[sampler->segment].start.t;
    return arc_depth_after(trajectory->depths[sampler->segment], arc_max(elapsed, 0));
}

bool arc_sampler_next(struct arc_sampler *sampler, struct arc_frame *frame) {
    double y = sampler->state.y;
    frame->state = arc_axes_state(sampler->trajectory->axes, sampler->state);
    frame->step_vy = 0;
    if (sampler->step == sampler->span_steps) {
        bool last = !sampler->finished;
        sampler->finished = true;
        return last;
    }

    const struct arc_clock *clock = &sampler->clock;
    double rate = clock->fps;
    double t = sampler->span_start + (double)++sampler->step / rate;
    if (clock->length_count) {
        double length = clock->lengths[sampler->length_index];
        sampler->length_index = (sampler->length_index + 1) % clock->length_count;
        rate = 1 / length;
        t = sampler->state.t + length;
    }

    if (sampler->step == sampler->span_steps) {
        start_span(sampler, sampler->span_last_segment + 1);
    } else {
        /* A frame on the boundary of two segments, within rounding, belongs to the later one. */
        const struct arc_segment *segments = sampler->trajectory->segments;
        while (sampler->segment < sampler->span_last_segment &&
               segments[sampler->segment + 1].start.t <= t * (1 + ARC_ROUNDING))
            sampler->segment++;
        const struct arc_segment *segment = &segments[sampler->segment];
        sampler->state = arc_segment_at(segment, arc_max(t - segment->start.t, 0));
        sampler->state.t = t;
    }
    frame->step_vy = sampler->trajectory->axes.up * (sampler->state.y - y) * rate;
    return true;
}

/* Counts how many of the next steps, up to `limit`, are certain to last 1 / fps and to stay in the
 * current segment. */
static size_t count_uniform_steps(const struct arc_sampler *sampler, size_t limit) {
    if (sampler->clock.length_count || sampler->step == sampler->span_steps)
        return 0;
    double last = (double)sampler->span_steps - 1;
    if (sampler->segment < sampler->span_last_segment) {
        double segment_end = sampler->trajectory->segments[sampler->segment + 1].start.t;
        last = arc_min(last,
                       (segment_end * (1 - ARC_MARGIN) - sampler->span_start) * sampler->clock.fps);
    }
    return (size_t)arc_clamp(last - (double)sampler->step, 0, (double)limit);
}

/* Takes `count` uniform steps at once, with the same results as arc_sampler_next. It writes the
 * frames after row `row`, and the `step_vy` of that row; the caller writes the rest of the row. */
ARC_AVX2_CLONES static void fill_uniform_steps(struct arc_sampler *sampler,
                                               struct arc_frame_columns *columns, size_t row,
                                               size_t count) {
    const struct arc_segment segment = sampler->trajectory->segments[sampler->segment];
    const struct arc_axes axes = sampler->trajectory->axes;
    const double rate = sampler->clock.fps;
    const double start = sampler->span_start;
    const int first = (int)sampler->step + 1;
    const int length = ((int)count + 3) & ~3;
    double heights[ARC_FRAME_COLUMN_SIZE];
    heights[0] = sampler->state.y;
    double *t = columns->t + row + 1, *x = columns->x + row + 1, *y = columns->y + row + 1;
    double *vx = columns->vx + row + 1, *vy = columns->vy + row + 1;
    double *step_vy = columns->step_vy + row;
#pragma omp simd
    for (int i = 0; i < length; i++) {
        t[i] = start + (first + i) / rate;
        double elapsed = arc_max(t[i] - segment.start.t, 0);
        heights[i + 1] = arc_position_after(segment.start.y, segment.start.vy, segment.ay, elapsed);
        x[i] = axes.origin.x +
               arc_position_after(segment.start.x, segment.start.vx, segment.ax, elapsed);
        y[i] = axes.origin.y + axes.up * heights[i + 1];
        vx[i] = segment.start.vx + segment.ax * elapsed;
        vy[i] = axes.up * (segment.start.vy + segment.ay * elapsed);
    }
#pragma omp simd
    for (int i = 0; i < length; i++)
        step_vy[i] = axes.up * (heights[i + 1] - heights[i]) * rate;

    sampler->step += count;
    sampler->state = arc_segment_at(&segment, arc_max(t[count - 1] - segment.start.t, 0));
    sampler->state.t = t[count - 1];
}

/* Writes the depth of `count` frames from row `row`. Their times must be written already, and they
 * must all lie in the segment with this index. */
ARC_AVX2_CLONES static void fill_depths(const struct arc_trajectory *trajectory, size_t segment,
                                        struct arc_frame_columns *columns, size_t row,
                                        size_t count) {
    const struct arc_depth depth = arc_trajectory_depth(trajectory, segment);
    const struct arc_depth_axis axis = trajectory->depth_axis;
    const double start = arc_trajectory_state(trajectory, segment).t;
    const double *t = columns->t + row;
    double *z = columns->z + row, *vz = columns->vz + row;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        double elapsed = arc_max(t[i] - start, 0);
        z[i] = axis.origin + axis.sign * arc_position_after(depth.z, depth.vz, depth.az, elapsed);
        vz[i] = axis.sign * (depth.vz + depth.az * elapsed);
    }
}

size_t arc_sampler_fill(struct arc_sampler *sampler, struct arc_frame_columns *columns,
                        size_t limit) {
    const struct arc_trajectory *trajectory = sampler->trajectory;
    size_t row = 0;
    while (row < limit && !sampler->finished) {
        size_t segment = sampler->step < sampler->span_steps ? sampler->segment : trajectory->count;
        struct arc_frame frame = {arc_axes_state(trajectory->axes, sampler->state), 0};
        size_t count = count_uniform_steps(sampler, limit - row);
        if (count)
            fill_uniform_steps(sampler, columns, row, count);
        else if (arc_sampler_next(sampler, &frame))
            columns->step_vy[row] = frame.step_vy;
        columns->t[row] = frame.state.t;
        columns->x[row] = frame.state.x;
        columns->y[row] = frame.state.y;
        columns->vx[row] = frame.state.vx;
        columns->vy[row] = frame.state.vy;
        count += !count;
        if (trajectory->depths)
            fill_depths(trajectory, segment, columns, row, count);
        row += count;
    }
    for (size_t i = row; i % 8; i++) {
        columns->t[i] = columns->x[i] = columns->y[i] = columns->z[i] = 0;
        columns->vy[i] = columns->step_vy[i] = 0;
    }
    return row;
}
