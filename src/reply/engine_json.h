/* Writes the member "engine" of a reply: how a game engine flies a jump or a shot, and the
 * constants that correct it, under the engine's own names, units and signs. */
#ifndef ARC_REPLY_ENGINE_JSON_H
#define ARC_REPLY_ENGINE_JSON_H

#include "core/engine/engine_run.h"
#include "core/engine/shot_calibration.h"
#include "core/engine/tuning.h"
#include "reply/frames.h"
#include "reply/output.h"
#include "text/buffer.h"

/* Writes the member "settings", which holds the constants of `rules` as the engine's properties.
 * Constants that the engine has no property for, and that a script must apply, are named
 * "script.*"; they are left out if `thresholds` is NULL. `up` is 1 if the caller's y grows upward,
 * and otherwise -1. `has_x` adds the horizontal velocity. */
void arc_json_settings(struct arc_buffer *text, const struct arc_integrator *integrator, double up,
                       const struct arc_jump_rules *rules, const struct arc_thresholds *thresholds,
                       bool has_x);

/* Writes the member "engine" of a /jump reply. The calibration, its jump, the run and the view must
 * outlive the output, because the frames are simulated again as they are written. */
void arc_json_engine(struct arc_output *output, const struct arc_jump_calibration *calibration,
                     const struct arc_engine_run *run, const struct arc_view *view);

/* Writes the member "engine" of solution `index` of an /aim reply. The calibration and the view
 * must outlive the output. */
void arc_json_engine_shot(struct arc_output *output, const struct arc_shot_calibration *calibration,
                          size_t index, const struct arc_view *view);

#endif
