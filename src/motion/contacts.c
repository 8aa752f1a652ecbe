/* Two convex pieces stay apart while a plane lies between them, so each pair of pieces within reach
   gives a contact. But the next tile of a floor would then stop a slide with its side. So from the
   nearest pair on, one that lies behind a plane that is already kept gives none. */
#include "contacts.h"
#include "trajectory.h"

typedef struct sc_near_pair {
    sc_piece own_piece, piece;
    sc_vec offset, own_offset;
    sc_jam_contact contact;
    double rank;
    size_t place;
} near_pair;

typedef struct near_search {
    sc_search search;
    sc_contacts *contacts;
    sc_body *body, *other;
    bool is_sunk;
} near_search;

double sc_pair_reach(const sc_body *mover, const sc_body *other) {
    double reach = sc_jam_reach(mover);
    return sc_bounces_off(other, mover) ? sc_min(reach, sc_jam_reach(other)) : reach;
}

static bool is_one_way(const sc_body *mover, const sc_body *other) {
    return sc_has_one_way_part(other) ||
           (sc_has_one_way_part(mover) && sc_bounces_off(other, mover));
}

bool sc_pair_is_plain(const sc_body *mover, const sc_body *other) {
    return !is_one_way(mover, other) && !mover->shape->has_segments &&
           !(other->shape->has_segments && sc_bounces_off(other, mover));
}

static void add_contact(sc_contacts *contacts, sc_jam_contact contact) {
    sc_world *world = contact.mover->world;
    if (contacts->list.count >= SC_MAX_PAIRS)
        world->mover->status = SC_TOO_MANY_PAIRS;
    else if (!SC_APPEND(&world->allocator, contacts->list, contact))
        world->mover->status = SC_NO_MEMORY;
}

/* By the mover's rules: what it touches, and the first thing within reach on its way. */
static void add_touches(sc_contacts *contacts, sc_body *body, sc_body *other, double time) {
    bool swap = sc_bounces_off(other, body) && sc_has_one_way_part(body);
    sc_body *toucher = swap ? other : body, *touched = swap ? body : other;
    sc_mover *mover = body->world->mover;
    if (mover->status != SC_OK) return;
    sc_trajectory_begin(mover, toucher, time, sc_trajectory_heading(toucher, touched));
    sc_mover_add_candidate(mover, touched, sc_trajectory_position(touched, time));
    sc_mover_gather(mover, mover->at);
    sc_vec last = {0, 0};
    SC_EACH_TOUCH(touch, mover) {
        if (!touch->is_exposed || sc_same(touch->normal, last)) continue;
        last = touch->normal;
        sc_hit hit = {sc_min(-touch->depth, 0), swap ? sc_neg(last) : last,
                      sc_add(touch->point, mover->at), touch->obstacle.col, touch->obstacle.row};
        add_contact(contacts, (sc_jam_contact){body, other, hit, swap});
    }
    if (sc_is_still(mover->heading)) return;
    sc_vec path = sc_scale(sc_unit(mover->heading), sc_pair_reach(body, other));
    sc_stop stop;
    if (!sc_mover_probe(mover, mover->at, path, &stop) || stop.hit.t == 0) return;
    sc_hit hit = sc_stop_hit(&stop);
    hit.point = sc_add(hit.point, mover->at);
    hit.t *= -sc_dot(hit.normal, path);
    if (swap) hit.normal = sc_neg(hit.normal);
    add_contact(contacts, (sc_jam_contact){body, other, hit, swap});
}

static bool add_near_pair(sc_search *search, const sc_piece_pair *pair, const sc_part *a,
                          const sc_part *b) {
    near_search *self = (near_search *)search;
    sc_separation separation = sc_convex_separation(pair);
    if (-separation.depth > search->margin) return true;
    /* Inside a compound, a piece's own way out may lead through a seam. */
    self->is_sunk =
        separation.depth > SC_EPSILON && !(sc_is_convex(search->a) && sc_is_convex(search->b));
    if (self->is_sunk) return false;
    /* Lying on each other, two segments could not tell which side is which. */
    if (sc_piece_is_segment(pair->a) && sc_piece_is_segment(pair->b) && separation.depth < 0)
        separation.depth = sc_min(separation.depth + SC_EPSILON / 2, 0);
    const sc_part *cell = b->col ? b : a;
    near_pair near = {.own_piece = *pair->a,
                      .piece = *pair->b,
                      .offset = pair->offset,
                      .own_offset = a->at,
                      .contact = {.mover = self->body,
                                  .other = self->other,
                                  .hit = {.t = -separation.depth,
                                          .normal = separation.normal,
                                          .col = cell->col,
                                          .row = cell->row},
                                  .is_own_cell = a->col && !b->col},
                      .place = self->contacts->near_pairs.count};
    sc_world *world = self->body->world;
    if (SC_APPEND(&world->allocator, self->contacts->near_pairs, near)) return true;
    world->mover->status = SC_NO_MEMORY;
    return false;
}

static sc_piece_pair pieces_of(const near_pair *near) {
    return (sc_piece_pair){&near->own_piece, &near->piece, near->offset};
}

static int compare_near_pairs(const void *first, const void *second) {
    const near_pair *a = first, *b = second;
    return a->rank != b->rank ? SC_ORDER(a->rank, b->rank) : SC_ORDER(a->place, b->place);
}

/* Among those that touch, faces go before corners, which may be seams. */
static void sort_near_pairs(near_pair *nears, size_t count) {
    for (size_t i = 0; i < count; i++) {
        sc_piece_pair pair = pieces_of(&nears[i]);
        nears[i].rank = nears[i].contact.hit.t;
        if (nears[i].rank > SC_EPSILON) continue;
        sc_cone cone = sc_convex_cone(&pair);
        nears[i].rank = sc_cone_is_corner(&cone) ? SC_EPSILON : 0;
    }
    sc_sort(nears, count, sizeof *nears, compare_near_pairs);
}

static bool lies_behind(const near_pair *near, const sc_jam_contact *kept) {
    sc_piece_pair pair = pieces_of(near);
    sc_vec normal = kept->hit.normal;
    return sc_is_zero(sc_trajectory_heading(near->contact.other, kept->other)) &&
           sc_dot(sc_pair_farthest(&pair, normal), normal) + sc_max(kept->hit.t, 0) <= SC_SKIN;
}

static void keep_needed_pairs(sc_contacts *contacts, sc_vec at) {
    near_pair *nears = contacts->near_pairs.items;
    size_t count = contacts->near_pairs.count, first = contacts->list.count;
    if (count > 1) sort_near_pairs(nears, count);
    for (size_t i = 0; i < count; i++) {
        size_t kept = first;
        while (kept < contacts->list.count && !lies_behind(&nears[i], &contacts->list.items[kept]))
            kept++;
        if (kept < contacts->list.count) continue;
        sc_piece_pair pair = pieces_of(&nears[i]);
        sc_hit *hit = &nears[i].contact.hit;
        hit->point = sc_add(sc_add(sc_convex_point(&pair, hit->normal), nears[i].own_offset), at);
        add_contact(contacts, nears[i].contact);
    }
}

/* Of the solid parts. False, with none added, when the body is sunk in a compound. */
static bool add_near_pairs(sc_contacts *contacts, sc_body *body, sc_body *other, double time) {
    if (other->settings.one_way || (sc_has_one_way_part(body) && sc_bounces_off(other, body)))
        return true;
    size_t before = contacts->near_pairs.count;
    sc_shape solid = *sc_body_shape(other);
    solid.hidden_tiles = SC_HIDE_ONE_WAY;
    near_search self = {.search = {.a = sc_body_shape(body),
                                   .b = &solid,
                                   .offset = sc_trajectory_offset(body, other, time),
                                   .margin = sc_pair_reach(body, other),
                                   .visit = add_near_pair},
                        .contacts = contacts,
                        .body = body,
                        .other = other};
    sc_search_run(&self.search);
    if (self.is_sunk) contacts->near_pairs.count = before;
    return !self.is_sunk;
}

bool sc_add_contacts(sc_contacts *contacts, sc_body *body, sc_body *const *others, size_t count,
                     double time) {
    bool suffice = true;
    contacts->near_pairs.count = 0;
    for (size_t i = 0; i < count; i++) {
        bool is_sunk = !add_near_pairs(contacts, body, others[i], time);
        if (is_sunk || is_one_way(body, others[i])) add_touches(contacts, body, others[i], time);
        suffice = suffice && !is_sunk && sc_pair_is_plain(body, others[i]);
    }
    keep_needed_pairs(contacts, sc_trajectory_position(body, time));
    return suffice;
}

void sc_contacts_release(sc_contacts *contacts, const sc_allocator *allocator) {
    SC_RELEASE(allocator, contacts->list);
    SC_RELEASE(allocator, contacts->near_pairs);
}
