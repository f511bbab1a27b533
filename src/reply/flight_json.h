/* Writes the parts of a JSON reply that describe a flight: its segments, path, frames, collisions
 * and bounces. Each function writes members into the object that is open. */
#ifndef ARC_REPLY_FLIGHT_JSON_H
#define ARC_REPLY_FLIGHT_JSON_H

#include "core/trajectory/flight.h"
#include "reply/frames.h"
#include "reply/json_write.h"
#include "reply/output.h"

/* Writes the members that every trajectory has, from "duration" to "frames". The flight and the
 * view must outlive the output. */
void arc_json_flight(struct arc_output *output, const struct arc_flight *flight,
                     const struct arc_view *view);

/* Writes the members "x" and "y", and "z" if there is a depth axis. */
static inline void arc_json_position(struct arc_buffer *buffer, struct arc_vec3 position,
                                     struct arc_depth_axis depth) {
    ARC_JSON_NUMBERS(buffer, {"x", position.x}, {"y", position.y});
    if (depth.sign != 0)
        arc_json_number(buffer, "z", position.z);
}

/* Writes the members "vx" and "vy", and "vz" if there is a depth axis. */
static inline void arc_json_velocity(struct arc_buffer *buffer, struct arc_vec3 velocity,
                                     struct arc_depth_axis depth) {
    ARC_JSON_NUMBERS(buffer, {"vx", velocity.x}, {"vy", velocity.y});
    if (depth.sign != 0)
        arc_json_number(buffer, "vz", velocity.z);
}

/* Writes the members "normal" and "kind" of a contact. */
void arc_json_contact(struct arc_buffer *buffer, struct arc_vec2 normal,
                      enum arc_contact_kind kind);

/* Writes "outcome", "collisions" and, if one was touched, "hazard". It writes nothing for a flight
 * that has no outcome, and arc_json_flight calls it. The flight must outlive the output. */
void arc_json_outcome(struct arc_output *output, const struct arc_flight *flight);

/* Writes the member "bounces" of a flight. If `names_contacts` is true, as for /throw, each bounce
 * also says what it hit. The list and the flight must outlive the output. */
void arc_json_bounces(struct arc_output *output, const struct arc_bounce_list *rebounds,
                      const struct arc_flight *flight, bool names_contacts);

#endif
