#include "collide.h"
#include "seam.h"

/* The pixels that a box reaches deeper into than `depth`. */
static sc_area pixels_under(sc_box box, double depth) {
    const int far = 1 << 29;
    return (sc_area){sc_floor_within(box.min.x + depth, -far, far),
                     sc_floor_within(box.min.y + depth, -far, far),
                     -sc_floor_within(depth - box.max.x, -far, far),
                     -sc_floor_within(depth - box.max.y, -far, far)};
}

/* At a fractional offset each pixel lies on up to four of the other mask's. */
static bool masks_overlap(const sc_shape *a, const sc_shape *b, sc_vec offset, double depth) {
    sc_vec corner = sc_add(sc_sub(b->bounds.min, a->bounds.min), offset);
    sc_area offsets = pixels_under((sc_box){corner, sc_add(corner, sc_v(1, 1))}, depth);
    for (int dy = offsets.y0; dy < offsets.y1; dy++)
        for (int dx = offsets.x0; dx < offsets.x1; dx++)
            if (sc_masks_overlap(a->mask, b->mask, dx, dy)) return true;
    return false;
}

static bool box_overlaps_mask(const sc_shape *box, const sc_shape *mask, sc_vec offset,
                              double depth) {
    return sc_mask_any(
        mask->mask,
        pixels_under(sc_box_shift(box->bounds, sc_neg(sc_add(mask->bounds.min, offset))), depth));
}

typedef struct depth_search {
    sc_search search;
    double enough;
    bool touched;
} depth_search;

static bool until_deep_enough(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                              const sc_part *b) {
    (void)a, (void)b;
    depth_search *self = (depth_search *)search;
    double depth = sc_convex_depth(pair);
    self->touched |= depth >= -SC_EPSILON;
    return !(depth > self->enough);
}

bool sc_deeper_than(const sc_shape *a, const sc_shape *b, sc_vec offset, double depth) {
    if (!(sc_box_depth(sc_box_difference(a->bounds, b->bounds, offset)) > depth)) return false;
    if (sc_is_convex(a) && sc_is_convex(b)) {
        sc_piece_pair pair = {a->figure.pieces, b->figure.pieces, offset};
        return sc_pair_is_boxes(&pair) || sc_convex_depth(&pair) > depth;
    }
    if (a->kind == SC_MASK && b->kind == SC_MASK) return masks_overlap(a, b, offset, depth);
    if (sc_is_box(a) && b->kind == SC_MASK) return box_overlaps_mask(a, b, offset, depth);
    if (a->kind == SC_MASK && sc_is_box(b)) return box_overlaps_mask(b, a, sc_neg(offset), depth);

    bool thin = a->has_segments || b->has_segments;
    depth_search self = {{.a = a,
                          .b = b,
                          .offset = offset,
                          .margin = sc_overlap_margin(a, b),
                          .visit = until_deep_enough},
                         depth,
                         false};
    return !sc_search_run(&self.search) || (thin && self.touched && sc_lies_in_seam(a, b, offset));
}

bool sc_touches(const sc_shape *a, const sc_shape *b, sc_vec offset) {
    depth_search self = {
        {.a = a, .b = b, .offset = offset, .margin = SC_EPSILON, .visit = until_deep_enough},
        -SC_EPSILON,
        false};
    sc_search_run(&self.search);
    return self.touched;
}
