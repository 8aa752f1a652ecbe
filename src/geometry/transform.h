/* Turned, scaled and flipped copies of figures and masks. */
#ifndef SC_TRANSFORM_H
#define SC_TRANSFORM_H

#include "shape.h"

/* Subtracts the origin, scales, then turns: as a sprite is drawn. */
typedef struct sc_transform {
    sc_vec turn; /* cos, sin */
    sc_vec scale, origin;
    double angle; /* of the turn, as it was given */
} sc_transform;

static inline bool sc_transform_is_identity(const sc_transform *t) {
    return sc_same(t->turn, sc_v(1, 0)) && sc_same(t->scale, sc_v(1, 1)) && sc_is_zero(t->origin);
}

/* Scales so small that their product underflows flatten a shape as zero does. */
static inline bool sc_transform_flattens(const sc_transform *t) {
    return fabs(t->scale.x) < SC_TINY || fabs(t->scale.y) < SC_TINY;
}

typedef enum sc_transform_fault {
    SC_TRANSFORM_OK,
    SC_TRANSFORM_TOO_FAR,
    SC_TRANSFORM_TOO_MANY_PIXELS
} sc_transform_fault;

sc_transform_fault sc_transform_check(const sc_shape *source, const sc_transform *transform);
/* The rest take a transform without a fault. */
size_t sc_transformed_storage_size(const sc_shape *source, const sc_transform *transform);
/* Enough for the transform at any angle, unless a large mask is only flipped or scaled. */
size_t sc_turning_storage_size(const sc_shape *source, const sc_transform *transform);
void sc_transformed_init(sc_shape *shape, const sc_shape *source, const sc_transform *transform,
                         void *storage);
/* The same, but a mask is left for sc_mask_shape_finish and sc_resample to complete. */
void sc_transformed_begin(sc_shape *shape, const sc_shape *source, const sc_transform *transform,
                          void *storage);
/* The box round a mask's solid pixels, once transformed; nowhere if there are none. */
sc_box sc_transformed_solid_bounds(const sc_shape *source, const sc_transform *transform);
/* Works out an area of a transformed mask's pixels. */
void sc_resample(sc_shape *shape, const sc_shape *source, const sc_transform *transform,
                 sc_area area);
/* Brings a transformed mask up to date with the source's edits from number `first_edit` on. */
void sc_transformed_refresh(sc_shape *shape, const sc_shape *source, const sc_transform *transform,
                            uint64_t first_edit);

#endif
