/* What the mover touches at one place, worked out once for everything that reads it.

   Gather: each pair of pieces within SC_EPSILON becomes a touch, with the cone of directions that
   it blocks. The ways out of a sunk mover are touches too.
   Reconcile: pieces do not know their neighbours. Normals that differ by rounding are made equal,
   corners that lie flush in another touch's face are dropped, seams are closed to segments, and
   each corner that is left shows the face that no neighbour covers.
   Classify: by its slope and the body's up, a touch is a floor, a wall, a ceiling, or none of them,
   as the steps of a pixel hill are. */
#include "mover.h"

/* The steps of a steeper slope than this many grains are walls, whatever max_slope says. */
enum { HIGHEST_RISER = 16 };

int sc_mover_riser(const sc_mover *mover) {
    return 1 + (int)sc_ceil(sc_min(sc_mover_steepest(mover), HIGHEST_RISER) - SC_ROUNDING);
}

typedef struct touch_scan {
    sc_scan scan;
    bool is_sunk;
} touch_scan;

/* The cone prefers the face that is nearer to level for this body. */
static sc_cone upright_cone(sc_cone cone, sc_vec up) {
    sc_vec first = sc_to_upright(up, cone.normals[0]), second = sc_to_upright(up, cone.normals[1]);
    double steeper = fabs(second.y) - fabs(first.y);
    bool swap = steeper > 0 || (steeper == 0 && sc_wins_tie(second, first));
    return swap ? (sc_cone){{cone.normals[1], cone.normals[0]}} : cone;
}

/* Whether the mover is going `way` past a one-way obstacle whose side has not stopped it. */
static bool jumps_past(const sc_mover *mover, const sc_obstacle *obstacle, sc_vec way) {
    return !sc_obstacle_is_among(obstacle, mover->landed_sides) &&
           sc_heads_into(sc_neg(way), mover->heading);
}

static bool add_touch(sc_scan *scan, const sc_piece_pair *pair, const sc_obstacle *obstacle) {
    sc_mover *mover = scan->mover;
    bool is_sunk = ((touch_scan *)scan)->is_sunk;
    double depth = sc_convex_depth(pair);
    if (depth < -SC_EPSILON) return true;
    if (depth > SC_SKIN && !obstacle->one_way) return is_sunk;
    if (!SC_RESERVE(&mover->world->allocator, mover->touches, mover->touches.count + 1)) {
        mover->status = SC_NO_MEMORY;
        return true;
    }
    sc_touch *touch = &mover->touches.items[mover->touches.count];
    touch->obstacle = *obstacle;
    touch->own_piece = *pair->a;
    touch->piece = *pair->b;
    touch->own_offset = scan->own_offset;
    touch->depth = depth;
    touch->cone = sc_convex_cone(pair);
    if (mover->up.y != -1 && sc_pair_is_sharp(pair))
        touch->cone = upright_cone(touch->cone, mover->up);
    touch->normal = touch->cone.normals[0];
    touch->point = sc_add(sc_convex_point(pair, touch->normal), scan->own_offset);
    if (obstacle->one_way) {
        bool jumps = jumps_past(mover, obstacle, sc_side_normal(obstacle->one_way));
        if (!sc_one_way_holds(mover, mover->touched_at, touch, jumps)) return true;
    } else if (is_sunk && sc_is_sunk_touch(mover, touch, sc_v(0, 0))) {
        return true;
    }
    sc_mover_need_answer(mover, obstacle);
    mover->touches.count++;
    return true;
}

static void gather_touches(sc_mover *mover, sc_vec at) {
    touch_scan self;
    sc_scan_begin(&self.scan, mover, sc_v(0, 0), true);
    self.scan.visit = add_touch;
    self.is_sunk = false;
    mover->touches.count = 0;
    bool is_free = sc_scan_run(&self.scan, at);
    if (is_free && !(mover->touches.count > 1 && sc_may_be_in_seam(mover))) return;
    sc_find_ways_out(mover, at);
    if (is_free && mover->ways_out.count == 0) return;
    mover->touches.count = 0;
    for (size_t i = 0; i < mover->ways_out.count; i++)
        (void)SC_MOVER_APPEND(mover, touches, mover->ways_out.items[i]);
    self.is_sunk = true;
    sc_scan_run(&self.scan, at);
}

/* Far from the origin, rounding tilts the pieces of one straight slope against each other. */
static bool are_alike(sc_vec a, sc_vec b) {
    return fabs(a.x - b.x) + fabs(a.y - b.y) < 10 * SC_ROUNDING;
}

static inline sc_vec weld(const sc_cones *cones, sc_vec normal) {
    for (int i = 0; i < 2 * cones->count; i++) {
        sc_vec known = cones->cones[i / 2].normals[i % 2];
        if (are_alike(known, normal)) return known;
    }
    return normal;
}

static inline void collect_cones(sc_mover *mover) {
    sc_cones *cones = &mover->cones;
    sc_cones_clear(cones, mover->shape->has_segments);
    SC_EACH_TOUCH(touch, mover) {
        sc_vec *normals = touch->cone.normals;
        if (are_alike(normals[0], normals[1])) normals[0] = normals[1];
        bool is_corner = sc_cone_is_corner(&touch->cone);
        normals[0] = weld(cones, normals[0]);
        normals[1] = is_corner ? weld(cones, normals[1]) : normals[0];
        sc_cones_add(cones, touch->cone);
    }
}

/* Within the tolerance, a round mover also touches corners that are a little to one side, and any
   mover those of the tiles under a slope. Their cones would block a slide along the face. */
static bool lies_flush_in(const sc_touch *touch, sc_vec face) {
    if (touch->depth > SC_SKIN || touch->piece.count == 0) return false;
    if (!sc_cone_is_corner(&touch->cone) && sc_same(touch->cone.normals[0], face)) return false;
    sc_piece_pair pair = sc_touch_pair(touch);
    return sc_dot(sc_pair_farthest(&pair, face), face) <= SC_SKIN &&
           sc_dot(face, sc_add(touch->cone.normals[0], touch->cone.normals[1])) > 0;
}

/* A face blocks all that such a corner does, and replaces it. One of a corner's faces only lends it
   the way to slide. Gives the new place of the touch that has the face. */
static size_t merge_flush_corners(sc_mover *mover, size_t place, sc_vec face) {
    sc_touch *touches = mover->touches.items;
    bool is_corner = sc_cone_is_corner(&touches[place].cone);
    size_t kept = 0, new_place = 0;
    for (size_t i = 0; i < mover->touches.count; i++) {
        if (i == place) new_place = kept;
        if (!(is_corner && sc_cone_is_corner(&touches[i].cone)) &&
            lies_flush_in(&touches[i], face)) {
            if (!is_corner) continue;
            if (!touches[i].obstacle.one_way)
                touches[i].cone = upright_cone((sc_cone){{face, touches[i].normal}}, mover->up);
        }
        if (kept < i) touches[kept] = touches[i];
        kept++;
    }
    mover->touches.count = kept;
    return new_place;
}

/* Faces go first, so that no corner is taken for the truth where there is a face. */
static SC_NEVER_INLINE void drop_flush_corners(sc_mover *mover) {
    sc_cones tried;
    sc_cones_clear(&tried, false);
    for (int normals = 1; normals <= 2; normals++) {
        for (size_t i = 0; i < mover->touches.count; i++) {
            sc_cone cone = mover->touches.items[i].cone;
            int count = tried.count;
            if (1 + sc_cone_is_corner(&cone) != normals || sc_cones_add(&tried, cone) < count)
                continue;
            for (int n = 0; n < normals; n++) i = merge_flush_corners(mover, i, cone.normals[n]);
        }
    }
}

/* Whether another touch closes the seam that the end of a segment would slip into, along one face
   of its corner. */
static bool is_seam_closed(const sc_mover *mover, const sc_touch *touch, sc_vec face,
                           sc_vec front) {
    bool is_own = sc_piece_is_segment(&touch->own_piece);
    sc_vec inside =
        sc_along(touch->point, sc_away_from_corner(face, front), is_own ? SC_CRAWL : -SC_CRAWL);
    sc_piece dot = {.bounds = sc_box_at(inside), .points = &inside, .count = 1};
    SC_EACH_TOUCH(other, mover) {
        const sc_vec *normals = other->cone.normals;
        if (other->obstacle.one_way || other->piece.count == 0 ||
            sc_min(sc_dot(normals[0], face), sc_dot(normals[1], face)) >= -SC_COSINE_ALIGNED)
            continue;
        sc_piece_pair pair = {&dot, is_own ? &other->piece : &other->own_piece,
                              is_own ? other->obstacle.offset : other->own_offset};
        if (sc_convex_depth(&pair) >= -SC_EPSILON) return true;
    }
    return false;
}

/* The end of a segment at a seam meets corners, where the outline has a face. */
static SC_NEVER_INLINE void close_seams(sc_mover *mover) {
    SC_EACH_TOUCH(touch, mover) {
        sc_vec *normals = touch->cone.normals;
        if (!sc_cone_is_corner(&touch->cone) || touch->obstacle.one_way || touch->depth > SC_SKIN ||
            sc_piece_is_segment(&touch->own_piece) == sc_piece_is_segment(&touch->piece))
            continue;
        for (int n = 0; n < 2; n++) {
            if (sc_cones_block(&mover->cones, sc_away_from_corner(normals[!n], normals[n])) ||
                !is_seam_closed(mover, touch, normals[n], normals[!n]))
                continue;
            normals[n] = normals[!n];
            collect_cones(mover);
            break;
        }
    }
}

static bool is_rough(const sc_mover *mover) {
    SC_EACH_TOUCH(touch, mover) {
        if (touch->own_piece.points || touch->piece.points || fabs(touch->depth) > SC_ROUNDING)
            return true;
    }
    return false;
}

double sc_drop_to_ground(sc_mover *mover, const sc_touch *touch, double most, int sides) {
    sc_vec up = mover->up, beside = sc_beside_edge(mover, touch);
    sc_ray_entry ground;
    if (!sc_mover_raycast(mover, mover->touched_at, sc_add(touch->point, beside),
                          sc_scale(up, -2 * most), sides, &ground) ||
        !sc_is_within_slope(mover->body, ground.normal, up, 0))
        return HUGE_VAL;
    /* The ground may slope between the ray and the step. */
    return ground.t * 2 * most - sc_dot(beside, ground.normal) / sc_dot(up, ground.normal);
}

/* A round foot meets the edge of a step at a steep angle, though the step's top is a floor. The
   step is measured from the feet, or from a tread that they overhang. */
static SC_NEVER_INLINE bool is_edge_of_step(sc_mover *mover, const sc_touch *touch) {
    sc_vec up = mover->up, normal = sc_to_upright(up, touch->normal);
    double step_height = mover->body->tuning->step_height;
    if (normal.y >= 0 || touch->slope.step > 0) return false;
    sc_vec outward = sc_beside_edge(mover, touch);
    sc_vec above = sc_along(touch->point, up, 10 * SC_CRAWL);
    sc_ray_entry top;
    if (!sc_mover_raycast(mover, mover->touched_at, sc_sub(above, outward),
                          sc_scale(up, -20 * SC_CRAWL), 1 << touch->obstacle.one_way, &top) ||
        !sc_is_within_slope(mover->body, top.normal, up, 0))
        return false;
    double height = sc_mover_height_of(mover, touch->point, up);
    return height <= step_height + SC_EPSILON ||
           sc_drop_to_ground(mover, touch, step_height, UINT8_MAX) <= step_height + SC_EPSILON;
}

static SC_ALWAYS_INLINE sc_support support_of(const sc_mover *mover, const sc_touch *touch) {
    const sc_body *body = mover->body;
    sc_vec up = mover->up, down = sc_neg(up), slope = touch->slope.normal;
    /* The treads of a pixel cliff are floors, except to a body that would slide down it. */
    sc_vec face = body->settings.slides_on_walls ? slope : touch->normal;
    if (touch->is_walkable || sc_is_within_slope(body, face, up, 0)) {
        bool passes = jumps_past(mover, &touch->obstacle, up);
        return !passes && sc_cone_blocks(&touch->cone, down) ? SC_FLOOR : SC_SUPPORT_KINDS;
    }
    if (sc_is_gentle_slope(body, &touch->slope, down) || sc_is_within_slope(body, face, down, 0))
        return sc_cone_blocks(&touch->cone, up) ? SC_CEILING : SC_SUPPORT_KINDS;
    sc_vec sideways = sc_from_upright(up, sc_v(-sc_to_upright(up, touch->normal).x, 0));
    return sc_cone_blocks(&touch->cone, sideways) || !sc_same(face, touch->normal)
               ? SC_WALL
               : SC_SUPPORT_KINDS;
}

/* The rows of pixels along one upright run all have its slope. */
static bool continues_run(const sc_touch *touch, const sc_touch *before) {
    sc_vec step = sc_sub(touch->point, before->point);
    return before->is_exposed && before->slope.grain > 0 && touch->normal.y == 0 &&
           before->obstacle.shape == touch->obstacle.shape && step.x == 0 && fabs(step.y) <= 1 &&
           sc_same(before->cone.normals[0], touch->normal) && !sc_cone_is_corner(&before->cone) &&
           !sc_cone_is_corner(&touch->cone);
}

/* Cones know directions only, so a slanted touch somewhere else can seem to cover a corner. Then
   the outline decides. */
static SC_NEVER_INLINE bool find_exposed_face(sc_mover *mover, sc_touch *touch) {
    if (sc_cones_exposed(&mover->cones, &touch->cone, &touch->normal)) return true;
    for (int i = 0; i < 2 && (touch->own_piece.points || touch->piece.points); i++) {
        sc_vec normal = touch->normal = touch->cone.normals[i], point;
        sc_face face = sc_face_of(&touch->piece, touch->obstacle.offset, normal);
        if (!sc_mover_covers(mover, touch->point, normal) &&
            sc_face_is_exposed(mover, mover->touched_at, &touch->obstacle, &face,
                               sc_footprint(&touch->own_piece, touch->own_offset, normal), &point))
            return true;
    }
    return false;
}

/* Finds the face that a touch shows, and its slope. False when it has none. */
static inline bool read_outline(sc_mover *mover, sc_touch *touch, const sc_touch *before) {
    touch->normal = touch->cone.normals[0];
    /* A one-way touch has the face that holds, and no other. */
    if (touch->obstacle.one_way) return true;
    if (sc_cone_is_corner(&touch->cone) && !find_exposed_face(mover, touch)) return false;
    if (touch->piece.count == 0 || mover->grain == 0)
        touch->slope = (sc_slope){.normal = touch->normal};
    else if (before && continues_run(touch, before))
        touch->slope = before->slope;
    else
        touch->slope = sc_touch_slope(mover, mover->touched_at, touch);
    return true;
}

static SC_ALWAYS_INLINE void classify(sc_mover *mover, sc_touch *touch) {
    touch->is_walkable = touch->is_exposed &&
                         (sc_is_gentle_slope(mover->body, &touch->slope, mover->up) ||
                          (mover->body->tuning->step_height != 0 && is_edge_of_step(mover, touch)));
    touch->support = (uint8_t)(touch->is_exposed ? support_of(mover, touch) : SC_SUPPORT_KINDS);
}

void sc_mover_gather_anew(sc_mover *mover, sc_vec at) {
    mover->knows_touches = true;
    mover->has_added_stop = false;
    mover->touched_at = at;
    sc_mover_search(mover, at, sc_v(0, 0));
    gather_touches(mover, at);
    collect_cones(mover);
    if (mover->cones.count > 1 && is_rough(mover)) {
        drop_flush_corners(mover);
        collect_cones(mover);
        if (mover->has_segments && mover->cones.count > 1) close_seams(mover);
    }
    const sc_touch *before = NULL;
    SC_EACH_TOUCH(touch, mover) {
        touch->is_exposed = read_outline(mover, touch, before);
        classify(mover, touch);
        before = touch;
    }
}

const sc_touch *sc_mover_first_blocker(const sc_mover *mover, sc_vec heading) {
    SC_EACH_TOUCH(touch, mover) {
        if (sc_touch_blocks(touch, heading)) return touch;
    }
    return NULL;
}

/* Some stops leave no trace at the place itself: a seam, or a wall met from inside a solid. That
   one shows its true face and slope to the mover once it is lifted out. */
static SC_NEVER_INLINE void add_stop(sc_mover *mover, sc_vec heading, const sc_stop *stop) {
    sc_touch touch = {.obstacle = stop->obstacle,
                      .cone = sc_cone_of_face(stop->hit.normal),
                      .point = stop->hit.point};
    sc_slope slope = {0};
    /* Gathering anew would lose an earlier stop here, with which this one makes a wedge. */
    if (mover->was_sunk && !mover->has_added_stop) {
        sc_find_ways_out(mover, mover->at);
        sc_mover_gather(mover, sc_add(mover->at, sc_lift_out(mover, sc_v(0, 0))));
        const sc_touch *lifted = sc_mover_first_blocker(mover, heading);
        if (lifted) {
            touch.cone = sc_cone_of_face(lifted->normal);
            slope = lifted->slope;
        }
        sc_mover_gather(mover, mover->at);
    }
    if (mover->cones.count == SC_MAX_CONES) mover->cones.count--;
    sc_cones_add(&mover->cones, touch.cone);
    touch.is_exposed = true;
    touch.normal = touch.cone.normals[0];
    touch.slope = slope.grain ? slope : (sc_slope){.normal = touch.normal};
    classify(mover, &touch);
    mover->has_added_stop = true;
    (void)SC_MOVER_APPEND(mover, touches, touch);
}

void sc_mover_gather_stop(sc_mover *mover, sc_vec heading, const sc_stop *stop) {
    sc_mover_gather(mover, mover->at);
    /* The stop is only one of the things that block it at this moment. */
    if (mover->may_pass) {
        SC_EACH_TOUCH(touch, mover) {
            if (sc_touch_blocks(touch, heading)) sc_mover_note_landing(mover, &touch->obstacle);
        }
        sc_mover_gather(mover, mover->at);
    }
    if (!sc_mover_first_blocker(mover, heading) || !sc_cones_block(&mover->cones, heading))
        add_stop(mover, heading, stop);
}
