/* A segment that moves lengthwise fits into the seam between two pieces, and overlaps neither.
   The geometry finds such seams in one shape, or in several that count as one. */
#include "../geometry/seam.h"
#include "mover.h"

/* How near to a seam the bodies that make it come: well beyond every tolerance. */
#define SEAM_REACH (50 * SC_EPSILON)
/* A tip that rests on a slope may be this far into a seam under it, and must not be let through. */
#define SEAM_TIP (8 * SC_EPSILON)

typedef struct walls {
    sc_solids solids;
    const sc_mover *mover;
    sc_vec at;
} walls;

static bool get_wall(const sc_solids *solids, uint32_t i, sc_shape *view, sc_vec *offset) {
    const walls *self = (const walls *)solids;
    const sc_candidate *candidate = &self->mover->candidates.items[i];
    *offset = sc_sub(candidate->at, self->at);
    return sc_solid_part(self->mover, candidate, view);
}

static walls walls_of(const sc_mover *mover, sc_vec at) {
    return (walls){{(uint32_t)mover->candidates.count, get_wall, mover->shape}, mover, at};
}

bool sc_mover_is_in_seam(sc_mover *mover, sc_vec at) {
    walls all = walls_of(mover, at);
    sc_vec ends[2];
    return sc_seam_holds(mover->shape, sc_v(0, 0), &all.solids, SEAM_TIP, ends);
}

/* The hit goes to the oldest of the bodies that make the seam. */
static void stop_at_seam(const walls *all, sc_vec path, sc_hit hit, sc_stop *stop) {
    sc_piece box = sc_piece_box(sc_box_grow(sc_box_at(hit.point), SEAM_REACH));
    sc_shape spot = sc_shape_of_piece(&box), view;
    for (uint32_t i = 0; i < all->solids.count; i++) {
        const sc_candidate *candidate = &all->mover->candidates.items[i];
        sc_vec offset;
        if (!get_wall(&all->solids, i, &view, &offset) || !sc_touches(&spot, &view, offset))
            continue;
        if (!hit.col && view.kind == SC_TILE_MAP && sc_overlaps(&spot, &view, offset)) {
            sc_hit cell = sc_contact(&spot, &view, offset);
            hit.col = cell.col;
            hit.row = cell.row;
        }
        hit.point = sc_along(hit.point, path, -hit.t);
        sc_stop_at_hit(all->mover, stop, candidate, hit);
        return;
    }
}

void sc_stop_at_seams(sc_mover *mover, sc_vec from, sc_vec path, sc_stop *stop) {
    walls all = walls_of(mover, from);
    for (uint32_t i = 0; i < all.solids.count; i++) {
        const sc_candidate *candidate = &mover->candidates.items[i];
        sc_shape view;
        sc_vec offset;
        sc_hit hit = {.t = stop->hit.t};
        if (!(mover->shape->has_segments || candidate->shape->has_segments) ||
            !get_wall(&all.solids, i, &view, &offset) ||
            !sc_runs_into_seam(mover->shape, &view, offset, path, &hit) ||
            !sc_solid_counts(&all.solids, &view, offset))
            continue;
        hit.point = sc_along(hit.point, path, -hit.t);
        sc_stop_at_hit(mover, stop, candidate, hit);
    }
    /* One that starts in a seam between bodies is free to move along it. */
    sc_hit hit = {.t = stop->hit.t};
    if (all.solids.count > 1 &&
        sc_seam_sweep(mover->shape, path, sc_box_swept(mover->shape->bounds, path), &all.solids,
                      &hit) &&
        !sc_mover_is_in_seam(mover, from))
        stop_at_seam(&all, path, hit, stop);
}
