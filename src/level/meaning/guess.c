/* Guesses roles in three steps: classifies each layer and item by its words, chooses the solid
 * layers, and gives each item its role. */
#include "level/meaning/guess.h"

#include "level/meaning/geometry.h"
#include "level/meaning/parts.h"
#include "level/meaning/selectors.h"

#include <strings.h>

/* The winning hint for one layer or one item. */
struct winning_hint {
    enum arc_hint_kind kind; /* ARC_NO_HINT if nothing suggests anything */
    uint8_t weight;          /* its strength; a layer's property gives ARC_WEIGHT_MAX */
    struct arc_part *part;   /* for an item, the part that the hint comes from, or NULL */
};

static bool declares_collision(struct winning_hint hint) {
    return hint.kind == ARC_HINT_SOLID && hint.weight >= ARC_WEIGHT_COLLISION;
}

static struct arc_hint_set single_hint(enum arc_hint_kind kind, uint8_t weight) {
    struct arc_hint_set hints = {.is_exact = true};
    hints.weights[kind] = weight;
    return hints;
}

static bool is_collision_key(struct arc_hint_set key) {
    return key.is_exact && key.weights[ARC_HINT_SOLID] >= ARC_WEIGHT_COLLISION;
}

/* Returns the hints of a property whose value is not simply true. The value counts only under a key
 * such as "collision" or "type", because most values, such as an image's name, say nothing about a
 * role. */
static struct arc_hint_set key_value_hints(const struct arc_dictionary *dictionary,
                                           struct arc_text name, const char *value) {
    struct arc_hint_set key = arc_hints_from_name(dictionary, name, false);
    if (is_collision_key(key) && (strcasecmp(value, "false") == 0 || strcmp(value, "0") == 0))
        return single_hint(ARC_HINT_PASSABLE, ARC_WEIGHT_MAX);
    /* Some games only test whether the property exists, so an empty value counts as true. */
    if (is_collision_key(key) && !*value)
        return key;
    if (!is_collision_key(key) && !key.weights[ARC_HINT_TYPE_KEY])
        return (struct arc_hint_set){.is_exact = false};
    return arc_hints_from_name(dictionary, arc_text_of(value), false);
}

static struct arc_hint_set term_hints(const struct arc_dictionary *dictionary,
                                      struct arc_term *term) {
    if (term->has_hints)
        return term->hints;
    struct arc_hint_set hints =
        term->kind == ARC_TERM_KEY_VALUE
            ? key_value_hints(dictionary, (struct arc_text){term->text, term->key_length},
                              term->text + term->key_length + 1)
            : arc_hints_from_name(dictionary, arc_text_of(term->text), false);
    /* Terms such as "collideLeft" and "platform_edge" merely contain a known word, so they count
     * for less. */
    if (!hints.is_exact && hints.weights[ARC_HINT_SOLID] > ARC_WEIGHT_STRONG)
        hints.weights[ARC_HINT_SOLID] = ARC_WEIGHT_STRONG;
    if (!hints.is_exact)
        hints.weights[ARC_HINT_PLATFORM] = 0;
    term->has_hints = true;
    return term->hints = hints;
}

static struct winning_hint pick_winner(struct arc_hint_set hints) {
    enum arc_hint_kind kind = arc_winning_hint(hints);
    return (struct winning_hint){kind, kind < ARC_HINT_COUNT ? hints.weights[kind] : 0, NULL};
}

/* Returns the winning hint of an item's terms and tristates, without those of its layer. */
static struct winning_hint classify_item(const struct arc_dictionary *dictionary,
                                         const struct arc_item *item) {
    struct arc_hint_set sum = {.is_exact = false};
    for (size_t i = 0; i < item->part_count; i++)
        arc_hints_merge(&sum, term_hints(dictionary, item->parts[i]->term));
    if (item->solid > 0)
        sum.weights[ARC_HINT_PASSABLE] = 0;
    if (item->solid < 0)
        sum.weights[ARC_HINT_PASSABLE] = ARC_WEIGHT_MAX;
    if (item->one_way < 0)
        sum.weights[ARC_HINT_ONE_WAY] = sum.weights[ARC_HINT_PLATFORM] = 0;

    struct winning_hint hint = pick_winner(sum);
    for (size_t i = 0; hint.weight && !hint.part && i < item->part_count; i++)
        if (item->parts[i]->term->hints.weights[hint.kind] == hint.weight)
            hint.part = item->parts[i];
    return hint;
}

/* Returns the hints of a layer's property. A true property counts only if its whole name is one
 * known word, such as "ladder". */
static struct arc_hint_set layer_property_hints(const struct arc_dictionary *dictionary,
                                                const struct arc_property *property) {
    struct arc_text name = arc_text_of(property->name);
    if (arc_property_direction(property) != ARC_PASS_NONE)
        return arc_hints_from_name(dictionary, arc_text_of("one_way"), false);
    if (property->tristate < 0 || (!property->tristate && property->text))
        return key_value_hints(dictionary, name, property->tristate ? "false" : property->text);
    if (!property->tristate)
        return (struct arc_hint_set){.is_exact = false};
    struct arc_hint_set hints = arc_hints_from_name(dictionary, name, false);
    if (is_collision_key(hints))
        return single_hint(ARC_HINT_SOLID, ARC_WEIGHT_MAX);
    return hints.is_exact ? hints : (struct arc_hint_set){.is_exact = false};
}

/* Returns the winning hint of a layer's name, class and properties. `*hints` holds the hints of the
 * layer's group on entry, and those of the layer on return. */
static struct winning_hint classify_layer(const struct arc_dictionary *dictionary,
                                          const struct arc_layer *layer,
                                          struct arc_hint_set *hints) {
    const struct arc_metadata *metadata = &layer->metadata;
    struct arc_hint_set own = arc_hints_from_name(dictionary, arc_text_of(layer->name), true);
    if (metadata->class_name)
        arc_hints_merge(&own,
                        arc_hints_from_name(dictionary, arc_text_of(metadata->class_name), true));
    struct arc_hint_set from_properties = {.is_exact = false};
    for (size_t i = 0; i < metadata->property_count; i++)
        arc_hints_merge(&from_properties,
                        layer_property_hints(dictionary, &metadata->properties[i]));
    /* A layer "Ground" in a group called "Lava world" is ground, but in a group called "Lava" it is
     * lava. */
    if (!hints->is_exact && (own.weights[ARC_HINT_SOLID] || own.weights[ARC_HINT_PLATFORM]))
        hints->weights[ARC_HINT_HAZARD] = hints->weights[ARC_HINT_LADDER] = 0;
    /* The layers "Water/Collision" and "Collision/Water" both hold the shape of the water, not
     * solids. */
    if (hints->is_exact && arc_has_other_subject(*hints) && own.is_exact &&
        own.weights[ARC_HINT_SOLID] == ARC_WEIGHT_COLLISION)
        own.weights[ARC_HINT_SOLID] = 0;
    if (arc_has_other_subject(own) && !own.weights[ARC_HINT_SOLID] &&
        !own.weights[ARC_HINT_PLATFORM] && hints->weights[ARC_HINT_SOLID] == ARC_WEIGHT_COLLISION) {
        hints->weights[ARC_HINT_SOLID] = 0;
        arc_hints_merge(&own, single_hint(ARC_HINT_ENTITY, ARC_WEIGHT_WEAK - 1));
    }
    /* This hint is not inherited, since a group called "Level" also contains the level's
     * decoration. */
    hints->weights[ARC_HINT_MAIN_LAYER] = 0;
    hints->is_exact |= own.is_exact;
    arc_hints_merge(hints, own);
    arc_hints_merge(hints, from_properties);

    /* If a layer and its groups disagree on whether it collides, the innermost wins. */
    uint8_t *weights = hints->weights;
    if (metadata->solid > 0 ||
        (from_properties.weights[ARC_HINT_SOLID] == ARC_WEIGHT_MAX && !metadata->solid) ||
        (layer->solid > 0 && !from_properties.weights[ARC_HINT_PASSABLE]))
        weights[ARC_HINT_PASSABLE] = weights[ARC_HINT_MOVING] = 0;
    if (layer->one_way < 0)
        weights[ARC_HINT_ONE_WAY] = weights[ARC_HINT_PLATFORM] = 0;
    if (weights[ARC_HINT_PASSABLE] == ARC_WEIGHT_MAX)
        weights[ARC_HINT_SOLID] = 0;

    struct winning_hint hint = pick_winner(*hints);
    if (hint.kind == ARC_HINT_PLATFORM && weights[ARC_HINT_SOLID] > hint.weight)
        hint.weight = weights[ARC_HINT_SOLID];
    if (hint.kind == ARC_NO_HINT && arc_has_parallax(layer))
        return (struct winning_hint){ARC_HINT_DECORATION, ARC_WEIGHT_STRONG, NULL};
    return hint;
}

/* ---- Choosing the solid layers and the roles ---- */

/* A layer's score is the weight of its name or one of these values. Different values are more than
 * SCORE_TOLERANCE apart, so that a weaker reason is not chosen together with a stronger one. */
enum {
    SCORE_TOLERANCE = 10, /* a layer this close to the best score is chosen too */
    SCORE_NEVER = 0,
    SCORE_BACKGROUND = 1,
    SCORE_SOLID_OBJECTS = 12,
    SCORE_FOREGROUND = 23,
    SCORE_PAINTED = 34, /* low, since LDtk levels normally keep collision in an IntGrid */
    SCORE_ANY_GRID = 45,
    SCORE_COLLIDING_TILES = ARC_WEIGHT_NORMAL,
    SCORE_OUTLINE = ARC_WEIGHT_NORMAL,
};

/* What the guess knows about one layer as a candidate for holding the solids. */
struct layer_candidate {
    struct arc_hint_set hints;
    struct winning_hint hint;
    unsigned score;
    const char *explanation;  /* the reason for the score, for the warning */
    bool has_colliding_tiles; /* some of its tiles declare that they collide */
    bool needs_item_hint;     /* only its items with a solid hint of their own are solid */
    bool has_solids;          /* it would give solids if it were chosen */
    bool is_outlined;         /* shapes in an object layer outline its tiles */
    bool is_chosen;           /* it is chosen as a solid layer */
};

struct layer_guesser {
    struct arc_import *import;
    struct arc_map *map;
    const struct arc_dictionary *dictionary;
    struct layer_candidate *candidates; /* one for each layer */
    unsigned role_mask;                 /* one bit for each role that may be guessed */
    bool platforms_are_solid;           /* true if platforms are the level's only solids */
};

static struct layer_candidate *candidate_of(const struct layer_guesser *guesser,
                                            const struct arc_layer *layer) {
    return &guesser->candidates[layer - guesser->map->layers];
}

/* Returns the role that a hint gives in any layer. Being solid depends on which layers are
 * chosen. */
static enum arc_role role_of_hint(enum arc_hint_kind kind) {
    return kind == ARC_HINT_HAZARD    ? ARC_HAZARD
           : kind == ARC_HINT_LADDER  ? ARC_LADDER
           : kind == ARC_HINT_ONE_WAY ? ARC_ONE_WAY
                                      : ARC_NO_ROLE;
}

static enum arc_role role_of_layer(const struct layer_guesser *guesser,
                                   const struct layer_candidate *candidate) {
    enum arc_hint_kind kind = candidate->hint.kind;
    if (!candidate->is_chosen)
        return role_of_hint(kind);
    return kind == ARC_HINT_PLATFORM && !guesser->platforms_are_solid ? ARC_ONE_WAY : ARC_SOLID;
}

static bool is_ruled_out(const struct arc_layer *layer, const struct layer_candidate *candidate) {
    return layer->kind == ARC_AUTO_LAYER || candidate->hint.kind == ARC_HINT_MOVING;
}

/* Returns whether an item takes its layer's `role`, given that its `own` hint gives it no role by
 * itself. */
static bool inherits_layer_role(const struct layer_candidate *candidate, struct winning_hint own,
                                enum arc_role role) {
    if (own.kind == ARC_HINT_MOVING)
        return false;
    if (role == ARC_HAZARD || role == ARC_LADDER)
        return own.kind != ARC_HINT_DECORATION && own.kind != ARC_HINT_ENTITY;
    if (own.kind == ARC_HINT_SOLID || own.kind == ARC_HINT_PLATFORM)
        return true;
    if (candidate->hint.kind == ARC_HINT_SOLID && candidate->hint.weight == ARC_WEIGHT_MAX)
        return own.weight < ARC_WEIGHT_MAX;
    return own.kind == ARC_NO_HINT && !candidate->needs_item_hint &&
           !candidate->has_colliding_tiles;
}

/* Returns whether an item is solid even in a layer that has no role. A tile's collision property
 * applies to its cells only: an object that shows the tile is often a prop or moves, so the object
 * has to be marked solid itself. */
static bool is_solid_in_any_layer(const struct arc_layer *layer, const struct arc_item *item,
                                  struct winning_hint own) {
    struct arc_metadata *sources[ARC_SOURCE_COUNT];
    arc_item_metadata(layer, item, sources);
    const struct arc_metadata *object = sources[ARC_FROM_OBJECT];
    if (!object || !item->is_tile)
        return declares_collision(own);
    const struct arc_metadata *base =
        sources[ARC_FROM_TEMPLATE] ? sources[ARC_FROM_TEMPLATE] : object;
    const struct arc_metadata *defaults = (object->class_name ? object : base)->class_defaults;
    return object->solid > 0 || base->solid > 0 ||
           (defaults && defaults->solid > 0 && item->solid > 0);
}

/* The guessed role of an item, and the part that it comes from, or NULL if it comes from the
 * layer. */
struct item_guess {
    enum arc_role role;
    struct arc_part *reason;
};

/* Guesses an item's role, given which layers are currently chosen. */
static struct item_guess guess_item_role(const struct layer_guesser *guesser,
                                         const struct arc_layer *layer,
                                         const struct arc_item *item) {
    const struct layer_candidate *candidate = candidate_of(guesser, layer);
    struct winning_hint own = classify_item(guesser->dictionary, item);
    enum arc_role layer_role = role_of_layer(guesser, candidate);
    enum arc_role role = role_of_hint(own.kind);
    bool is_decoration =
        candidate->hint.kind == ARC_HINT_DECORATION && !candidate->is_chosen && !item->is_explicit;
    if (!item->has_shape || is_ruled_out(layer, candidate) || (role == ARC_HAZARD && is_decoration))
        return (struct item_guess){ARC_NO_ROLE, own.part};
    if (role != ARC_NO_ROLE && role != layer_role && !(role == ARC_ONE_WAY && layer_role > role))
        return (struct item_guess){role, own.part};
    if (role == ARC_NO_ROLE && layer_role == ARC_NO_ROLE) {
        bool is_passable = candidate->hint.kind == ARC_HINT_PASSABLE || candidate->is_outlined;
        return (struct item_guess){
            is_solid_in_any_layer(layer, item, own) && !is_decoration && !is_passable ? ARC_SOLID
                                                                                      : ARC_NO_ROLE,
            own.part};
    }
    if (role == ARC_NO_ROLE && !inherits_layer_role(candidate, own, layer_role))
        return (struct item_guess){ARC_NO_ROLE, own.part};
    if (layer_role == ARC_SOLID && own.kind == ARC_HINT_PLATFORM && !guesser->platforms_are_solid)
        return (struct item_guess){ARC_ONE_WAY, own.part};
    if (layer_role == ARC_ONE_WAY && item->one_way < 0)
        return (struct item_guess){ARC_SOLID, NULL};
    return (struct item_guess){
        layer_role,
        layer_role <= ARC_ONE_WAY && (candidate->needs_item_hint || candidate->has_colliding_tiles)
            ? own.part
            : NULL};
}

/* Raises the candidate's score to `score`. It never lowers it. */
static void set_score(struct layer_candidate *candidate, unsigned score, const char *explanation) {
    if (score > candidate->score) {
        candidate->score = score;
        candidate->explanation = explanation;
    }
}

/* Raises a layer's score if its IntGrid values, objects or tiles have solid hints. */
static void score_from_items(const struct layer_guesser *guesser, const struct arc_layer *layer,
                             struct layer_candidate *candidate) {
    enum arc_hint_kind kind = candidate->hint.kind;
    bool is_undecided = kind == ARC_NO_HINT || kind == ARC_HINT_ENTITY;
    for (size_t i = 0; i < layer->item_count && arc_import_can_continue(guesser->import); i++) {
        struct winning_hint own = classify_item(guesser->dictionary, &layer->items[i]);
        if (layer->is_int_grid && is_undecided && own.kind == ARC_HINT_SOLID)
            set_score(candidate,
                      own.weight < ARC_WEIGHT_STRONG ? own.weight : ARC_WEIGHT_STRONG - 2,
                      "its values are named like solids");
        if (layer->kind == ARC_OBJECT_LAYER && is_undecided && own.kind == ARC_HINT_SOLID) {
            set_score(candidate, SCORE_SOLID_OBJECTS, "its objects are named like solids");
            candidate->needs_item_hint = true;
        }
        candidate->has_colliding_tiles |=
            layer->kind != ARC_OBJECT_LAYER && !layer->is_int_grid && declares_collision(own);
    }
    if (candidate->hint.weight == ARC_WEIGHT_MAX)
        candidate->has_colliding_tiles = false;
    if (candidate->has_colliding_tiles && is_undecided)
        set_score(candidate, SCORE_COLLIDING_TILES, "its tiles say that they collide");
}

static void score_layer(const struct layer_guesser *guesser, const struct arc_layer *layer,
                        struct layer_candidate *candidate) {
    static const char last_resort[] = "nothing else is solid";
    struct winning_hint hint = candidate->hint;
    bool is_grid = layer->kind == ARC_GRID_LAYER;
    bool is_painted = layer->kind == ARC_TILE_LAYER;
    if (layer->kind == ARC_GROUP || is_ruled_out(layer, candidate))
        return;
    score_from_items(guesser, layer, candidate);
    if (hint.kind == ARC_HINT_SOLID && hint.weight == ARC_WEIGHT_MAX)
        set_score(candidate, ARC_WEIGHT_MAX, "marked solid");
    else if (hint.kind <= ARC_HINT_PLATFORM)
        set_score(candidate,
                  is_painted && hint.weight < ARC_WEIGHT_STRONG ? SCORE_PAINTED : hint.weight,
                  "named like solids");
    else if (hint.kind == ARC_NO_HINT && (is_grid || is_painted))
        set_score(candidate, is_grid ? SCORE_ANY_GRID : SCORE_FOREGROUND,
                  "none is marked or named as solid");
    else if (hint.kind == ARC_HINT_DECORATION && (is_grid || is_painted))
        set_score(candidate,
                  hint.weight <= ARC_WEIGHT_MODERATE ? SCORE_FOREGROUND : SCORE_BACKGROUND,
                  last_resort);
    else if (hint.kind == ARC_HINT_ENTITY && is_grid)
        set_score(candidate, SCORE_BACKGROUND, last_resort);
}

/* Returns whether an object could be part of an outline: it is a drawn shape that either has a
 * solid, platform or one-way hint, or has no class, name or property at all. */
static bool may_outline(const struct layer_guesser *guesser, const struct arc_layer *layer,
                        const struct arc_item *item) {
    if (item->is_tile || !item->has_shape)
        return false;
    const struct layer_candidate *candidate = candidate_of(guesser, layer);
    enum arc_hint_kind own = classify_item(guesser->dictionary, item).kind;
    if (candidate->hint.kind <= ARC_HINT_ONE_WAY || own <= ARC_HINT_ONE_WAY)
        return true;
    return !candidate->needs_item_hint && !item->part_count;
}

/* Traces either the object layers with a solid, platform or one-way hint, or those with no hint or
 * an entity hint. */
static void trace_layers(const struct layer_guesser *guesser, struct arc_outline_detector *detector,
                         bool with_solid_names) {
    for (size_t i = 0; i < guesser->map->layer_count; i++) {
        const struct arc_layer *layer = &guesser->map->layers[i];
        enum arc_hint_kind kind = guesser->candidates[i].hint.kind;
        if (with_solid_names ? kind > ARC_HINT_ONE_WAY
                             : kind != ARC_NO_HINT && kind != ARC_HINT_ENTITY)
            continue;
        for (size_t j = 0; j < layer->object_count; j++)
            if (may_outline(guesser, layer, &layer->items[j]))
                arc_outline_add_shape(detector, &layer->objects[j].shape, layer->offset, i);
    }
}

static bool is_non_empty_tiled_layer(const struct arc_layer *layer) {
    return layer->kind == ARC_GRID_LAYER && !layer->is_int_grid && layer->count;
}

/* Finds object layers that outline tile layers. Outlined tiles are only the artwork for those
 * shapes, so their score is lowered and that of the shapes is raised. */
static void find_outlines(struct layer_guesser *guesser) {
    struct arc_outline_detector *detector =
        arc_import_allocate(guesser->import, 1, sizeof *detector);
    if (!detector)
        return;
    arc_outline_detector_init(guesser->import, detector);
    trace_layers(guesser, detector, true);
    trace_layers(guesser, detector, false);
    unsigned best = SCORE_BACKGROUND;
    for (size_t i = 0; i < guesser->map->layer_count; i++)
        if (is_non_empty_tiled_layer(&guesser->map->layers[i]) &&
            guesser->candidates[i].score > best)
            best = guesser->candidates[i].score;
    for (size_t i = 0; i < guesser->map->layer_count && arc_import_can_continue(guesser->import);
         i++) {
        const struct arc_layer *layer = &guesser->map->layers[i];
        struct layer_candidate *candidate = &guesser->candidates[i];
        if (!is_non_empty_tiled_layer(layer) || !candidate->score ||
            candidate->score + SCORE_TOLERANCE < best || candidate->score >= ARC_WEIGHT_COLLISION)
            continue;
        candidate->is_outlined = arc_outline_check_tile_layer(detector, layer);
        if (candidate->is_outlined && candidate->score > SCORE_FOREGROUND)
            candidate->score = SCORE_FOREGROUND;
    }
    for (size_t i = 0; i < guesser->map->layer_count; i++) {
        struct layer_candidate *candidate = &guesser->candidates[i];
        if (!arc_layer_is_outline(detector, i) || candidate->hint.kind == ARC_HINT_ONE_WAY)
            continue;
        candidate->needs_item_hint |= candidate->hint.kind == ARC_HINT_ENTITY && candidate->score;
        set_score(candidate, SCORE_OUTLINE, "its shapes outline the tiles");
    }
}

/* Returns whether any item of the layer would be guessed to have `role` if the layer were
 * chosen. */
static bool would_have_role(const struct layer_guesser *guesser, const struct arc_layer *layer,
                            enum arc_role role) {
    struct layer_candidate *candidate = candidate_of(guesser, layer);
    bool found = false;
    candidate->is_chosen = true;
    for (size_t i = 0; candidate->score && !found && i < layer->item_count; i++) {
        const struct arc_item *item = &layer->items[i];
        found =
            item->count && !item->is_explicit && guess_item_role(guesser, layer, item).role == role;
    }
    candidate->is_chosen = false;
    return found;
}

/* Updates every `has_solids`, and returns the best-scoring layer that would give solids, or
 * NULL. */
static const struct layer_candidate *find_best(struct layer_guesser *guesser,
                                               bool platforms_are_solid) {
    const struct layer_candidate *best = NULL;
    guesser->platforms_are_solid = platforms_are_solid;
    for (size_t i = 0; i < guesser->map->layer_count; i++) {
        struct layer_candidate *candidate = &guesser->candidates[i];
        const struct arc_layer *layer = &guesser->map->layers[i];
        candidate->has_solids = would_have_role(guesser, layer, ARC_SOLID) ||
                                (candidate->hint.kind == ARC_HINT_SOLID &&
                                 would_have_role(guesser, layer, ARC_ONE_WAY));
        if (candidate->has_solids && (!best || candidate->score > best->score))
            best = candidate;
    }
    return best;
}

/* Chooses the layers whose scores are near the best. Returns the best layer's explanation, or NULL
 * if no layer gives solids. */
static const char *choose_near_best(struct layer_guesser *guesser) {
    const struct layer_candidate *any = find_best(guesser, true);
    const struct layer_candidate *best = find_best(guesser, false);
    /* Platforms become the solids unless another layer has a positive reason to be solid. */
    if (any && (!best || (best->score <= SCORE_ANY_GRID && any->score > best->score)))
        best = find_best(guesser, true);
    for (size_t i = 0; best && i < guesser->map->layer_count; i++) {
        const struct arc_layer *layer = &guesser->map->layers[i];
        struct layer_candidate *candidate = &guesser->candidates[i];
        bool has_any = candidate->has_solids || would_have_role(guesser, layer, ARC_ONE_WAY);
        unsigned score_with_tolerance = candidate->score + SCORE_TOLERANCE;
        candidate->is_chosen = candidate->score && score_with_tolerance >= best->score &&
                               (has_any || (!layer->count && candidate->score >= SCORE_ANY_GRID));
    }
    return best ? best->explanation : NULL;
}

/* Adds the floors that the layer would have if it were chosen. */
static void measure_floors(const struct layer_guesser *guesser, const struct arc_layer *layer,
                           struct arc_floor_measure *floors) {
    struct layer_candidate *candidate = candidate_of(guesser, layer);
    bool was_chosen = candidate->is_chosen;
    bool *is_solid = arc_import_allocate(guesser->import, layer->item_count, sizeof *is_solid);
    if (!is_solid)
        return;
    candidate->is_chosen = true;
    for (size_t i = 0; i < layer->item_count; i++) {
        enum arc_role role = guess_item_role(guesser, layer, &layer->items[i]).role;
        is_solid[i] = role == ARC_SOLID || role == ARC_ONE_WAY;
    }
    candidate->is_chosen = was_chosen;
    arc_floor_measure_add(floors, guesser->import, layer, is_solid);
}

static bool looks_like_main_layer(const struct layer_candidate *candidate) {
    return !candidate->hints.weights[ARC_HINT_EXTRA_LAYER] &&
           (candidate->hint.kind == ARC_HINT_SOLID || candidate->has_colliding_tiles ||
            (candidate->hint.kind == ARC_NO_HINT && candidate->hints.weights[ARC_HINT_MAIN_LAYER]));
}

/* Returns the layer that is most likely to be the main one among those that were not chosen, or
 * NULL. Sets `*length` to the length of its floors. */
static const struct arc_layer *find_best_unchosen(const struct layer_guesser *guesser,
                                                  double *length) {
    const struct arc_layer *found = NULL;
    for (size_t i = 0; i < guesser->map->layer_count && arc_import_can_continue(guesser->import);
         i++) {
        const struct arc_layer *layer = &guesser->map->layers[i];
        const struct layer_candidate *candidate = &guesser->candidates[i];
        int advantage = found ? looks_like_main_layer(candidate) -
                                    looks_like_main_layer(candidate_of(guesser, found))
                              : 1;
        if (candidate->is_chosen || !candidate->has_solids || candidate->is_outlined ||
            candidate->score < SCORE_FOREGROUND || advantage < 0)
            continue;
        struct arc_floor_measure floors = {0};
        measure_floors(guesser, layer, &floors);
        if (floors.length > (advantage ? 0 : *length)) {
            found = layer;
            *length = floors.length;
        }
    }
    return found;
}

/* Returns whether a layer that was not chosen has tiles where the floors are, as the artwork for a
 * collision layer does. Backgrounds do not count, since they have tiles everywhere. */
static bool has_artwork_layer(const struct layer_guesser *guesser,
                              const struct arc_floor_measure *floors) {
    for (size_t i = 0; i < guesser->map->layer_count; i++)
        if (!guesser->candidates[i].is_chosen && guesser->candidates[i].score >= SCORE_FOREGROUND &&
            arc_floors_are_covered_by(floors, &guesser->map->layers[i]))
            return true;
    return false;
}

/* Returns the level's main layer if the chosen layers are only a small addition to it, such as a
 * bridge, and otherwise NULL. The less the layers' names support that, the smaller the addition
 * must be. */
static const struct layer_candidate *find_missed_main_layer(const struct layer_guesser *guesser) {
    double length = 0;
    const struct arc_layer *layer = find_best_unchosen(guesser, &length);
    if (!layer)
        return NULL;
    const struct layer_candidate *unchosen = candidate_of(guesser, layer);
    struct arc_floor_measure chosen_floors = {0};
    bool looks_extra = true;
    bool is_declared_solid = false;
    for (size_t i = 0; i < guesser->map->layer_count; i++) {
        const struct layer_candidate *candidate = &guesser->candidates[i];
        if (!candidate->is_chosen || !guesser->map->layers[i].count)
            continue;
        measure_floors(guesser, &guesser->map->layers[i], &chosen_floors);
        looks_extra &= candidate->hints.weights[ARC_HINT_EXTRA_LAYER] > 0;
        is_declared_solid |=
            candidate->score >= ARC_WEIGHT_COLLISION || candidate->has_colliding_tiles;
    }
    int agreement =
        looks_extra + (looks_like_main_layer(unchosen) && unchosen->score >= SCORE_ANY_GRID);
    if ((!agreement && (is_declared_solid || unchosen->score < SCORE_ANY_GRID)) ||
        (!looks_extra && 2 * chosen_floors.length >= guesser->map->width))
        return NULL;
    if (has_artwork_layer(guesser, &chosen_floors))
        return agreement == 2 && length > 3 * chosen_floors.length ? unchosen : NULL;
    static const double min_ratio[] = {4, 2, 1};
    return length > min_ratio[agreement] * chosen_floors.length ? unchosen : NULL;
}

/* Chooses the solid layers. Returns the explanation of the choice, or NULL if no layer gives
 * solids. */
static const char *choose_layers(struct layer_guesser *guesser) {
    const char *explanation = choose_near_best(guesser);
    const struct layer_candidate *missed = explanation ? find_missed_main_layer(guesser) : NULL;
    if (!missed)
        return explanation;
    /* Every layer that would be chosen without the addition is raised to the addition's score. */
    struct layer_candidate *end = guesser->candidates + guesser->map->layer_count;
    unsigned missed_score = missed->score;
    unsigned best = 0;
    for (const struct layer_candidate *candidate = guesser->candidates; candidate < end;
         candidate++)
        best = candidate->is_chosen && candidate->score > best ? candidate->score : best;
    for (struct layer_candidate *candidate = guesser->candidates; candidate < end; candidate++)
        if (candidate->score + SCORE_TOLERANCE >= missed_score && !candidate->is_outlined)
            set_score(candidate, best, candidate->explanation);
    choose_near_best(guesser);
    return "one has most of the floors, and the others add to it";
}

/* Returns `role` if it may be guessed, and otherwise no role. As an exception, if one-way may not
 * be guessed, a one-way item in a solid or one-way layer falls back to solid. */
static enum arc_role allowed_role(const struct layer_guesser *guesser, enum arc_role role,
                                  bool is_in_solid_layer) {
    if (role == ARC_ONE_WAY && !(guesser->role_mask & arc_option_bit(role)) && is_in_solid_layer)
        role = ARC_SOLID;
    return guesser->role_mask & arc_option_bit(role) ? role : ARC_NO_ROLE;
}

static void guess_layer_roles(const struct layer_guesser *guesser, struct arc_layer *layer,
                              struct arc_guess *guess) {
    const struct layer_candidate *candidate = candidate_of(guesser, layer);
    enum arc_role layer_role =
        is_ruled_out(layer, candidate) ? ARC_NO_ROLE : role_of_layer(guesser, candidate);
    bool is_solid_layer = layer_role == ARC_SOLID || layer_role == ARC_ONE_WAY;
    layer->guessed_role = allowed_role(guesser, layer_role, true);
    for (struct arc_item *item = layer->items; item && item < layer->items + layer->item_count;
         item++) {
        struct item_guess result = guess_item_role(guesser, layer, item);
        if (!item->is_explicit) {
            item->role = allowed_role(guesser, result.role, is_solid_layer);
            item->reason = item->role != result.role && item->role == layer->guessed_role &&
                                   is_solid_layer && !candidate->has_colliding_tiles
                               ? NULL
                               : result.reason;
        } else if (!guess->suspect_layer && item->count && item->role != ARC_NO_ROLE &&
                   item->role <= ARC_ONE_WAY &&
                   allowed_role(guesser, result.role, false) == ARC_HAZARD) {
            guess->suspect_layer = layer;
            guess->suspect_part = result.reason;
        }
    }
}

bool arc_guess_roles(struct arc_part_table *part_table, unsigned role_mask,
                     struct arc_guess *guess) {
    struct arc_map *map = part_table->map;
    struct layer_guesser guesser = {
        part_table->import, map, arc_dictionary_create(part_table->import), .role_mask = role_mask};
    guesser.candidates =
        arc_import_allocate(part_table->import, map->layer_count, sizeof *guesser.candidates);
    if (!guesser.candidates)
        return false;
    for (size_t i = 0; i < map->layer_count; i++) {
        const struct arc_layer *layer = &map->layers[i];
        struct layer_candidate *candidate = &guesser.candidates[i];
        if (layer->parent)
            candidate->hints = candidate_of(&guesser, layer->parent)->hints;
        candidate->hint = classify_layer(guesser.dictionary, layer, &candidate->hints);
        score_layer(&guesser, layer, candidate);
    }
    if (role_mask & arc_option_bit(ARC_SOLID)) {
        find_outlines(&guesser);
        guess->explanation = choose_layers(&guesser);
    }
    for (size_t i = 0; i < map->layer_count && arc_import_can_continue(part_table->import); i++)
        if (map->layers[i].kind != ARC_GROUP)
            guess_layer_roles(&guesser, &map->layers[i], guess);
    return !part_table->import->failed;
}
