/* Decides whether a throw of the C library has two dimensions or three. */
#include "library/throw_axes.h"

#include "core/throw/throw_space.h"

static bool leaves_the_plane(const struct arc_vec3 *vector) {
    return arc_or(vector->z, 0) != 0;
}

static void set_dimensions(struct arc_vec3 *vector, bool has_three) {
    if (arc_vector_is_given(*vector))
        vector->z = has_three ? arc_or(vector->z, 0) : ARC_ABSENT;
}

bool arc_throw_choose_axes(struct arc_space *space, arcd_up_axis up_axis,
                           struct arc_vec3 *const *vectors, struct arc_problem *problem) {
    if (!arc_enum_check((int)up_axis, ARCD_UP_AXIS_Z, ARC_ROOT_PATH("up_axis"), problem))
        return false;
    bool is_z_up = up_axis == ARCD_UP_AXIS_Z;
    bool has_three = is_z_up || leaves_the_plane(&space->throw_origin);
    for (struct arc_vec3 *const *vector = vectors; *vector; vector++)
        has_three |= leaves_the_plane(*vector);
    if (has_three && !is_z_up && space->world)
        return arc_fail(problem, ARC_CONFLICT, "up_axis",
                        "a world that is seen from the side needs every z to be 0; for a map that "
                        "is seen from above, set up_axis to ARCD_UP_AXIS_Z");

    for (; *vectors; vectors++)
        set_dimensions(*vectors, has_three);
    set_dimensions(&space->throw_origin, has_three);
    space->up_axis = is_z_up ? ARC_UP_IS_Z : ARC_UP_IS_Y;
    arc_space_copy_origin(space);
    return arc_fields_check(arc_throw_space_fields, space, NULL, problem);
}
