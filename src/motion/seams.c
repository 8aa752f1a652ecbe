#include "seams.h"
#include "../geometry/seam.h"
#include "trajectory.h"

/* How near to a seam the bodies that make it come: well beyond every tolerance. */
#define SEAM_REACH (50 * SC_EPSILON)
/* A tip that rests on a slope may be this far into a seam under it, and must not be let through. */
#define TIP (8 * SC_EPSILON)

static const sc_body *found_body(const sc_seams *seams, uint32_t i) {
    const sc_world *world = seams->body->world;
    return world->records[world->found.slots[i]].body;
}

static sc_vec offset_of(const sc_seams *seams, const sc_body *other) {
    return sc_sub(seams->is_advancing ? sc_trajectory_position(other, seams->time)
                                      : other->position,
                  seams->at);
}

typedef struct walls {
    sc_solids solids;
    const sc_seams *seams;
} walls;

/* A path is taken against the world, so bodies that are on their way make no seam for it. */
static bool get_wall(const sc_solids *solids, uint32_t i, sc_shape *view, sc_vec *offset) {
    const sc_seams *seams = ((const walls *)solids)->seams;
    const sc_body *other = found_body(seams, i);
    *offset = offset_of(seams, other);
    return sc_seams_include(seams, other) &&
           (!seams->is_advancing || sc_is_zero(other->velocity)) && sc_solid_part(other, view);
}

static walls walls_of(const sc_seams *seams) {
    return (walls){{seams->body->world->found.count, get_wall, seams->shape}, seams};
}

bool sc_seams_hold(sc_seams seams) {
    walls found = walls_of(&seams);
    sc_vec ends[2];
    return seams.body->settings.is_active &&
           sc_seam_holds(seams.shape, sc_v(0, 0), &found.solids, TIP, ends);
}

bool sc_seams_sweep(sc_seams seams, sc_vec path, sc_block *block, uint32_t *slot) {
    walls found = walls_of(&seams);
    sc_hit hit = {.t = block->hit.t};
    if (!sc_seam_sweep(seams.shape, path, sc_box_swept(seams.shape->bounds, path), &found.solids,
                       &hit) ||
        sc_seams_hold(seams))
        return false;
    /* The hit goes to the oldest of the bodies that make the seam. */
    sc_piece box = sc_piece_box(sc_box_grow(sc_box_at(hit.point), SEAM_REACH));
    sc_shape spot = sc_shape_of_piece(&box), view;
    for (uint32_t i = 0; i < found.solids.count; i++) {
        sc_vec offset;
        if (!get_wall(&found.solids, i, &view, &offset) || !sc_overlaps(&spot, &view, offset))
            continue;
        sc_hit cell = sc_contact(&spot, &view, offset);
        hit = (sc_hit){hit.t, hit.normal, sc_along(hit.point, path, -hit.t), cell.col, cell.row};
        *block = (sc_block){.hit = hit, .came_near = true};
        *slot = found_body(&seams, i)->slot;
        return true;
    }
    return false;
}

bool sc_touch_is_near_edge(const sc_touch *touch) {
    return sc_box_depth(
               sc_box_shift(touch->mask->bounds, sc_sub(touch->mask_offset, touch->point))) <
           SC_SMOOTHING_RADIUS;
}

/* One-way bodies carry on the surface of a one-way body only. */
static bool is_solid_at(const sc_seams *seams, const sc_body *touched, sc_vec point) {
    for (uint32_t i = 0; i < seams->body->world->found.count; i++) {
        const sc_body *other = found_body(seams, i);
        if ((other == touched || (sc_seams_include(seams, other) &&
                                  (touched->settings.is_one_way || !other->settings.is_one_way))) &&
            sc_contains(sc_body_shape(other), sc_sub(point, offset_of(seams, other))))
            return true;
    }
    return false;
}

/* Weighs pixels as sc_mask_normal does, but together with whatever lies beyond the mask. */
static bool slope_across_edge(const sc_seams *seams, const sc_touch *touch, sc_vec corner,
                              sc_vec *normal) {
    const int radius = SC_SMOOTHING_RADIUS;
    sc_world *world = seams->body->world;
    sc_world_search(world, sc_box_grow(sc_box_at(sc_add(touch->point, seams->at)), radius + 1),
                    sc_v(0, 0));
    sc_vec point = sc_nearest_half_pixel(sc_sub(touch->point, corner)), sum = {0, 0};
    for (int y = -radius; y < radius; y++) {
        for (int x = -radius; x < radius; x++) {
            sc_vec centre = sc_v(floor(point.x) + x + 0.5, floor(point.y) + y + 0.5);
            sc_vec away = sc_sub(point, centre);
            double weight = radius * radius - sc_dot(away, away);
            if (weight > 0 &&
                is_solid_at(seams, world->records[touch->slot].body, sc_add(corner, centre)))
                sum = sc_along(sum, away, weight);
        }
    }
    if (sc_is_zero(sum)) return false;
    *normal = sc_unit(sum);
    return true;
}

bool sc_touch_smoothed(sc_seams seams, const sc_touch *touch, sc_vec exact, sc_vec *normal) {
    if (!touch->mask) return false;
    sc_vec corner = sc_add(touch->mask_offset, touch->mask->bounds.min);
    bool found = sc_touch_is_near_edge(touch)
                     ? slope_across_edge(&seams, touch, corner, normal)
                     : sc_mask_normal(touch->mask->mask, sc_sub(touch->point, corner),
                                      SC_SMOOTHING_RADIUS *
                                          sc_grain_of(seams.body->world->records[touch->slot].body),
                                      normal);
    return found && sc_dot(*normal, exact) > -SC_ROUNDING;
}
