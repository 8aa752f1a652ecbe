/* One-way bodies and tiles block face by face. A face holds a mover when
     - it looks toward the blocking side: on a mask, the slope does, so its steps hold too;
     - it is on the outline of its shape or tile, and no seam inside it;
     - the mover is not through it already; and
     - it is within max_slope of that side, or the mover is heading against the side.
   Nothing else about the body matters, so a mover may be in one ledge and stand on another. */
#include "mover.h"

/* A corner that leans less toward the side may be a seam in an upright wall: see RAY_REACH. */
#define LEAST_LEAN (1.0 / 64)

typedef struct through_scan {
    sc_scan scan;
    const sc_touch *touch;
    sc_vec side;
} through_scan;

/* A mask has no pieces to speak of. Its face is the band of pixels just under the touch, and on a
   slope those of the steps beside it. This cuts a row to that band. False when nothing is left. */
static bool cut_to_band(const through_scan *self, sc_vec offset, sc_box *row) {
    const sc_touch *touch = self->touch;
    double reach = touch->slope.step ? 2 * touch->slope.grain : 0;
    sc_vec point = sc_sub(touch->point, offset), top = sc_along(point, self->side, reach),
           bottom = sc_along(point, self->side, -reach - 1);
    bool is_level = self->side.x == 0;
    double *from = is_level ? &row->min.y : &row->min.x, *to = is_level ? &row->max.y : &row->max.x;
    double one = is_level ? top.y : top.x, other = is_level ? bottom.y : bottom.x;
    *from = sc_max(*from, sc_min(one, other));
    *to = sc_min(*to, sc_max(one, other));
    return *to - *from > SC_EPSILON;
}

/* A staircase runs on in the masks that abut its own. One that crosses it is another face. */
static bool shares_face(const sc_touch *touch, const sc_obstacle *other) {
    const sc_obstacle *own = &touch->obstacle;
    if (other->body == own->body && other->col == own->col && other->row == own->row) return true;
    return touch->slope.step > 0 && own->shape && sc_obstacle_is_mask(other) &&
           sc_box_depth(sc_box_difference(own->shape->bounds, other->shape->bounds,
                                          sc_sub(other->offset, own->offset))) <= SC_EPSILON;
}

static bool until_through(sc_scan *scan, const sc_piece_pair *pair, const sc_obstacle *obstacle) {
    const through_scan *self = (through_scan *)scan;
    const sc_touch *touch = self->touch;
    if (obstacle->one_way != touch->obstacle.one_way || !shares_face(touch, obstacle)) return true;
    sc_piece piece = *pair->b;
    bool is_of_face = touch->slope.grain > 0 && sc_piece_is_box(&piece)
                          ? cut_to_band(self, obstacle->offset, &piece.bounds)
                          : sc_same_piece(&piece, &touch->piece);
    /* A segment may lie in a seam of the mover, and in none of its pieces. Just behind, it does. */
    double behind = sc_piece_is_segment(&piece) ? 4 * SC_EPSILON : 0;
    sc_piece_pair face = {pair->a, &piece, sc_along(pair->offset, touch->normal, -behind)};
    return !is_of_face || !(sc_convex_depth(&face) > SC_EPSILON);
}

static bool is_through(sc_mover *mover, sc_vec at, const sc_touch *touch, sc_vec side) {
    /* One piece that touches a face is not through it. */
    if (sc_is_convex(mover->shape) && touch->slope.step == 0) return false;
    through_scan self = {.scan = {.search.a = mover->shape, .mover = mover, .visit = until_through},
                         .touch = touch,
                         .side = side};
    return !sc_scan_run(&self.scan, at);
}

/* Reads the slope where the face is exposed: a row of pixels may run on under higher ones. */
static bool looks_to_side(sc_mover *mover, sc_vec at, sc_touch *touch, sc_range span, sc_vec side) {
    sc_face face = sc_face_of(&touch->piece, touch->obstacle.offset, touch->normal);
    sc_touch exposed = *touch;
    if (!sc_face_is_exposed(mover, at, &touch->obstacle, &face, span, &exposed.point)) return false;
    touch->slope = sc_touch_slope(mover, at, &exposed);
    return sc_dot(touch->slope.normal, side) > (sc_face_is_point(&face) ? LEAST_LEAN : SC_ROUNDING);
}

static bool face_holds(sc_mover *mover, sc_vec at, sc_touch *touch, bool passes_steep) {
    sc_vec side = sc_side_normal(touch->obstacle.one_way);
    sc_vec normal = touch->normal = touch->cone.normals[0];
    if (sc_dot(normal, side) < -SC_ROUNDING) return false;
    /* Of a row that ends against the next tile, only the top can be a step. */
    sc_range foot = sc_footprint(&touch->own_piece, touch->own_offset, normal);
    double top = sc_dot(sc_outward(normal), side) > 0 ? foot.to : foot.from;
    bool may_be_step = mover->grain > 0 && sc_dot(normal, side) <= SC_ROUNDING;
    if (!looks_to_side(mover, at, touch, foot, side) &&
        !(may_be_step && looks_to_side(mover, at, touch, (sc_range){top, top}, side)))
        return false;
    if (passes_steep && !sc_is_gentle_slope(mover->body, &touch->slope, side)) return false;
    return !is_through(mover, at, touch, side);
}

bool sc_one_way_holds(sc_mover *mover, sc_vec at, sc_touch *touch, bool passes_steep) {
    if (touch->depth > SC_EPSILON) return false;
    /* At a corner, such as the foot of a ramp, the face that looks more to the side goes first. */
    sc_vec side = sc_side_normal(touch->obstacle.one_way), *normals = touch->cone.normals;
    if (sc_dot(normals[1], side) > sc_dot(normals[0], side) + SC_ROUNDING)
        touch->cone = (sc_cone){{normals[1], normals[0]}};
    if (face_holds(mover, at, touch, passes_steep)) return true;
    touch->cone = (sc_cone){{normals[1], normals[0]}};
    return sc_cone_is_corner(&touch->cone) && face_holds(mover, at, touch, passes_steep);
}
