/* Which bodies, tiles and pieces are in a mover's way. Whether something blocks is decided here
   and nowhere else: by the layers, then by the response, then by dropThrough. What the host has yet
   to answer about blocks, until it stops the mover, is touched or shapes what is touched, and so
   has to be asked about. */
#include "../geometry/tile_map.h"
#include "convoy.h"
#include <stdlib.h>

int sc_compare_answers(const void *first, const void *second) {
    const sc_answer *a = first, *b = second;
    if (a->serial != b->serial) return SC_ORDER(a->serial, b->serial);
    return a->row != b->row ? SC_ORDER(a->row, b->row) : SC_ORDER(a->col, b->col);
}

sc_response sc_response_to(const sc_mover *mover, const sc_body *other, int col, int row) {
    const sc_move *move = &mover->move;
    if (move->answer_count == 0) return move->response;
    const sc_answer *answer =
        bsearch(&(sc_answer){.serial = other->serial, .col = col, .row = row}, move->answers,
                move->answer_count, sizeof *answer, sc_compare_answers);
    return answer ? answer->response : SC_ASK;
}

sc_obstacle sc_obstacle_of(const sc_mover *mover, const sc_candidate *candidate, int col, int row) {
    sc_obstacle obstacle = {.body = candidate->body,
                            .col = candidate->col + col,
                            .row = candidate->row + row,
                            .one_way = candidate->one_way,
                            .response = candidate->response};
    if (col && obstacle.response == SC_ASK)
        obstacle.response = (uint8_t)sc_response_to(mover, obstacle.body, col, row);
    return obstacle;
}

void sc_mover_add_candidate(sc_mover *mover, sc_body *other, sc_vec at) {
    bool blocks = sc_is_blocked_by(mover->body, other);
    if (!blocks && !sc_pair_is_wanted(mover->body, other)) return;
    const sc_shape *shape = sc_body_shape(other);
    if (!SC_RESERVE(&mover->world->allocator, mover->candidates, mover->candidates.count + 1)) {
        mover->status = SC_NO_MEMORY;
        return;
    }
    mover->candidates.items[mover->candidates.count++] = (sc_candidate){
        .body = other,
        .shape = shape,
        .at = at,
        .box = sc_box_shift(shape->bounds, at),
        .one_way = other->settings.one_way,
        .response = (uint8_t)(blocks ? sc_response_to(mover, other, 0, 0) : SC_IGNORE)};
    if (blocks) mover->grain = sc_max_int(mover->grain, shape->grain);
    mover->has_segments |= shape->has_segments;
    mover->may_pass |= !blocks || sc_has_one_way_part(other);
}

static void find_candidates(sc_mover *mover, sc_box box, sc_vec path) {
    sc_world *world = mover->world;
    box = sc_box_grow(box, SC_OUTLINE_MARGIN * mover->grain + mover->margin);
    sc_world_search(world, box, path);
    if (mover->is_in_convoy) sc_convoy_amend_search(mover, box, path);
    mover->candidates.count = 0;
    for (uint32_t i = 0; i < world->found.count; i++) {
        sc_body *other = world->records[world->found.slots[i]].body;
        if (sc_can_interact(mover->body, other))
            sc_mover_add_candidate(mover, other,
                                   mover->is_in_convoy ? sc_convoy_position(mover->convoy, other)
                                                       : other->position);
    }
}

void sc_mover_search_anew(sc_mover *mover, sc_vec from, sc_vec path) {
    if (mover->has_fixed_candidates || !mover->body->settings.is_active) return;
    mover->search_from = from;
    mover->search_path = path;
    sc_box box = sc_box_shift(mover->shape->bounds, from), swept = sc_box_swept(box, path);
    /* The whole box of a short path also serves the slides that follow it. */
    bool is_short = sc_min(fabs(path.x), fabs(path.y)) <= sc_mover_size(mover);
    mover->searched = is_short ? sc_box_grow(swept, SC_EPSILON) : sc_box_nowhere();
    for (int grain = -1; grain < mover->grain;) {
        grain = mover->grain;
        find_candidates(mover, is_short ? swept : box, is_short ? sc_v(0, 0) : path);
    }
}

void sc_mover_widen_search(sc_mover *mover) {
    double margin = sc_mover_size(mover);
    if (mover->margin == margin || mover->has_fixed_candidates) return;
    mover->margin = margin;
    sc_mover_search_anew(mover, mover->search_from, mover->search_path);
}

static bool is_passed_tile(const sc_cell_filter *filter, int col, int row) {
    sc_response response = sc_response_to(filter->viewer, filter->owner, col, row);
    return !sc_mover_minds(filter->viewer, (int)response);
}

bool sc_solid_part(const sc_mover *mover, const sc_candidate *candidate, sc_shape *view) {
    *view = *candidate->shape;
    view->hidden_tiles = SC_HIDE_ONE_WAY;
    if (view->kind == SC_TILE_MAP && candidate->response == SC_ASK)
        view->filter = (sc_cell_filter){is_passed_tile, mover, candidate->body};
    return !candidate->one_way && sc_mover_minds(mover, candidate->response);
}

static bool is_scanned(const sc_scan *scan, int response) {
    return scan->wants_crossed ? response == SC_CROSS || response == SC_ASK
                               : sc_mover_minds(scan->mover, response);
}

static SC_ALWAYS_INLINE bool visit_parts(sc_scan *scan, const sc_piece_pair *pair, const sc_part *a,
                                         const sc_part *b) {
    sc_search *search = &scan->search;
    sc_obstacle obstacle = sc_obstacle_of(scan->mover, scan->candidate, b->col, b->row);
    if (!is_scanned(scan, obstacle.response)) return true;
    obstacle.shape = b->shape;
    obstacle.offset = sc_add(search->offset, b->at);
    if (b->col && b->shape && search->b->has_one_way_tiles && !obstacle.one_way) {
        const sc_tile_map *map = search->b->map;
        obstacle.one_way =
            sc_tile_map_find(map, sc_tile_map_row(map, b->row - 1)[b->col - 1])->one_way;
    }
    if (obstacle.one_way && ((scan->mover->ignored_sides >> obstacle.one_way) & 1)) return true;
    scan->own_offset = a->at;
    scan->offset_in_candidate = b->at;
    bool goes_on = scan->visit(scan, pair, &obstacle);
    search->until = scan->until;
    if (!goes_on) sc_mover_need_answer(scan->mover, &obstacle);
    return goes_on;
}

static bool visit_piece(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                        const sc_part *b) {
    return visit_parts((sc_scan *)search, pair, a, b);
}

bool sc_scan_run(sc_scan *scan, sc_vec at) {
    sc_search *search = &scan->search;
    const sc_shape *own = search->a;
    sc_box near =
        sc_box_swept(sc_box_grow(sc_box_shift(own->bounds, at), 4 * SC_EPSILON), search->path);
    bool every_pair = search->every_pair, is_convex = sc_is_convex(own);
    search->margin = SC_EPSILON;
    search->visit = visit_piece;
    scan->until = 1;
    for (size_t i = 0, count = scan->mover->candidates.count; i < count; i++) {
        const sc_candidate *candidate = &scan->mover->candidates.items[i];
        if (!sc_boxes_meet(near, candidate->box) || !is_scanned(scan, candidate->response))
            continue;
        const sc_shape *shape = candidate->shape;
        scan->candidate = candidate;
        search->offset = sc_sub(candidate->at, at);
        if (is_convex && sc_is_convex(shape)) {
            /* The two shapes are the only pair, and their boxes have been tested. */
            sc_piece_pair pair = {own->figure.pieces, shape->figure.pieces, search->offset};
            if (!visit_parts(scan, &pair, &(sc_part){.shape = own}, &(sc_part){.shape = shape}))
                return false;
            continue;
        }
        search->b = shape;
        search->until = 1;
        /* Whether a one-way pixel blocks depends on where it is, so none stands for another. */
        search->every_pair = every_pair || candidate->one_way || shape->has_one_way_tiles;
        if (!sc_search_by_parts(search)) return false;
    }
    return true;
}

typedef struct ray_scan {
    sc_scan scan;
    sc_vec from;
    int sides;
    sc_ray_entry first;
    sc_obstacle entered;
} ray_scan;

static bool keep_first_entry(sc_scan *scan, const sc_piece_pair *pair,
                             const sc_obstacle *obstacle) {
    ray_scan *self = (ray_scan *)scan;
    if (!sc_obstacle_is_among(obstacle, self->sides)) return true;
    sc_vec from = sc_sub(self->from, obstacle->offset), path = scan->search.path;
    sc_ray_entry entry = {0};
    bool enters = sc_is_zero(path) ? sc_piece_contains(pair->b, from)
                                   : sc_piece_raycast(pair->b, from, path, &entry);
    if (enters && entry.t < self->first.t) {
        self->first = entry;
        self->entered = *obstacle;
    }
    return self->first.t > 0;
}

bool sc_mover_raycast(sc_mover *mover, sc_vec at, sc_vec from, sc_vec path, int sides,
                      sc_ray_entry *first) {
    sc_piece dot = {.bounds = sc_box_at(from), .points = &from, .count = 1};
    sc_shape start = sc_shape_of_piece(&dot);
    ray_scan self = {
        .scan = {.search = {.a = &start, .path = path}, .mover = mover, .visit = keep_first_entry},
        .from = from,
        .sides = sides,
        .first.t = HUGE_VAL};
    sc_scan_run(&self.scan, at);
    sc_mover_need_answer(mover, &self.entered);
    *first = self.first;
    return first->t <= 1;
}
