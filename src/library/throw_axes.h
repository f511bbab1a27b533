/* The points and the up axis of the C library's bounces, throws and shots. */
#ifndef ARC_LIBRARY_THROW_AXES_H
#define ARC_LIBRARY_THROW_AXES_H

#include "core/collision/space.h"
#include "library/solver.h"

/* clang-format off */
/* The bindings of an arcd_vec3. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define ARC_VECTOR_BINDINGS(member, core_member) \
    {ARC_BIND_TO(member.x, core_member.x)}, \
    {ARC_BIND_TO(member.y, core_member.y)}, \
    {ARC_BIND_TO(member.z, core_member.z)}
/* NOLINTEND(bugprone-macro-parentheses) */

/* The bindings of the members that the three definitions have in common. */
#define ARC_THROW_BINDINGS ARC_VECTOR_BINDINGS(origin, space.throw_origin), ARC_SPACE_BINDINGS
/* clang-format on */

/* Completes a space whose bindings have been read and whose world has been set. `vectors` lists the
 * definition's other points and vectors, and ends with NULL.
 *
 * A public vector always has three numbers, but the core tells a side view by its having two. The
 * throw is one if y is up and no z differs from 0, and every z is then removed. Returns false with
 * a problem if `up_axis` is out of range or does not suit the world. */
bool arc_throw_choose_axes(struct arc_space *space, arcd_up_axis up_axis,
                           struct arc_vec3 *const *vectors, struct arc_problem *problem);

#endif
