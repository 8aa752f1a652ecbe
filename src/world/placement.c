/* A body's transformed shape. A mask may turn in every frame and meet nothing, so its pixels are
   worked out only when and where they are read, in these stages. */
#include "body.h"

enum {
    UNMEASURED, /* it has only its bounds */
    MEASURED,   /* `solid` holds its solid pixels, unless the source has been edited since */
    PARTIAL,    /* the pixels in `sampled` are right, and each of the others is right or clear */
    WHOLE       /* all are right, up to edit number `edits_seen` */
};

/* In pixels: well beyond rounding and every tolerance. */
#define MARGIN 0.25

void sc_placement_set(sc_placement *placement, const sc_shape *source,
                      const sc_transform *transform) {
    placement->transform = *transform;
    placement->source = source;
    placement->stage = UNMEASURED;
    sc_transformed_begin(&placement->shape, source, transform, placement + 1);
}

/* The pixels of a mask that a box in its shape's coordinates comes near. */
static sc_area pixels_near(const sc_shape *shape, sc_box box) {
    int width = (int)shape->size.x, height = (int)shape->size.y;
    box = sc_box_grow(sc_box_shift(box, sc_neg(shape->bounds.min)), MARGIN);
    return (sc_area){sc_floor_within(box.min.x, 0, width), sc_floor_within(box.min.y, 0, height),
                     -sc_floor_within(-box.max.x, -width, 0),
                     -sc_floor_within(-box.max.y, -height, 0)};
}

static void follow_source(sc_placement *placement) {
    const sc_shape *source = placement->source;
    if (placement->stage == UNMEASURED) {
        placement->stage = MEASURED;
        placement->solid = pixels_near(&placement->shape,
                                       sc_transformed_solid_bounds(source, &placement->transform));
    } else if (placement->edits_seen != source->mask->edit_count) {
        placement->solid = pixels_near(&placement->shape, placement->shape.bounds);
        if (placement->stage > MEASURED)
            sc_transformed_refresh(&placement->shape, source, &placement->transform,
                                   placement->edits_seen);
    }
    placement->edits_seen = source->mask->edit_count;
}

/* Grows `sampled` to hold a part of `solid`. */
static void sample(sc_placement *placement, sc_area wanted) {
    if (placement->stage == MEASURED) {
        placement->stage = PARTIAL;
        placement->sampled = (sc_area){0, 0, 0, 0};
        sc_mask_shape_finish(&placement->shape);
    }
    if (placement->stage == WHOLE || sc_area_is_empty(wanted)) return;
    sc_area had = placement->sampled;
    if (sc_area_is_empty(had)) had = (sc_area){wanted.x0, wanted.y0, wanted.x0, wanted.y0};
    sc_area all = placement->sampled = sc_area_union(had, wanted);
    const sc_area around[] = {{all.x0, all.y0, all.x1, had.y0},
                              {all.x0, had.y0, had.x0, had.y1},
                              {had.x1, had.y0, all.x1, had.y1},
                              {all.x0, had.y1, all.x1, all.y1}};
    for (int i = 0; i < 4; i++)
        if (!sc_area_is_empty(around[i]))
            sc_resample(&placement->shape, placement->source, &placement->transform, around[i]);
}

void sc_placement_refresh(sc_placement *placement) {
    if (placement->source->kind != SC_MASK) return;
    follow_source(placement);
    if (placement->stage == WHOLE) return;
    sample(placement, placement->solid);
    placement->stage = WHOLE;
}

static bool is_placed_mask(const sc_body *body) {
    return body->placement && body->shape->kind == SC_MASK;
}

static sc_box solid_bounds(const sc_body *body) {
    if (!is_placed_mask(body)) return body->shape->bounds;
    follow_source(body->placement);
    sc_area solid = body->placement->solid;
    return sc_box_shift((sc_box){{solid.x0, solid.y0}, {solid.x1, solid.y1}},
                        body->shape->bounds.min);
}

static void sample_under(const sc_body *body, sc_box box) {
    sc_placement *placement = body->placement;
    if (is_placed_mask(body) && placement->stage != WHOLE)
        sample(placement, sc_area_shared(placement->solid, pixels_near(body->shape, box)));
}

bool sc_placed_bodies_overlap(const sc_body *a, const sc_body *b) {
    sc_vec offset = sc_sub(b->position, a->position);
    sc_box of_a = solid_bounds(a), of_b = solid_bounds(b);
    if (sc_box_depth(sc_box_difference(of_a, of_b, offset)) < 0) return false;
    sample_under(a, sc_box_shift(of_b, offset));
    sample_under(b, sc_box_shift(of_a, sc_neg(offset)));
    return sc_overlaps(a->shape, b->shape, offset);
}
