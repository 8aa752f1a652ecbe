/* The state of one move, and the steps that `move`, `walk`, `unstick` and `advance` share.

   A move is a series of straight legs. For each leg the mover
     1. finds its candidates, the bodies near the path, each with its response  (candidates.c)
     2. sweeps its shape against their convex pieces, to find the first stop    (probe.c)
     3. travels there, noting what it passes through                            (plan.c)
     4. gathers what it touches there, and classifies each touch once           (touches.c)
     5. reads the touches to choose the next leg                                (move.c, walk.c)
   Steps 2 and 4 put every piece to the same two rules: one_way.c and sunk.c.

   Points are in the mover's frame, as offsets from its position, unless they are called `at`.
   A world has one mover, whose arrays it keeps so that a move allocates nothing. */
#ifndef SC_MOVER_H
#define SC_MOVER_H

#include "../geometry/cones.h"
#include "jam.h"
#include "move.h"
#include "slope.h"

/* In grains: how far past the mover a mask's outline must be known, to follow it across an edge. */
enum { SC_OUTLINE_MARGIN = 8 };

typedef struct sc_candidate {
    sc_body *body;
    const sc_shape *shape;
    sc_vec at;
    sc_box box;
    int col, row;     /* when it stands for one tile of its body */
    uint8_t one_way;  /* an sc_side */
    uint8_t response; /* an sc_response; SC_ASK for a tile map that is answered tile by tile */
    uint8_t hidden_response; /* while a probe leaves it out */
} sc_candidate;

/* What a convex piece belongs to: a candidate, or one tile of it. */
typedef struct sc_obstacle {
    sc_body *body;
    const sc_shape *shape; /* NULL for a full tile */
    sc_vec offset;         /* of the piece's coordinates */
    int col, row;
    uint8_t one_way, response;
} sc_obstacle;

static inline bool sc_obstacle_is_mask(const sc_obstacle *obstacle) {
    return obstacle->shape && obstacle->shape->kind == SC_MASK;
}

/* Whether it is solid, or blocks from one of `sides`, which has a bit for each sc_side. */
static inline bool sc_obstacle_is_among(const sc_obstacle *obstacle, int sides) {
    return ((sides | 1) >> obstacle->one_way) & 1;
}

/* One piece of the mover against one piece of an obstacle, or a way out of one that it is in. */
typedef struct sc_touch {
    sc_obstacle obstacle;
    sc_piece own_piece, piece;
    sc_vec own_offset; /* of the mover's piece */
    sc_cone cone;
    sc_vec point;
    double depth;

    /* The classification. Nothing below is set unless it is exposed. */
    bool is_exposed;  /* whether the cone has a face that no neighbour covers */
    sc_vec normal;    /* that face */
    sc_slope slope;   /* of the pixels around it; off a mask, the same normal and no grain */
    bool is_walkable; /* whether the slope is within max_slope, or it is the edge of a low step */
    uint8_t support;  /* an sc_support, or SC_SUPPORT_KINDS for none */
} sc_touch;

/* What ends a leg. */
typedef struct sc_stop {
    sc_obstacle obstacle; /* its body is NULL when nothing does */
    sc_hit hit;           /* the point is on the mover, before it moves; t is above 1 for none */
    /* At an upright or level face: the mover's exact coordinate against it. */
    bool is_flush;
    double flush;
    bool came_near; /* whether the path touches anything, even without a stop */
} sc_stop;

/* Its hit, with its cell. */
static inline sc_hit sc_stop_hit(const sc_stop *stop) {
    return (sc_hit){stop->hit.t, stop->hit.normal, stop->hit.point, stop->obstacle.col,
                    stop->obstacle.row};
}

typedef struct sc_mover {
    sc_world *world;
    sc_body *body;
    const sc_shape *shape;
    sc_move move;
    sc_vec up, at;
    sc_vec heading; /* the path as asked, or as it last bounced */
    sc_status status;
    uint8_t ignored_sides;     /* a bit for each sc_side whose one-way faces it drops through */
    uint8_t landed_sides;      /* and for each whose one-way faces have stopped it */
    bool has_fixed_candidates; /* whether the candidates are given, rather than searched for */
    bool feels_crossed;        /* whether what it crosses counts as touched too */
    bool was_sunk, has_detoured;

    SC_ARRAY(sc_candidate) candidates;
    sc_box searched; /* the candidates are all that matter to it in here */
    sc_vec search_from, search_path;
    double margin;     /* how far round that path they were looked for */
    bool has_segments; /* whether it or any of them has */
    bool may_pass;     /* whether it may pass through any of them */
    int grain;         /* of the coarsest of them */

    /* The shortest ways out of what it overlaps at `sunk_at`. */
    SC_ARRAY(sc_touch) ways_out;
    sc_vec sunk_at;
    bool knows_ways_out;

    bool knows_touches, has_added_stop;
    SC_ARRAY(sc_touch) touches;
    sc_cones cones; /* of the touches */
    sc_vec touched_at;

    sc_plan plan;
    uint32_t first_unhit; /* no slot from this one on is among the hits */
    SC_ARRAY(sc_pair_hit) crossed;
    struct sc_convoy *convoy; /* made by the first call that moves other bodies too */
    bool is_in_convoy;        /* whether this one does: then they are where the convoy has them */

    /* Of an advance. */
    SC_ARRAY(struct sc_impact) impacts;
    SC_ARRAY(sc_body *) neighbours;
    sc_jam jam;
} sc_mover;

/* Adds to one of the mover's arrays, or notes the failure. */
#define SC_MOVER_APPEND(mover, array, item)                                                        \
    (SC_APPEND(&(mover)->world->allocator, (mover)->array, item) ||                                \
     ((mover)->status = SC_NO_MEMORY, false))

static inline bool sc_mover_can_go_on(const sc_mover *mover) {
    return mover->status == SC_OK && !mover->plan.question;
}

/* Whether a face is a floor to a body; with its normal reversed, whether it is a ceiling. `slack`
   comes off the cosine of max_slope. */
static inline bool sc_is_within_slope(const sc_body *body, sc_vec normal, sc_vec up, double slack) {
    double cosine = sc_dot(normal, up);
    return cosine > SC_EPSILON && cosine >= body->tuning->floor_cosine - slack - SC_ROUNDING;
}

/* The same for the slope of a touch's pixels. */
static inline bool sc_is_gentle_slope(const sc_body *body, const sc_slope *slope, sc_vec up) {
    return sc_is_within_slope(body, slope->normal, up,
                              sc_slope_slack(slope, body->tuning->floor_cosine));
}

/* In a body's upright frame, x is to its right and y points down. */
static inline sc_vec sc_to_upright(sc_vec up, sc_vec v) {
    return sc_v(sc_cross(up, v), -sc_dot(up, v));
}
static inline sc_vec sc_from_upright(sc_vec up, sc_vec v) {
    return sc_v(-up.y * v.x - up.x * v.y, up.x * v.x - up.y * v.y);
}

static inline bool sc_has_one_way_part(const sc_body *body) {
    return body->settings.one_way || body->shape->has_one_way_tiles;
}

static inline bool sc_mover_minds(const sc_mover *mover, int response) {
    return response != SC_IGNORE && (response != SC_CROSS || mover->feels_crossed);
}

static inline double sc_mover_size(const sc_mover *mover) {
    return mover->shape->size.x + mover->shape->size.y;
}

/* The tangent of its max_slope. */
static inline double sc_mover_steepest(const sc_mover *mover) {
    double cosine = sc_max(mover->body->tuning->floor_cosine, SC_EPSILON);
    return sqrt(1 - cosine * cosine) / cosine;
}

static inline sc_vec sc_mover_middle(const sc_mover *mover) {
    return sc_between(mover->shape->bounds.min, mover->shape->bounds.max, 0.5);
}

static inline bool sc_mover_reaches(const sc_mover *mover, sc_vec point) {
    return sc_boxes_meet(sc_box_grow(mover->shape->bounds, SC_EPSILON), sc_box_at(point));
}

static inline bool sc_touch_blocks(const sc_touch *touch, sc_vec heading) {
    return touch->is_exposed && sc_cone_blocks(&touch->cone, heading);
}

/* A higher step is a wall to a slide, though a walker may climb it. */
static inline bool sc_is_staircase(const sc_touch *touch) {
    return touch->is_exposed && touch->slope.step > 0 && touch->slope.step <= touch->slope.grain;
}

/* The pieces of a touch or of a way out, as the geometry takes them. */
static inline sc_piece_pair sc_touch_pair(const sc_touch *touch) {
    return (sc_piece_pair){&touch->own_piece, &touch->piece,
                           sc_sub(touch->obstacle.offset, touch->own_offset)};
}

#define SC_EACH_TOUCH(touch, mover)                                                                \
    for (size_t touch##_place = 0; touch##_place < (mover)->touches.count; touch##_place++)        \
        for (sc_touch * (touch) = &(mover)->touches.items[touch##_place]; touch; (touch) = NULL)

/* mover.c */

/* The world's mover, or NULL when memory runs out. */
sc_mover *sc_world_mover(sc_world *world);
void sc_mover_release_arrays(sc_mover *mover);
/* Starts afresh, where the body is and with no candidates. */
void sc_mover_begin(sc_mover *mover, sc_body *body, const sc_move *move);
/* After the candidates, or what counts among them, have changed. */
void sc_mover_forget_place(sc_mover *mover);

/* How far above the mover's lowest point, by some up, a point is. */
double sc_mover_height_of(const sc_mover *mover, sc_vec point, sc_vec up);

/* candidates.c */

/* To a body that blocks by its layers, or to one of its tiles. */
sc_response sc_response_to(const sc_mover *mover, const sc_body *other, int col, int row);
void sc_mover_add_candidate(sc_mover *mover, sc_body *other, sc_vec at);
void sc_mover_search_anew(sc_mover *mover, sc_vec from, sc_vec path);

/* Makes them cover all that a sunk mover could reach on its way out, from now on. */
void sc_mover_widen_search(sc_mover *mover);

/* Makes the candidates cover a path. */
static inline void sc_mover_search(sc_mover *mover, sc_vec from, sc_vec path) {
    sc_box swept = sc_box_swept(sc_box_shift(mover->shape->bounds, from), path),
           known = mover->searched;
    if (!(swept.min.x >= known.min.x && swept.min.y >= known.min.y && swept.max.x <= known.max.x &&
          swept.max.y <= known.max.y))
        sc_mover_search_anew(mover, from, path);
}

/* A candidate, or one of its cells, with its response. It has no shape or offset yet. */
sc_obstacle sc_obstacle_of(const sc_mover *mover, const sc_candidate *candidate, int col, int row);
/* Voids the plan if the host has yet to answer about this obstacle. */
static inline void sc_mover_need_answer(sc_mover *mover, const sc_obstacle *obstacle) {
    if (obstacle->response != SC_ASK || mover->plan.question) return;
    mover->plan.question = obstacle->body;
    mover->plan.question_col = obstacle->col;
    mover->plan.question_row = obstacle->row;
}

/* A view of a candidate's shape without its one-way parts, or tiles that the mover goes through.
   False when nothing is left. */
bool sc_solid_part(const sc_mover *mover, const sc_candidate *candidate, sc_shape *view);

/* A walk over the blocking pieces that a shape comes near. To carry more, make this the first
   member of a larger struct. */
typedef struct sc_scan sc_scan;
struct sc_scan {
    sc_search search; /* set `a`, and `path` and `every_pair` if need be */
    sc_mover *mover;
    /* Returns false to end the scan. The pair's offset lacks `own_offset`. */
    bool (*visit)(sc_scan *scan, const sc_piece_pair *pair, const sc_obstacle *obstacle);
    bool wants_crossed; /* whether it visits what is or may be crossed, instead of what blocks */
    double until;       /* how much of the path matters: visitors may lower it */
    /* For visitors: what the pair comes from. */
    const sc_candidate *candidate;
    sc_vec own_offset, offset_in_candidate;
};

/* As an initialiser would, but without clearing the rest, which costs a short move a tenth. */
static inline void sc_scan_begin(sc_scan *scan, sc_mover *mover, sc_vec path, bool every_pair) {
    scan->search.a = mover->shape;
    scan->search.path = path;
    scan->search.every_pair = every_pair;
    scan->mover = mover;
    scan->wants_crossed = false;
}

/* False when the visitor ended it. The result then hangs on that obstacle, and needs its answer. */
bool sc_scan_run(sc_scan *scan, sc_vec at);
/* The first blocking piece that a ray enters or starts in; with no path, one that holds `from`.
   It needs the host's answer about that piece. */
bool sc_mover_raycast(sc_mover *mover, sc_vec at, sc_vec from, sc_vec path, int sides,
                      sc_ray_entry *first);

/* faces.c */

/* The part of a piece that lies farthest along `normal`: a face, or a point. */
typedef struct sc_face {
    sc_vec normal;
    double level;  /* along the normal */
    sc_range span; /* along its tangent, sc_outward(normal) */
} sc_face;

sc_face sc_face_of(const sc_piece *piece, sc_vec offset, sc_vec normal);
/* Where a piece of the mover would lie on a face with this normal, along the face's tangent. */
sc_range sc_footprint(const sc_piece *own_piece, sc_vec own_offset, sc_vec normal);
bool sc_face_is_point(const sc_face *face);
/* Whether some of the face in `span` is on the outline, rather than covered by a neighbour, and
   a point that is. A one-way face is covered by its own shape alone. */
bool sc_face_is_exposed(sc_mover *mover, sc_vec at, const sc_obstacle *obstacle,
                        const sc_face *face, sc_range span, sc_vec *point);
/* The same question of the mover: whether its other pieces cover a point that faces `normal`. */
bool sc_mover_covers(const sc_mover *mover, sc_vec point, sc_vec normal);
/* The slope of the pixels at a touch that has its pieces, cone, point and normal. */
sc_slope sc_touch_slope(sc_mover *mover, sc_vec at, const sc_touch *touch);

/* one_way.c */

/* Whether a one-way piece holds a mover that touches it at `at`; if so, the cone's first normal
   is the face that does. `passes_steep` says that the mover only minds faces within max_slope. */
bool sc_one_way_holds(sc_mover *mover, sc_vec at, sc_touch *touch, bool passes_steep);

/* sunk.c */

static inline bool sc_pair_is_sunk(const sc_piece_pair *pair) {
    return sc_box_depth(sc_pair_bounds(pair)) > SC_SKIN && sc_convex_depth(pair) > SC_SKIN;
}

/* Fills in ways_out, unless it just did. */
void sc_find_ways_out(sc_mover *mover, sc_vec at);
/* For a sunk mover: whether the face that it meets at `touch`, after `shift`, is one that only
   its sunk part can reach. This may move the touch's point along that face. */
bool sc_is_sunk_touch(sc_mover *mover, sc_touch *touch, sc_vec shift);
/* Whether the piece of such a touch reaches out past every way out, and is not overlapped. */
bool sc_rises_past_ways_out(const sc_mover *mover, const sc_touch *touch);
/* A push that takes all the ways out at once, or what is left of them after `shift`. */
sc_vec sc_lift_out(const sc_mover *mover, sc_vec shift);

/* seams.c: all that is special about segments, which can slip between pieces. */

/* Whether it could be sunk and overlap no piece: it is a segment, or has a seam that one fits. */
static inline bool sc_may_be_in_seam(const sc_mover *mover) {
    return mover->has_segments && (mover->shape->has_segments || !sc_is_convex(mover->shape));
}

/* Replaces the stop if a segment runs into a seam before it. */
void sc_stop_at_seams(sc_mover *mover, sc_vec from, sc_vec path, sc_stop *stop);
/* Whether a segment lies in a seam between two candidates. */
bool sc_mover_is_in_seam(sc_mover *mover, sc_vec at);

/* probe.c */

/* A long path is searched a growing part at a time, so that an early stop spares the rest. */
static inline double sc_first_part(const sc_shape *shape, sc_vec path) {
    double length = fabs(path.x) + fabs(path.y), near = 4 * (shape->size.x + shape->size.y);
    return length <= near ? 1 : sc_max(near / length, 1e-4);
}

/* False once the part holds the whole path, or the first stop so far. */
static inline bool sc_grow_part(double *part, double stop) {
    if (*part == 1 || stop <= *part) return false;
    *part = sc_min(sc_min(4 * *part, stop), 1);
    return true;
}

/* What would stop it first. This moves nothing. */
bool sc_mover_probe(sc_mover *mover, sc_vec from, sc_vec path, sc_stop *stop);
sc_vec sc_stop_position(sc_vec from, sc_vec path, const sc_stop *stop);
/* Replaces the stop by a hit on a whole candidate, if that is earlier. */
void sc_stop_at_hit(const sc_mover *mover, sc_stop *stop, const sc_candidate *candidate,
                    sc_hit hit);
/* Whether a shape that is not stopped runs into or through another. An overlap that lasts the
   whole way does not count: it is found as an overlap. The point is where they meet. */
bool sc_runs_into(const sc_shape *mover, const sc_shape *shape, sc_vec offset, sc_vec path,
                  sc_hit *hit);

/* touches.c */

/* After an obstacle has blocked it. Only then does a one-way face count in full for a jumper. */
static inline void sc_mover_note_landing(sc_mover *mover, const sc_obstacle *obstacle) {
    if (sc_obstacle_is_among(obstacle, mover->landed_sides)) return;
    mover->landed_sides |= (uint8_t)(1 << obstacle->one_way);
    sc_vec back = sc_neg(mover->heading);
    if (sc_heads_into(mover->up, back) || sc_heads_into(sc_side_normal(obstacle->one_way), back))
        mover->knows_touches = false;
}

void sc_mover_gather_anew(sc_mover *mover, sc_vec at);

/* Gathers and classifies what it touches at a place, unless it just did. */
static inline void sc_mover_gather(sc_mover *mover, sc_vec at) {
    if (!mover->knows_touches || !sc_same(mover->touched_at, at)) sc_mover_gather_anew(mover, at);
}

const sc_touch *sc_mover_first_blocker(const sc_mover *mover, sc_vec heading);
/* Gathers where it is, and makes sure that what stopped it is among what blocks `heading`. */
void sc_mover_gather_stop(sc_mover *mover, sc_vec heading, const sc_stop *stop);
/* From a touch with the side of a step, a short way sideways, out of the step. */
static inline sc_vec sc_beside_edge(const sc_mover *mover, const sc_touch *touch) {
    return sc_from_upright(mover->up,
                           sc_v(sc_cross(mover->up, touch->normal) < 0 ? -SC_CRAWL : SC_CRAWL, 0));
}
/* How far under such a touch there is walkable ground; HUGE_VAL if that is well beyond `most`. */
double sc_drop_to_ground(sc_mover *mover, const sc_touch *touch, double most, int sides);
/* The highest step between two rows of pixels that the mover takes for a slope, in grains. */
int sc_mover_riser(const sc_mover *mover);

/* plan.c */

/* Goes to the end of a probed leg, noting what it crosses and passes through. False when the bodies
   that it hauls make the leg end elsewhere: then this replaces the stop. */
bool sc_mover_travel(sc_mover *mover, sc_vec path, sc_stop *stop);
/* Lists a touch as a hit, unless one from number `since` on has the same body and cell, and a
   normal whose cosine with `normal` is at least `alike`. */
void sc_mover_add_hit(sc_mover *mover, const sc_touch *touch, sc_vec normal, size_t since,
                      double alike);
/* Completes the plan. `held_back` is the part of the way that a walker was denied. */
void sc_mover_finish(sc_mover *mover, sc_vec held_back);

/* The two halves of committing a plan's events and convoy. Only the first can fail. */
bool sc_reserve_for_others(sc_world *world, const sc_plan *plan);
void sc_commit_to_others(sc_world *world, const sc_plan *plan);
/* There is room for them. `other` is NULL where there is none. */
void sc_body_set_supports(sc_body *body, const sc_body_hit supports[SC_SUPPORT_KINDS]);

/* passing.c */

/* A body that goes along `path`, starting `shift` away from where the world has it. */
typedef struct sc_journey {
    const sc_body *body;
    sc_vec shift, path;
} sc_journey;

/* These order sc_pair_hits. */
int sc_compare_cells(const void *first, const void *second);
int sc_compare_events(const void *first, const void *second);
/* Those from number `first` on. */
void sc_mover_sort_events(sc_mover *mover, size_t first);
/* Unless nobody wants to hear of the pair. The hit's point is in world coordinates. */
void sc_mover_add_event(sc_mover *mover, const sc_body *body, const sc_body *other, sc_hit hit,
                        bool may_overlap);
/* These add an event for each body that is run into. */
void sc_note_pair_passing(sc_mover *mover, sc_journey one, sc_journey other);
/* Of the bodies in no convoy. `is_kept_out` says that it stayed out of what blocks it. */
void sc_note_passing(sc_mover *mover, sc_journey journey, bool is_kept_out);
void sc_note_children_passing(sc_mover *mover, sc_journey journey);

/* haul.c: the last four are for a mover that is in a convoy. */

/* For a carrier, before its first leg. */
void sc_haul_begin(sc_mover *mover);
/* Whether it will push a body that blocks it, which is then out of its way. If so, it has
   forgotten its touches. */
bool sc_haul_push(sc_mover *mover, sc_body *body);
/* Takes the convoy to `end`, or else brings that and the stop forward and gives false. */
bool sc_haul(sc_mover *mover, sc_vec path, sc_stop *stop, sc_vec *end);
/* Whether that has taken an obstacle away from where it was. It then counts as pushed. */
bool sc_haul_has_cleared(sc_mover *mover, const sc_body *obstacle, sc_vec was_at);
/* Once it has arrived, what it pushed can support it. */
void sc_haul_show_pushed(sc_mover *mover);
void sc_haul_end(sc_mover *mover);

/* move.c and walk.c */

/* The move nearest to `wanted` that the touches leave free, taking a staircase for its slope. */
sc_vec sc_mover_slide_direction(const sc_mover *mover, sc_vec wanted);
/* What is left of `wanted` after sliding along the touches. It may travel, to get round a pixel. */
sc_vec sc_mover_slide(sc_mover *mover, sc_vec wanted);
void sc_mover_walk(sc_mover *mover);

#endif
