/* A body's transformed shape. A mask may turn in every frame and meet nothing, so its pixels are
   worked out only when and where they are read. Those in `sampled` are right, and each of the
   others is right or clear. */
#include "body.h"

/* A test may look just past the other shape, at a seam. */
enum { SAMPLED_MARGIN = 1 };

void sc_placement_set(sc_placement *placement, const sc_shape *source,
                      const sc_transform *transform) {
    placement->transform = *transform;
    placement->source = source;
    placement->sampled = (sc_area){0, 0, 0, 0};
    placement->is_begun = placement->is_whole = false;
    sc_transformed_begin(&placement->shape, source, transform, placement + 1);
}

static void follow_edits(sc_placement *placement) {
    const sc_shape *source = placement->source;
    if (!placement->is_begun)
        sc_mask_shape_finish(&placement->shape);
    else if (placement->edits_seen != source->mask->edit_count)
        sc_transformed_refresh(&placement->shape, source, &placement->transform,
                               placement->edits_seen);
    placement->is_begun = true;
    placement->edits_seen = source->mask->edit_count;
}

/* Grows `sampled` to hold an area of the mask. */
static void sample(sc_placement *placement, sc_area wanted) {
    if (sc_area_is_empty(wanted)) return;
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
    const sc_mask *mask = placement->shape.mask;
    placement->is_whole = all.x1 - all.x0 == mask->width && all.y1 - all.y0 == mask->height;
}

void sc_placement_refresh(sc_placement *placement) {
    if (placement->source->kind != SC_MASK) return;
    follow_edits(placement);
    if (!placement->is_whole) sample(placement, sc_mask_area(placement->shape.mask));
}

void sc_placement_refresh_under(sc_placement *placement, const sc_box *box, sc_vec offset) {
    if (placement->source->kind != SC_MASK) return;
    follow_edits(placement);
    if (placement->is_whole) return;
    int width = placement->shape.mask->width, height = placement->shape.mask->height;
    sc_box under = sc_box_shift(*box, sc_sub(offset, placement->shape.bounds.min));
    under = sc_box_grow(under, SAMPLED_MARGIN);
    sample(placement, (sc_area){sc_floor_within(under.min.x, 0, width),
                                sc_floor_within(under.min.y, 0, height),
                                -sc_floor_within(-under.max.x, -width, 0),
                                -sc_floor_within(-under.max.y, -height, 0)});
}
