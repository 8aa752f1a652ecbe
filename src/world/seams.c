#include "seams.h"
#include "../geometry/seam.h"

/* How near to a seam the bodies that make it come: well beyond every tolerance. */
#define SEAM_REACH (50 * SC_EPSILON)

/* The body at place i of world->found, if it has a solid part that blocks. */
static const sc_body *wall_at(const sc_seams *seams, uint32_t i, sc_shape *view, sc_vec *offset) {
    const sc_world *world = seams->body->world;
    const sc_body *other = world->records[world->found.slots[i]].body;
    *offset = sc_sub(other->position, seams->at);
    bool blocks = sc_can_interact(seams->body, other) && sc_is_blocked_by(seams->body, other);
    return blocks && sc_solid_part(other, view) ? other : NULL;
}

static bool cast_at_walls(const void *solid, sc_vec from, sc_vec path, sc_hit *hit) {
    const sc_seams *seams = solid;
    bool found = false;
    for (uint32_t i = 0; i < seams->body->world->found.count; i++) {
        sc_shape view;
        sc_vec offset;
        sc_hit candidate;
        if (!wall_at(seams, i, &view, &offset) ||
            !sc_raycast(&view, sc_sub(from, offset), path, &candidate) ||
            (found && candidate.t >= hit->t) ||
            sc_deeper_than(seams->shape, &view, offset, SC_SKIN))
            continue;
        *hit = candidate;
        found = true;
    }
    return found;
}

bool sc_seams_hold(const sc_seams *seams) {
    return seams->shape->has_segments && seams->body->settings.is_active &&
           sc_seam_holds(seams->shape, seams->shape->bounds, cast_at_walls, seams);
}

void sc_seams_sweep(const sc_seams *seams, sc_vec path, sc_block *block, uint32_t *slot) {
    sc_hit hit;
    if (!sc_seam_sweep(seams->shape, path, sc_box_swept(seams->shape->bounds, path), cast_at_walls,
                       seams, &hit) ||
        (block->hit.t - hit.t) * sc_length(path) <= SC_EPSILON || sc_seams_hold(seams))
        return;
    /* The hit goes to the oldest of the bodies that make the seam. */
    sc_piece box = sc_piece_box(sc_box_grow(sc_box_at(hit.point), SEAM_REACH));
    sc_shape spot = sc_shape_of_piece(&box), view;
    for (uint32_t i = 0; i < seams->body->world->found.count; i++) {
        sc_vec offset;
        const sc_body *other = wall_at(seams, i, &view, &offset);
        if (!other || !sc_overlaps(&spot, &view, offset)) continue;
        sc_hit cell = sc_contact(&spot, &view, offset);
        hit = (sc_hit){hit.t, hit.normal, sc_along(hit.point, path, -hit.t), cell.col, cell.row};
        *block = (sc_block){.hit = hit, .came_near = true};
        *slot = other->slot;
        return;
    }
}
