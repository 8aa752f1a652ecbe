#include "mover.h"
#include "../geometry/trig.h"
#include "seams.h"

/* The length of a trial move: well beyond every tolerance. */
#define FEELER (100 * SC_EPSILON)

static const sc_box nowhere = {{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};

void sc_mover_begin(sc_mover *mover, sc_body *body) {
    mover->world = body->world;
    mover->body = body;
    mover->shape = sc_body_shape(body);
    mover->at = body->position;
    mover->descends = mover->walks = mover->has_felt = false;
    mover->searched = nowhere;
    mover->status = SC_OK;
    mover->first_unhit = 0;
    mover->world->move_hits.count = mover->world->move_meetings.count = 0;
    if (body->floor_cosine < 0)
        body->floor_cosine = sc_max(sc_direction(body->settings.max_slope).x, 0);
}

static const sc_body *found_body(const sc_mover *mover, uint32_t i) {
    return mover->world->records[mover->world->found.slots[i]].body;
}

static void keep_what_matters(const sc_mover *mover) {
    sc_world *world = mover->world;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->found.count && mover->body->settings.is_active; i++) {
        const sc_body *other = found_body(mover, i);
        if (sc_can_interact(mover->body, other) &&
            (sc_is_blocked_by(mover->body, other) || sc_pair_is_wanted(mover->body, other)))
            world->found.slots[kept++] = other->slot;
    }
    world->found.count = kept;
}

void sc_mover_search(sc_mover *mover, sc_vec from, sc_vec path) {
    sc_world *world = mover->world;
    sc_box box = sc_box_shift(mover->shape->bounds, from), swept = sc_box_swept(box, path),
           known = mover->searched;
    if (swept.min.x >= known.min.x - SC_EPSILON && swept.min.y >= known.min.y - SC_EPSILON &&
        swept.max.x <= known.max.x + SC_EPSILON && swept.max.y <= known.max.y + SC_EPSILON)
        return;
    /* The whole box of a short path also serves the slides that follow it. */
    bool is_short =
        sc_min(fabs(path.x), fabs(path.y)) <= mover->shape->size.x + mover->shape->size.y;
    sc_world_search(world, is_short ? swept : box, is_short ? sc_v(0, 0) : path);
    mover->searched = is_short ? swept : nowhere;
    keep_what_matters(mover);
}

bool sc_mover_smoothed(const sc_mover *mover, const sc_touch *touch, sc_vec exact, sc_vec *normal) {
    if (!touch->mask) return false;
    bool found = sc_touch_smoothed(sc_seams_at(mover->body, mover->shape, mover->felt_at), touch,
                                   exact, normal);
    if (sc_touch_is_near_edge(touch) && mover->searched.min.x <= mover->searched.max.x) {
        sc_world_search(mover->world, mover->searched, sc_v(0, 0));
        keep_what_matters(mover);
    }
    return found;
}

static sc_obstacle obstacle_at(const sc_mover *mover, const sc_body *other, sc_vec at,
                               bool descends) {
    return (sc_obstacle){mover->shape, other, sc_sub(other->position, at),
                         descends && !mover->body->settings.drops_through, mover->walks};
}

static void probe_found(const sc_mover *mover, sc_vec from, sc_vec path, sc_stop *stop) {
    sc_box near = sc_box_grow(sc_box_shift(mover->shape->bounds, from), 4 * SC_EPSILON);
    for (uint32_t i = 0; i < mover->world->found.count; i++) {
        const sc_record *record = &mover->world->records[mover->world->found.slots[i]];
        if (!sc_is_blocked_by(mover->body, record->body) ||
            !sc_box_on_path(sc_box_difference(near, record->box, sc_v(0, 0)),
                            sc_scale(path, sc_min(stop->block.hit.t, 1))))
            continue;
        sc_obstacle obstacle =
            obstacle_at(mover, record->body, from, mover->descends || path.y > 0);
        stop->block.came_near |= sc_has_one_way_part(record->body);
        if (sc_obstacle_sweep(&obstacle, path, &stop->block)) stop->slot = record->body->slot;
    }
}

bool sc_mover_probe(sc_mover *mover, sc_vec from, sc_vec path, sc_stop *stop) {
    *stop = (sc_stop){{.hit.t = HUGE_VAL, .came_near = sc_is_still(path)}, SC_NO_SLOT};
    if (sc_is_still(path)) return false;
    /* A long path is searched a growing part at a time, so that an early stop spares the rest. */
    double length = fabs(path.x) + fabs(path.y),
           near = 4 * (mover->shape->size.x + mover->shape->size.y);
    double part = length <= near || mover->shape->has_segments ? 1 : sc_max(near / length, 1e-4);
    for (;;) {
        sc_mover_search(mover, from, sc_scale(path, part));
        probe_found(mover, from, path, stop);
        if (part == 1 || stop->block.hit.t <= part) break;
        part = sc_min(sc_min(4 * part, stop->block.hit.t), 1);
    }
    if (mover->shape->has_segments && mover->world->found.count > 1)
        sc_seams_sweep(sc_seams_at(mover->body, mover->shape, from), path, &stop->block,
                       &stop->slot);
    return stop->slot != SC_NO_SLOT;
}

sc_vec sc_mover_end_of(const sc_mover *mover, sc_vec from, sc_vec path, const sc_stop *stop) {
    if (stop->slot == SC_NO_SLOT) return sc_add(from, path);
    const sc_block *block = &stop->block;
    sc_vec end = sc_along(from, path, block->hit.t),
           other = mover->world->records[stop->slot].body->position;
    if (!block->is_flush || block->hit.t == 0) return end;
    if (block->hit.normal.x == 0) return sc_v(end.x, other.y + block->flush);
    return sc_v(other.x + block->flush, end.y);
}

int sc_compare_pair_hits(const void *first, const void *second) {
    const sc_pair_hit *a = first, *b = second;
    if (a->hit.t != b->hit.t) return SC_ORDER(a->hit.t, b->hit.t);
    if (a->other != b->other) return SC_ORDER(a->other, b->other);
    return a->hit.row != b->hit.row ? SC_ORDER(a->hit.row, b->hit.row)
                                    : SC_ORDER(a->hit.col, b->hit.col);
}

void sc_mover_add_meeting(sc_mover *mover, const sc_pair_hit *meeting) {
    sc_world *world = mover->world;
    if (sc_pair_is_wanted(mover->body, world->records[meeting->other].body) &&
        !SC_APPEND(&world->allocator, world->move_meetings, *meeting))
        mover->status = SC_NO_MEMORY;
}

void sc_mover_travel(sc_mover *mover, sc_vec path, const sc_stop *stop) {
    sc_world *world = mover->world;
    sc_vec end = sc_mover_end_of(mover, mover->at, path, stop);
    if (sc_same(end, mover->at)) return;
    path = sc_scale(path, sc_min(stop->block.hit.t, 1));
    sc_mover_search(mover, mover->at, path);
    size_t first = world->move_meetings.count;
    for (uint32_t i = 0; i < world->found.count; i++) {
        const sc_body *other = found_body(mover, i);
        if (sc_is_blocked_by(mover->body, other) && !sc_has_one_way_part(other)) continue;
        sc_pair_hit meeting = {.mover = mover->body->slot, .other = other->slot};
        if (!sc_runs_into(mover->shape, sc_body_shape(other), sc_sub(other->position, mover->at),
                          path, &meeting.hit))
            continue;
        meeting.hit.point = sc_add(meeting.hit.point, mover->at);
        sc_mover_add_meeting(mover, &meeting);
    }
    if (world->move_meetings.count > first)
        sc_sort(world->move_meetings.items + first, world->move_meetings.count - first,
                sizeof(sc_pair_hit), sc_compare_pair_hits);
    mover->at = end;
    if (stop->block.came_near) return;
    /* Nothing was near the path, so nothing touches its end. */
    world->touches.count = 0;
    sc_cones_clear(&mover->cones, false);
    mover->has_felt = true;
    mover->felt_at = end;
}

void sc_mover_feel(sc_mover *mover, sc_vec at) {
    sc_world *world = mover->world;
    if (mover->has_felt && sc_same(mover->felt_at, at)) return;
    mover->has_felt = true;
    mover->felt_at = at;
    world->touches.count = 0;
    sc_mover_search(mover, at, sc_v(0, 0));
    sc_box near = sc_box_grow(sc_box_shift(mover->shape->bounds, at), 4 * SC_EPSILON);
    for (uint32_t i = 0; i < world->found.count; i++) {
        const sc_record *record = &world->records[world->found.slots[i]];
        if (!sc_boxes_meet(near, record->box) || !sc_is_blocked_by(mover->body, record->body))
            continue;
        sc_obstacle obstacle = obstacle_at(mover, record->body, at, true);
        if (!sc_obstacle_touches(world, &obstacle)) mover->status = SC_NO_MEMORY;
    }
    sc_cones_of_touches(world, mover->shape->has_segments, &mover->cones);
}

bool sc_mover_is_stopped_by(const sc_mover *mover, const sc_touch *touch, sc_vec heading,
                            sc_vec *normal) {
    return sc_cone_blocks(&touch->cone, heading) &&
           sc_cones_exposed(&mover->cones, &touch->cone, normal);
}

static bool has_rough_touch(const sc_world *world) {
    for (size_t i = 0; i < world->touches.count; i++)
        if (world->touches.items[i].is_rough) return true;
    return false;
}

/* A corner that lies flush in a surface can seem to block the slide along it. A sweep knows. */
static void drop_flush_corners(sc_mover *mover, sc_vec heading) {
    sc_world *world = mover->world;
    for (int i = 0; i < 2 * mover->cones.count; i++) {
        sc_vec normal = mover->cones.cones[i / 2].normals[i % 2], tangent = sc_outward(normal);
        sc_vec way = sc_scale(tangent, sc_dot(tangent, heading) < 0 ? -FEELER : FEELER);
        sc_stop stop;
        if (!sc_heads_into(normal, heading) || !sc_cones_block(&mover->cones, way) ||
            sc_mover_probe(mover, mover->at, way, &stop))
            continue;
        size_t kept = 0;
        for (size_t j = 0; j < world->touches.count; j++)
            if (!sc_cone_blocks(&world->touches.items[j].cone, way))
                world->touches.items[kept++] = world->touches.items[j];
        world->touches.count = kept;
        sc_cones_of_touches(world, mover->cones.thin, &mover->cones);
        return;
    }
}

void sc_mover_feel_stop(sc_mover *mover, sc_vec heading, const sc_stop *stop) {
    sc_world *world = mover->world;
    sc_mover_feel(mover, mover->at);
    if (mover->cones.count > 1 && has_rough_touch(world)) drop_flush_corners(mover, heading);
    sc_vec normal;
    for (size_t i = 0; i < world->touches.count; i++)
        if (sc_mover_is_stopped_by(mover, &world->touches.items[i], heading, &normal) &&
            sc_cones_block(&mover->cones, heading))
            return;
    /* Some stops leave no trace at the place itself: a seam, or a wall met from inside a solid. */
    sc_touch touch = sc_touch_of_hit(&stop->block.hit, stop->slot);
    if (!SC_APPEND(&world->allocator, world->touches, touch)) mover->status = SC_NO_MEMORY;
    if (mover->cones.count == SC_MAX_CONES) mover->cones.count--;
    sc_cones_add(&mover->cones, touch.cone);
}

void sc_mover_add_hit(sc_mover *mover, uint32_t slot, sc_hit hit, size_t since) {
    sc_world *world = mover->world;
    /* A single piece feels body by body and tile by tile, so a repeat is a recent one. */
    if (sc_is_convex(mover->shape) && world->move_hits.count > since + 32)
        since = world->move_hits.count - 32;
    if (slot >= mover->first_unhit) {
        mover->first_unhit = slot + 1;
        since = world->move_hits.count;
    }
    for (size_t i = world->move_hits.count; i > since; i--) {
        const sc_pair_hit *listed = &world->move_hits.items[i - 1];
        if (listed->other == slot && listed->hit.col == hit.col && listed->hit.row == hit.row)
            return;
    }
    hit.point = sc_add(hit.point, mover->at);
    sc_pair_hit listed = {mover->body->slot, slot, hit};
    if (!SC_APPEND(&world->allocator, world->move_hits, listed)) mover->status = SC_NO_MEMORY;
    sc_mover_add_meeting(mover, &listed);
}

bool sc_mover_is_floor(const sc_mover *mover, sc_vec normal) {
    return normal.y < -SC_EPSILON && -normal.y >= mover->body->floor_cosine - SC_ROUNDING;
}

/* At the top of the steepest floor, a round body touches the corner ahead at a slightly steeper
   angle. That corner lies flush in the floor, and is no wall. */
static bool is_end_of_floor(const sc_mover *mover, sc_vec normal) {
    const sc_touch *touches = mover->world->touches.items;
    for (size_t i = 0; i < mover->world->touches.count; i++) {
        sc_vec face = touches[i].cone.normals[0];
        if (sc_dot(face, normal) < 0.99 || !sc_mover_is_floor(mover, face)) continue;
        for (size_t j = 0; j < mover->world->touches.count; j++)
            if (sc_same(touches[j].cone.normals[0], normal))
                return sc_dot(sc_sub(touches[j].point, touches[i].point), face) <= SC_EPSILON;
    }
    return false;
}

static void set_support(const sc_mover *mover) {
    sc_body *body = mover->body;
    body->on_floor = body->on_wall = body->on_ceiling = false;
    for (int i = 0; i < mover->cones.count; i++) {
        const sc_cone *cone = &mover->cones.cones[i];
        sc_vec normal;
        if (!sc_cones_exposed(&mover->cones, cone, &normal)) continue;
        if (sc_mover_is_floor(mover, normal))
            body->on_floor |= sc_cone_blocks(cone, sc_v(0, 1));
        else if (sc_mover_is_floor(mover, sc_neg(normal)))
            body->on_ceiling |= sc_cone_blocks(cone, sc_v(0, -1));
        else if (!is_end_of_floor(mover, normal))
            body->on_wall |= sc_cone_blocks(cone, sc_v(-normal.x, 0));
    }
}

static bool reserve_hits(sc_world *world, sc_body *body) {
    size_t wanted = world->move_hits.count, capacity = body->hit_capacity;
    if (wanted <= capacity) return true;
    if (!sc_array_resize(&world->allocator, &body->hits, &capacity, wanted, sizeof *body->hits))
        return false;
    body->hit_capacity = (uint32_t)capacity;
    return true;
}

sc_status sc_mover_finish(sc_mover *mover) {
    sc_world *world = mover->world;
    sc_body *body = mover->body;
    sc_mover_feel(mover, mover->at);
    if (mover->status != SC_OK) return mover->status;
    if (!sc_in_range(mover->at)) return SC_OUT_OF_RANGE;
    if (world->move_meetings.count > 0) {
        sc_world_trim_hit_log(world);
        if (!sc_hit_log_reserve(&world->hit_log, &world->allocator, world->move_meetings.count))
            return SC_NO_MEMORY;
    }
    if (!reserve_hits(world, body)) return SC_NO_MEMORY;

    for (size_t i = 0; i < world->move_meetings.count; i++)
        sc_hit_log_add(&world->hit_log, &world->move_meetings.items[i]);
    sc_body_forget_hits(body);
    for (size_t i = 0; i < world->move_hits.count; i++) {
        const sc_pair_hit *listed = &world->move_hits.items[i];
        sc_body *other = world->records[listed->other].body;
        sc_world_pin(world, listed->other);
        body->hits[body->hit_count++] = (sc_body_hit){other, listed->hit.normal, listed->hit.point,
                                                      listed->hit.col, listed->hit.row};
    }
    set_support(mover);
    sc_body_set_position(body, mover->at);
    return SC_OK;
}
