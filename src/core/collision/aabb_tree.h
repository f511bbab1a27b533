/* The broad phase: a static tree of axis-aligned bounding boxes (AABBs), which finds the pieces of
 * a level that intersect a query box.
 *
 *     struct arc_aabb_tree_search search;
 *     arc_aabb_tree_search(&search, &tree, box, box.min);
 *     for (const struct arc_aabb_item *piece; (piece = arc_aabb_tree_next(&search));)
 *         look_at(&solids[piece->solid]);
 */
#ifndef ARC_CORE_COLLISION_AABB_TREE_H
#define ARC_CORE_COLLISION_AABB_TREE_H

#include "core/base/geometry.h"

#include <stddef.h>
#include <stdint.h>

/* A piece of a solid, as the tree stores it: a whole rectangle, a few consecutive edges, or the
 * interior of a polygon. */
struct arc_aabb_item {
    struct arc_aabb box; /* The piece's bounds, padded for rounding error. */
    /* The solid's index in the level, and the first edge's in the solid. */
    uint32_t solid, first_edge;
    uint8_t edge_count; /* 0 unless the kind is ARC_EDGES. */
    enum __attribute__((packed)) { ARC_RECTANGLE, ARC_EDGES, ARC_INSIDE } kind;
    /* For a polygon's edges: 1 if its points turn from +x toward +y, and -1 if they turn the other
     * way. */
    int8_t winding;
};

/* A zero-initialised tree is empty, and may be searched. */
struct arc_aabb_tree {
    /* The caller allocates these with malloc, and the tree owns them. */
    struct arc_aabb_item *pieces;
    struct arc_node *nodes; /* The root comes first. */
};

/* Builds the nodes over the first `count` pieces, and reorders those pieces. `count` must be above
 * 0. Returns false if memory runs out. */
bool arc_aabb_tree_build(struct arc_aabb_tree *tree, size_t count);

/* Frees the pieces and the nodes, and leaves the tree empty. */
void arc_aabb_tree_free(struct arc_aabb_tree *tree);

/* The maximum depth of a tree, and so the size of a search's stack. */
enum { ARC_AABB_TREE_DEPTH = 72 };

/* The state of one query. It owns no memory. */
struct arc_aabb_tree_search {
    const struct arc_aabb_tree *tree;
    struct arc_aabb box;  /* The query box. The caller may shrink it during the search. */
    struct arc_vec2 from; /* Pieces near this point tend to be returned first. */
    size_t tests;         /* The number of box tests made so far. */
    uint32_t next, end;   /* The range of pieces that remain in the current leaf. */
    uint32_t waiting_count, waiting[ARC_AABB_TREE_DEPTH]; /* The stack of nodes to visit. */
};

/* Starts a search for the pieces that intersect `box`. */
void arc_aabb_tree_search(struct arc_aabb_tree_search *search, const struct arc_aabb_tree *tree,
                          struct arc_aabb box, struct arc_vec2 from);

/* Returns the next piece that intersects the box, or NULL when there are no more. */
const struct arc_aabb_item *arc_aabb_tree_next(struct arc_aabb_tree_search *search);

#endif
