/* Checks the tuning of a bounce, and gives the templates in bounce_templates/ their values. */
#include "controller/bounce_code.h"

#include <stdio.h>

static const char *const templates[] = {
    [ARC_C] = "bounce.h",           [ARC_CSHARP] = "Bounce.cs", [ARC_GDSCRIPT] = "bounce.gd",
    [ARC_JAVASCRIPT] = "bounce.js", [ARC_LUA] = "bounce.lua",
};

/* Checks that the definition says how long a throw of any distance takes, and how high it goes. */
static bool check_for_any_target(const struct arc_bounce_definition *definition,
                                 struct arc_problem *problem) {
    const struct arc_ground_motion_definition *motion = &definition->motion;
    if (!arc_given(motion->duration) && !arc_given(motion->horizontal_speed))
        return arc_fail(problem, ARC_MISSING, "duration",
                        "the code needs duration or horizontal_speed, to know how long a throw "
                        "takes");
    if (!arc_given(motion->duration) && motion->horizontal_speed == 0 && motion->acceleration <= 0)
        return arc_fail(problem, ARC_INFEASIBLE, "horizontal_speed",
                        "with horizontal_speed 0 and acceleration %.12g the object never gets to a "
                        "target; raise one of them, or give duration",
                        motion->acceleration + 0.0);
    return !(arc_bounce_profile(definition) == ARC_CLASSIC &&
             definition->peak_height <= definition->start_height) ||
           arc_fail(problem, ARC_INFEASIBLE, "peak_height",
                    "the classic profile always peaks above start_height; raise peak_height");
}

/* Adds a count as an integer literal, or as an empty value if it is absent. */
static void add_count(struct arc_template_values *values, const char *name, double count) {
    char *text = arc_template_add(values, name, "");
    if (arc_given(count))
        snprintf(text, ARC_TEMPLATE_VALUE_SIZE, "%.0f", count);
}

static void add_tuning(struct arc_template_values *values,
                       const struct arc_bounce_definition *definition) {
    const struct arc_ground_motion_definition *motion = &definition->motion;
    enum arc_profile profile = arc_bounce_profile(definition);
    bool has_peak = arc_given(definition->peak_height);
    bool chooses_count = profile != ARC_CLASSIC && !arc_given(definition->bounce_count);
    arc_template_add(values, "profile", arc_profile_name(profile));
    arc_template_add_flag(values, "eased", profile == ARC_EASED);
    arc_template_add_flag(values, "even", profile == ARC_EVEN);
    arc_template_add_flag(values, "linear", profile == ARC_LINEAR);
    arc_template_add_flag(values, "classic", profile == ARC_CLASSIC);
    arc_template_add_flag(values, "exact", profile != ARC_CLASSIC);
    arc_template_add_number(values, "restitution", definition->restitution);
    arc_template_add_number(values, "duration", motion->duration);
    arc_template_add_number(
        values, "speed", arc_given(motion->duration) ? ARC_ABSENT : fabs(motion->horizontal_speed));
    arc_template_add_number(values, "acceleration", motion->acceleration);
    arc_template_add_number(values, "start_height", definition->start_height);
    arc_template_add_number(values, "peak_height", definition->peak_height);
    arc_template_add_number(values, "gravity",
                            has_peak ? ARC_ABSENT
                                     : fabs(arc_or(definition->gravity, ARC_EARTH_GRAVITY)));
    add_count(values, "bounce_count", definition->bounce_count);
    add_count(values, "max_count", chooses_count ? arc_bounce_max_count(definition) : ARC_ABSENT);
    arc_template_add(values, "let_or_const", has_peak ? "const" : "let");
}

static void add_axes(struct arc_template_values *values, struct arc_axes3 axes) {
    bool is_z_up = axes.depth.is_z_up;
    bool grows_upward = axes.side.up > 0;
    arc_template_add_flag(values, "has_depth", axes.depth.sign != 0);
    arc_template_add(values, "up", is_z_up ? "z" : "y");
    arc_template_add(values, "across", is_z_up ? "y" : "z");
    arc_template_add(values, "direction", grows_upward ? "upward" : "downward");
    arc_template_add(values, "plus", grows_upward ? "+" : "-");
    arc_template_add(values, "landing",
                     is_z_up        ? "target.z - start.z"
                     : grows_upward ? "target.y - start.y"
                                    : "start.y - target.y");
}

bool arc_bounce_code_write(const struct arc_bounce_definition *definition,
                           enum arc_language language, struct arc_buffer *text,
                           struct arc_budget *budget, struct arc_problem *problem) {
    const struct arc_named_vector vectors[] = {{"target", &definition->target}, {0}};
    struct arc_axes3 axes;
    if (!arc_space_check(&definition->space, arc_bounce_fields, definition, problem) ||
        !arc_throw_axes_make(&definition->space, vectors, &axes, problem) ||
        !arc_bounce_check_tuning(definition, problem) ||
        !check_for_any_target(definition, problem) ||
        !arc_budget_spend_steps(budget, ARC_TEMPLATE_COST, problem))
        return false;

    struct arc_template_values values;
    arc_template_values_start(&values, language);
    add_tuning(&values, definition);
    add_axes(&values, axes);
    arc_template_fill(templates[language], &values, text);
    (void)arc_buffer_string(text);
    return !text->failed || arc_fail_memory(problem);
}
