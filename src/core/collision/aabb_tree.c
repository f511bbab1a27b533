/* Builds the AABB tree from the top down, and searches it with an explicit stack. */
#include "core/collision/aabb_tree.h"

#include <stdlib.h>

enum {
    LEAF_SIZE = 6,
    /* A node that is deeper than this is split into two halves of equal count. That keeps the tree
     * within ARC_AABB_TREE_DEPTH, wherever the pieces lie. */
    MAX_SPATIAL_SPLIT_DEPTH = ARC_AABB_TREE_DEPTH - 26,
};

struct arc_node {
    struct arc_aabb box;
    /* For a leaf, the index of its first piece. For a branch, the index of its second child; the
     * first child directly follows the branch. */
    uint32_t first;
    uint16_t count;    /* The number of pieces in a leaf, or 0 for a branch. */
    uint16_t splits_y; /* True if the children are split along y, and false if along x. */
};

/* Returns twice the center of a box, which saves a division. */
static struct arc_vec2 doubled_center(struct arc_aabb box) {
    return arc_add(box.min, box.max);
}

/* Splits the pieces at the middle of the axis along which their centers spread most. Moves those on
 * the low side to the front, and returns their count. */
static size_t partition(struct arc_aabb_item *pieces, size_t count, struct arc_node *node) {
    struct arc_aabb centers = {doubled_center(pieces->box), doubled_center(pieces->box)};
    for (size_t i = 1; i < count; i++) {
        struct arc_vec2 center = doubled_center(pieces[i].box);
        centers = arc_aabb_union(centers, (struct arc_aabb){center, center});
    }
    struct arc_vec2 size = arc_sub(centers.max, centers.min);
    node->splits_y = size.y > size.x;
    struct arc_vec2 axis = {!node->splits_y, node->splits_y};
    double split = arc_dot(axis, doubled_center(centers)) / 2;

    size_t low = 0;
    for (size_t high = count;; low++, high--) {
        while (low < high && arc_dot(axis, doubled_center(pieces[low].box)) < split)
            low++;
        while (low < high && arc_dot(axis, doubled_center(pieces[high - 1].box)) >= split)
            high--;
        if (low == high)
            return low;
        struct arc_aabb_item swapped = pieces[low];
        pieces[low] = pieces[high - 1];
        pieces[high - 1] = swapped;
    }
}

/* Builds the subtree at `node` over `count` pieces, starting at index `first`. Returns the first
 * node that the subtree does not use. */
static struct arc_node *build_node(struct arc_aabb_tree *tree, struct arc_node *node, size_t first,
                                   size_t count, int depth) {
    struct arc_aabb_item *pieces = tree->pieces + first;
    *node = (struct arc_node){pieces->box, (uint32_t)first, 0, false};
    if (count <= LEAF_SIZE) {
        node->count = (uint16_t)count;
        for (size_t i = 1; i < count; i++)
            node->box = arc_aabb_union(node->box, pieces[i].box);
        return node + 1;
    }
    size_t low = depth <= MAX_SPATIAL_SPLIT_DEPTH ? partition(pieces, count, node) : 0;
    if (low == 0 || low == count)
        low = count / 2;
    struct arc_node *second = build_node(tree, node + 1, first, low, depth + 1);
    struct arc_node *end = build_node(tree, second, first + low, count - low, depth + 1);
    node->first = (uint32_t)(second - tree->nodes);
    node->box = arc_aabb_union(node[1].box, second->box);
    return end;
}

bool arc_aabb_tree_build(struct arc_aabb_tree *tree, size_t count) {
    tree->nodes = malloc(2 * count * sizeof *tree->nodes);
    if (tree->nodes)
        build_node(tree, tree->nodes, 0, count, 0);
    return tree->nodes;
}

void arc_aabb_tree_free(struct arc_aabb_tree *tree) {
    free(tree->pieces);
    free(tree->nodes);
    *tree = (struct arc_aabb_tree){0};
}

void arc_aabb_tree_search(struct arc_aabb_tree_search *search, const struct arc_aabb_tree *tree,
                          struct arc_aabb box, struct arc_vec2 from) {
    search->tree = tree;
    search->box = box;
    search->from = from;
    search->tests = search->next = search->end = search->waiting[0] = 0;
    search->waiting_count = tree->nodes != NULL;
}

/* Descends from a node to the nearest leaf that intersects the query box, and pushes the other
 * intersecting children on the stack. */
static void descend(struct arc_aabb_tree_search *search, uint32_t index) {
    const struct arc_node *nodes = search->tree->nodes;
    struct arc_aabb box = search->box;
    search->tests++;
    if (!arc_aabb_intersects(box, nodes[index].box))
        return;
    while (!nodes[index].count) {
        uint32_t low = index + 1;
        uint32_t high = nodes[index].first;
        bool hits_low = arc_aabb_intersects(box, nodes[low].box);
        bool hits_high = arc_aabb_intersects(box, nodes[high].box);
        search->tests += 2;
        if (!hits_low && !hits_high)
            return;
        if (hits_low && hits_high) {
            hits_low = nodes[index].splits_y ? search->from.y < nodes[high].box.min.y
                                             : search->from.x < nodes[high].box.min.x;
            search->waiting[search->waiting_count++] = hits_low ? high : low;
        }
        index = hits_low ? low : high;
    }
    search->next = nodes[index].first;
    search->end = search->next + nodes[index].count;
    search->tests += nodes[index].count;
}

const struct arc_aabb_item *arc_aabb_tree_next(struct arc_aabb_tree_search *search) {
    for (;;) {
        while (search->next < search->end) {
            const struct arc_aabb_item *piece = &search->tree->pieces[search->next++];
            if (arc_aabb_intersects(search->box, piece->box))
                return piece;
        }
        if (!search->waiting_count)
            return NULL;
        descend(search, search->waiting[--search->waiting_count]);
    }
}
