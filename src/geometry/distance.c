/* Branch and bound over the trees of both shapes. The larger of two nodes is halved, the nearer
   half is searched first, and a pair of nodes that is no nearer than the best pair of pieces is
   dropped. A grid must be read to be found empty, so the search starts with a short limit and
   doubles it: then it reads little that is farther than the answer.

   The order of the search does not depend on the limit, and no pair counts as nearer than the nodes
   that hold it. So of equally near pairs the same one wins under any limit. */
#include "distance.h"
#include "node.h"

/* A step that takes shapes from touching well into overlapping. */
#define PRESS (1000 * SC_EPSILON)

typedef struct gap_search {
    const sc_shape *a, *b;
    sc_vec offset;
    bool from_point;
    double best; /* the limit, until something is found */
    bool found, was_cut_short;
    sc_node leaves[2];
    sc_separation separation;
} gap_search;

/* Two nodes as a pair of pieces. A branch stands as its bounds. */
typedef struct node_pair {
    sc_piece_pair pieces;
    sc_piece boxes[2];
} node_pair;

static void pair_nodes(node_pair *pair, const sc_node *a, const sc_node *b, sc_vec offset) {
    const sc_node *nodes[2] = {a, b};
    const sc_piece *pieces[2];
    sc_vec at[2] = {{0, 0}, {0, 0}};
    for (int i = 0; i < 2; i++) {
        if (nodes[i]->is_leaf) {
            pieces[i] = sc_node_piece(nodes[i], &pair->boxes[i]);
            at[i] = nodes[i]->at;
        } else {
            pair->boxes[i] = sc_piece_box(nodes[i]->bounds);
            pieces[i] = &pair->boxes[i];
        }
    }
    pair->pieces = (sc_piece_pair){pieces[0], pieces[1], sc_add(sc_sub(at[1], at[0]), offset)};
}

static double gap_between(const gap_search *s, const sc_node *a, const sc_node *b) {
    return sc_length(sc_box_gap(sc_box_difference(a->bounds, b->bounds, s->offset)));
}

static bool is_worth_a_look(gap_search *s, double gap) {
    if (s->found ? gap < s->best : gap <= s->best) return true;
    s->was_cut_short = true;
    return false;
}

static double node_extent(const sc_node *node) {
    sc_vec size = sc_box_size(node->bounds);
    return size.x + size.y;
}

/* Bounds say little of where a large slanted or round piece is. */
static bool outgrows(const sc_node *leaf, const sc_node *branch) {
    sc_piece box;
    return leaf->is_leaf && node_extent(leaf) > node_extent(branch) &&
           !sc_piece_is_box(sc_node_piece(leaf, &box));
}

/* The nodes are at least `gap` apart. */
static void narrow_gap(gap_search *s, const sc_node *a, const sc_node *b, double gap) {
    if (!is_worth_a_look(s, gap)) return;
    bool are_leaves = a->is_leaf && b->is_leaf;
    if (are_leaves || outgrows(a, b) || outgrows(b, a)) {
        node_pair pair;
        pair_nodes(&pair, a, b, s->offset);
        sc_separation separation = sc_convex_separation(&pair.pieces);
        gap = sc_max(-separation.depth, gap);
        if (!is_worth_a_look(s, gap)) return;
        if (are_leaves) {
            s->best = gap;
            s->found = true;
            s->leaves[0] = *a;
            s->leaves[1] = *b;
            s->separation = separation;
            return;
        }
    }
    bool splits_a = b->is_leaf || (!a->is_leaf && node_extent(a) > node_extent(b));
    sc_node halves[2];
    double gaps[2] = {0, 0};
    int count = sc_node_split(splits_a ? a : b, halves);
    for (int i = 0; i < count; i++)
        gaps[i] = splits_a ? gap_between(s, &halves[i], b) : gap_between(s, a, &halves[i]);
    int first = count == 2 && gaps[1] < gaps[0];
    for (int n = 0; n < count; n++) {
        const sc_node *half = &halves[n ^ first];
        narrow_gap(s, splits_a ? half : a, splits_a ? b : half, sc_max(gaps[n ^ first], gap));
    }
}

double sc_cheap_distance(const sc_shape *shape) {
    if (sc_is_figure(shape)) return HUGE_VAL;
    if (shape->kind == SC_MASK) return 256;
    return sc_max(16 * sc_min(shape->map->tile_size.x, shape->map->tile_size.y), SC_EPSILON);
}

static bool find_nearest_leaves(gap_search *s, double limit) {
    sc_node a, b;
    if (!sc_node_root(s->a, &a) || !sc_node_root(s->b, &b)) return false;
    double gap = gap_between(s, &a, &b);
    double depth = sc_min(sc_cheap_distance(s->a), sc_cheap_distance(s->b));
    for (;;) {
        s->best = sc_min(gap + depth, limit);
        s->was_cut_short = false;
        narrow_gap(s, &a, &b, gap);
        if (s->found || !s->was_cut_short || s->best == limit) return s->found;
        depth *= 2;
    }
}

/* The nearest point of the difference, less the discs, is on an edge between two of its corners.
   The same blend of the points of b that make those corners is b's nearest. */
static sc_vec nearest_point_of_b(const sc_piece_pair *pair, sc_separation separation) {
    sc_vec normal = separation.normal;
    if (sc_pair_is_boxes(pair)) {
        sc_box b = sc_box_shift(pair->b->bounds, pair->offset);
        sc_box shared = sc_box_shared(pair->a->bounds, b);
        sc_vec middle = sc_between(shared.min, shared.max, 0.5);
        return sc_v(sc_clamp(middle.x, b.min.x, b.max.x), sc_clamp(middle.y, b.min.y, b.max.y));
    }
    sc_vec wanted = sc_sub(sc_scale(normal, separation.depth), sc_pair_disc_point(pair, normal));
    sc_difference difference;
    sc_difference_init(&difference, pair);
    sc_edge_walk walk = sc_edges_begin(&difference);
    sc_vec point = walk.to.b->from;
    double least = HUGE_VAL;
    while (sc_edges_next(&walk)) {
        sc_vec way = sc_sub(wanted, walk.from.at);
        double share = sc_clamp(sc_dot(way, walk.along) / sc_dot(walk.along, walk.along), 0, 1);
        sc_vec miss = sc_along(way, walk.along, -share);
        if (sc_dot(miss, miss) >= least) continue;
        least = sc_dot(miss, miss);
        point = sc_between(walk.from.b->from, walk.to.b->from, share);
    }
    return sc_add(sc_add(point, sc_piece_disc_point(pair->b, normal)), pair->offset);
}

static bool overlaps_after(const gap_search *s, sc_vec move) {
    sc_vec offset = sc_sub(s->offset, move);
    return s->from_point ? sc_contains(s->b, sc_neg(offset)) : sc_overlaps(s->a, s->b, offset);
}

typedef struct face_search {
    sc_search search;
    const gap_search *gap;
    sc_vec normal;
} face_search;

/* Pieces that touch at a seam may offer a buried face. Pressing against a true one overlaps. */
static bool until_true_face(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                            const sc_part *b) {
    (void)a, (void)b;
    face_search *self = (face_search *)search;
    sc_separation separation = sc_convex_separation(pair);
    if (separation.depth < -SC_EPSILON) return true;
    sc_cone cone = sc_convex_cone(pair);
    for (int i = 0; i < 2; i++) {
        if (!overlaps_after(self->gap, sc_scale(cone.normals[i], -PRESS)) ||
            overlaps_after(self->gap, sc_scale(cone.normals[i], PRESS)))
            continue;
        self->normal = cone.normals[i];
        return false;
    }
    return true;
}

static sc_vec touching_normal(const gap_search *s) {
    if (overlaps_after(s, sc_v(0, 0))) return sc_v(0, 0);
    face_search self = {
        {.a = s->a, .b = s->b, .offset = s->offset, .margin = SC_EPSILON, .visit = until_true_face},
        s,
        s->separation.normal};
    if (s->best <= SC_ROUNDING) sc_search_run(&self.search);
    return self.normal;
}

static bool measure_gap(gap_search *s, double limit, sc_hit *hit) {
    if (!find_nearest_leaves(s, limit)) return false;
    node_pair pair;
    pair_nodes(&pair, &s->leaves[0], &s->leaves[1], s->offset);
    sc_vec point = s->separation.depth > SC_EPSILON
                       ? sc_convex_point(&pair.pieces, s->separation.normal)
                       : nearest_point_of_b(&pair.pieces, s->separation);
    *hit = (sc_hit){.t = s->best,
                    .normal = s->best > SC_EPSILON ? s->separation.normal : touching_normal(s),
                    .point = sc_add(point, s->leaves[0].at),
                    .col = s->leaves[1].col,
                    .row = s->leaves[1].row};
    if (sc_is_zero(hit->normal)) hit->t = 0;
    return true;
}

bool sc_distance(const sc_shape *a, const sc_shape *b, sc_vec offset, double limit, sc_hit *hit) {
    gap_search s = {.a = a, .b = b, .offset = offset};
    return measure_gap(&s, limit, hit);
}

bool sc_point_distance(const sc_shape *b, sc_vec offset, double limit, sc_hit *hit) {
    sc_vec here = {0, 0};
    sc_piece dot = {.points = &here, .count = 1};
    sc_shape point = sc_shape_of_piece(&dot);
    gap_search s = {.a = &point, .b = b, .offset = offset, .from_point = true};
    if (!measure_gap(&s, limit, hit)) return false;
    /* A point on a seam is as near to several cells, but in only one. */
    if (sc_is_zero(hit->normal) && sc_raycast(b, sc_neg(offset), here, hit)) hit->point = here;
    return true;
}
