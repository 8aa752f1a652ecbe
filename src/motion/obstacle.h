/* How one body stands in the way of another: the rules for one-way surfaces and for starting
   inside a solid, shared by moves and by `advance`. Points are in the mover's frame. */
#ifndef SC_OBSTACLE_H
#define SC_OBSTACLE_H

#include "../geometry/cones.h"
#include "../world/world.h"

/* In pixels: how far around a touch the slope of a mask is taken. */
#define SC_SMOOTHING_RADIUS 4

typedef struct sc_obstacle {
    const sc_shape *mover;
    const sc_body *body;
    sc_vec offset; /* of the body, from the mover */
    bool lands;    /* whether one-way surfaces can stop the mover */
    bool walks;    /* whether the risers of a one-way pixel slope can too, so that it climbs them */
} sc_obstacle;

typedef struct sc_block {
    sc_hit hit; /* the point is on the mover, before it moves */
    /* At an upright or level face: the mover's exact position against it, from the body's. */
    bool is_flush;
    double flush;
    bool came_near; /* set even without a hit: whether the path touches anything */
} sc_block;

/* Keeps the hit in `block` if it is earlier than the one there, whose t starts above 1. */
bool sc_obstacle_sweep(const sc_obstacle *obstacle, sc_vec path, sc_block *block);

typedef struct sc_touch {
    sc_cone cone;
    sc_vec point;
    uint32_t slot;
    int col, row;
    const sc_shape *mask; /* when it is on one */
    sc_vec mask_offset;
    bool is_rough; /* curved, slanted or not quite flush: the cones may block too much */
} sc_touch;

static inline sc_touch sc_touch_of_hit(const sc_hit *hit, uint32_t slot) {
    return (sc_touch){.cone = sc_cone_of_face(hit->normal),
                      .point = hit->point,
                      .slot = slot,
                      .col = hit->col,
                      .row = hit->row};
}

/* Adds what the mover rests against to world->touches. False when memory runs out. */
bool sc_obstacle_touches(sc_world *world, const sc_obstacle *obstacle);
/* Makes a cone of each of world->touches, whose normals it makes equal where they nearly are. */
void sc_cones_of_touches(const sc_world *world, bool thin, sc_cones *cones);

/* A view of a body's shape without its one-way parts. False when nothing is left. */
bool sc_solid_part(const sc_body *body, sc_shape *view);

/* How large a scaled mask's pixels are, within reason: its staircase is that much coarser. */
static inline double sc_grain_of(const sc_body *body) {
    if (!body->placement || body->shape->kind != SC_MASK) return 1;
    sc_vec scale = body->placement->transform.scale;
    return sc_clamp(sc_max(fabs(scale.x), fabs(scale.y)), 1, 16);
}

static inline bool sc_has_one_way_part(const sc_body *body) {
    return body->settings.is_one_way || body->shape->has_one_way_tiles;
}

/* Whether a shape that is not stopped runs into or through another. An overlap that lasts the
   whole way does not count: it is found as an overlap. The point is where they meet. */
bool sc_runs_into(const sc_shape *mover, const sc_shape *shape, sc_vec offset, sc_vec path,
                  sc_hit *hit);

#endif
