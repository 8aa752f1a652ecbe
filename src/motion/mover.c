/* The life of a world's mover. */
#include "../geometry/trig.h"
#include "convoy.h"
#include "foresee.h"

void sc_mover_release_arrays(sc_mover *mover) {
    const sc_allocator *allocator = &mover->world->allocator;
    SC_RELEASE(allocator, mover->candidates);
    SC_RELEASE(allocator, mover->ways_out);
    SC_RELEASE(allocator, mover->touches);
    SC_RELEASE(allocator, mover->plan.hits);
    SC_RELEASE(allocator, mover->plan.events);
    SC_RELEASE(allocator, mover->crossed);
    SC_RELEASE(allocator, mover->impacts);
    SC_RELEASE(allocator, mover->neighbours);
    sc_jam_release(&mover->jam, allocator);
}

static void release_mover(sc_world *world) {
    sc_convoy_release(world->mover);
    sc_mover_release_arrays(world->mover);
    world->allocator.resize(world->allocator.context, world->mover, sizeof(sc_mover), 0);
    world->mover = NULL;
}

sc_mover *sc_world_mover(sc_world *world) {
    if (world->mover) return world->mover;
    world->mover = world->allocator.resize(world->allocator.context, NULL, 0, sizeof(sc_mover));
    if (world->mover) *world->mover = (sc_mover){.world = world};
    world->release_mover = release_mover;
    return world->mover;
}

void sc_mover_forget_place(sc_mover *mover) {
    mover->knows_touches = mover->knows_ways_out = false;
}

void sc_mover_begin(sc_mover *mover, sc_body *body, const sc_move *move) {
    SC_ASSERT(body->world == mover->world);
    mover->body = body;
    mover->shape = sc_body_shape(body);
    mover->move = *move;
    mover->heading = move->path;
    mover->up = body->tuning->up;
    mover->at = body->position;
    mover->status = SC_OK;
    mover->ignored_sides = mover->landed_sides = 0;
    for (int side = SC_UP; body->settings.drops_through && side <= SC_RIGHT; side++)
        if (sc_dot(sc_side_normal(side), mover->up) > SC_EPSILON)
            mover->ignored_sides |= (uint8_t)(1 << side);
    mover->has_fixed_candidates = mover->feels_crossed = mover->is_in_convoy = false;
    mover->was_sunk = mover->has_detoured = false;
    mover->searched = sc_box_nowhere();
    mover->has_segments = mover->shape->has_segments;
    mover->may_pass = move->response >= SC_CROSS;
    mover->grain = 0;
    /* Whatever a segment touches, it has to look whether it is sunk. */
    mover->margin = mover->has_segments ? sc_mover_size(mover) : 0;
    mover->first_unhit = 0;
    mover->plan.question = NULL;
    mover->plan.convoy = NULL;
    mover->candidates.count = mover->plan.hits.count = mover->plan.events.count = 0;
    sc_mover_forget_place(mover);
}

double sc_mover_height_of(const sc_mover *mover, sc_vec point, sc_vec up) {
    const sc_shape *shape = mover->shape;
    sc_piece box = sc_piece_box(shape->bounds);
    bool by_pieces = sc_is_figure(shape) && up.x != 0 && up.y != 0;
    double depth = -HUGE_VAL;
    for (int i = 0; i < (by_pieces ? shape->figure.piece_count : 1); i++) {
        const sc_piece *piece = by_pieces ? &shape->figure.pieces[i] : &box;
        depth = sc_max(depth, sc_face_of(piece, sc_v(0, 0), sc_neg(up)).level);
    }
    return sc_dot(point, up) + depth;
}
