#include "move.h"
#include "mover.h"

/* A move that is still being turned aside after this many legs ends where it is. */
enum { MOST_LEGS = 4096, MOST_STALLS = 8 };

static void list_hits(sc_mover *mover, sc_vec heading, size_t since) {
    for (size_t i = 0; i < mover->world->touches.count; i++) {
        const sc_touch *touch = &mover->world->touches.items[i];
        sc_hit hit = {.point = touch->point, .col = touch->col, .row = touch->row};
        if (sc_mover_is_stopped_by(mover, touch, heading, &hit.normal))
            sc_mover_add_hit(mover, touch->slot, hit, since);
    }
}

static sc_vec reflect(sc_vec path, sc_vec normal) {
    return sc_along(path, normal, -2 * sc_dot(path, normal));
}

/* Off one face after another, as in a corner. Zero when the faces leave no way out. */
static sc_vec bounce(const sc_mover *mover, sc_vec path) {
    const sc_world *world = mover->world;
    for (int reflections = 0; reflections < MOST_STALLS; reflections++) {
        const sc_touch *touch = world->touches.items, *end = touch + world->touches.count;
        sc_vec exact = {0, 0}, smoothed;
        while (touch < end && !sc_mover_is_stopped_by(mover, touch, path, &exact)) touch++;
        if (touch == end) return path;
        bool glances = sc_mover_smoothed(mover, touch, exact, &smoothed) &&
                       sc_heads_into(smoothed, path) &&
                       !sc_cone_blocks(&touch->cone, reflect(path, smoothed));
        path = reflect(path, glances ? smoothed : exact);
    }
    return sc_v(0, 0);
}

static void move_and_respond(sc_mover *mover, sc_vec asked, sc_response response) {
    sc_vec path = asked, wanted = asked; /* `wanted` is what was left on arriving here */
    size_t hits_before_here = 0;
    for (int leg = 0, stalls = 0; leg < MOST_LEGS && stalls < MOST_STALLS; leg++) {
        sc_stop stop;
        sc_vec from = mover->at;
        bool stopped = sc_mover_probe(mover, from, path, &stop);
        sc_mover_travel(mover, path, &stop);
        if (!stopped) return;
        stalls = sc_same(from, mover->at) ? stalls + 1 : 0;
        if (stalls == 0) {
            wanted = sc_scale(path, 1 - stop.block.hit.t);
            hits_before_here = mover->world->move_hits.count;
        }
        sc_mover_feel_stop(mover, path, &stop);
        list_hits(mover, path, hits_before_here);
        if (response == SC_STOP || mover->status != SC_OK) return;
        path =
            response == SC_BOUNCE ? bounce(mover, wanted) : sc_cones_slide(&mover->cones, wanted);
        /* A slide that leads backward would jitter in a wedge. */
        if (response == SC_SLIDE && sc_dot(path, asked) <= 0) return;
    }
}

typedef struct crossing {
    sc_search search;
    sc_mover *mover;
    sc_obstacle obstacle;
    int col, row; /* the cell that was tried last */
} crossing;

static void list_crossed(sc_mover *mover, uint32_t slot, sc_hit hit, sc_vec path) {
    hit.point = sc_add(sc_along(hit.point, path, hit.t), mover->at);
    sc_pair_hit listed = {mover->body->slot, slot, hit};
    if (!SC_APPEND(&mover->world->allocator, mover->world->move_hits, listed))
        mover->status = SC_NO_MEMORY;
}

static void cross_shape(sc_mover *mover, const sc_obstacle *obstacle, sc_vec path, int col,
                        int row) {
    sc_block block = {.hit.t = HUGE_VAL};
    if (!sc_obstacle_sweep(obstacle, path, &block)) return;
    if (col) {
        block.hit.col = col;
        block.hit.row = row;
    }
    list_crossed(mover, obstacle->body->slot, block.hit, path);
}

/* Each tile is crossed as if it were a body of its own. */
static bool cross_tile(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                       const sc_part *b) {
    (void)pair, (void)a;
    crossing *self = (crossing *)search;
    if (b->col == self->col && b->row == self->row) return true;
    self->col = b->col;
    self->row = b->row;
    sc_piece piece = *b->piece;
    sc_shape full = sc_shape_of_piece(&piece);
    sc_body tile = {.shape = b->shape ? b->shape : &full, .slot = self->obstacle.body->slot};
    tile.settings.is_one_way =
        self->obstacle.body->settings.is_one_way || search->b->hidden_tiles == SC_HIDE_TWO_WAY;
    sc_obstacle obstacle = {search->a, &tile, sc_add(search->offset, b->at), self->obstacle.lands,
                            false};
    cross_shape(self->mover, &obstacle, search->path, b->col, b->row);
    return self->mover->status == SC_OK;
}

static void cross_body(sc_mover *mover, const sc_body *other, sc_vec path) {
    sc_obstacle obstacle = {mover->shape, other, sc_sub(other->position, mover->at),
                            path.y > 0 && !mover->body->settings.drops_through, false};
    if (other->shape->kind != SC_TILE_MAP || mover->shape->has_segments)
        cross_shape(mover, &obstacle, path, 0, 0);
    if (other->shape->kind != SC_TILE_MAP) return;
    sc_shape view = *other->shape;
    crossing self = {{mover->shape, &view, obstacle.offset, path, SC_EPSILON, cross_tile, 1},
                     mover,
                     obstacle,
                     0,
                     0};
    view.hidden_tiles = SC_HIDE_ONE_WAY;
    sc_search_run(&self.search);
    view.hidden_tiles = SC_HIDE_TWO_WAY;
    if (view.has_one_way_tiles) sc_search_run(&self.search);
}

static int compare_places(const void *first, const void *second) {
    sc_pair_hit a = *(const sc_pair_hit *)first, b = *(const sc_pair_hit *)second;
    const double by_value[] = {a.hit.t - b.hit.t, a.hit.normal.y - b.hit.normal.y,
                               a.hit.normal.x - b.hit.normal.x, a.hit.point.y - b.hit.point.y,
                               a.hit.point.x - b.hit.point.x};
    a.hit.t = b.hit.t = 0;
    int order = sc_compare_pair_hits(&a, &b);
    for (size_t i = 0; order == 0 && i < sizeof by_value / sizeof *by_value; i++)
        order = SC_ORDER(by_value[i], 0);
    return order;
}

/* Keeps the first hit of each body and tile, in the order met. */
static size_t keep_first_hits(sc_pair_hit *hits, size_t count) {
    size_t kept = 0;
    sc_sort(hits, count, sizeof *hits, compare_places);
    for (size_t i = 0; i < count; i++) {
        const sc_pair_hit *last = kept ? &hits[kept - 1] : NULL;
        if (!last || last->other != hits[i].other || last->hit.col != hits[i].hit.col ||
            last->hit.row != hits[i].hit.row)
            hits[kept++] = hits[i];
    }
    sc_sort(hits, kept, sizeof *hits, sc_compare_pair_hits);
    return kept;
}

static void cross(sc_mover *mover, sc_vec path) {
    sc_world *world = mover->world;
    sc_mover_search(mover, mover->at, path);
    for (uint32_t i = 0; i < world->found.count && !sc_is_still(path); i++) {
        const sc_body *other = world->records[world->found.slots[i]].body;
        if (sc_is_blocked_by(mover->body, other)) cross_body(mover, other, path);
    }
    /* A segment may be blocked by a seam between bodies, and by none of them alone. */
    sc_stop stop;
    if (mover->shape->has_segments && sc_mover_probe(mover, mover->at, path, &stop))
        list_crossed(mover, stop.slot, stop.block.hit, path);
    world->move_hits.count = keep_first_hits(world->move_hits.items, world->move_hits.count);
    sc_mover_travel(mover, path, &(sc_stop){{.hit.t = HUGE_VAL, .came_near = true}, SC_NO_SLOT});
    for (size_t i = 0; i < world->move_hits.count; i++)
        sc_mover_add_meeting(mover, &world->move_hits.items[i]);
    world->move_meetings.count =
        keep_first_hits(world->move_meetings.items, world->move_meetings.count);
}

sc_status sc_body_move(sc_body *body, sc_vec path, sc_response response) {
    if (!sc_in_range(sc_add(body->position, path))) return SC_OUT_OF_RANGE;
    sc_mover mover;
    sc_mover_begin(&mover, body);
    mover.descends = path.y > 0 && response != SC_BOUNCE;
    if (response == SC_CROSS)
        cross(&mover, path);
    else
        move_and_respond(&mover, path, response);
    return sc_mover_finish(&mover);
}
