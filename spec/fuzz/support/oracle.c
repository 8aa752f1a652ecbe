/* Pairs, hooks and queries, compared with tests of every body. Only the tests of two shapes, and
   the list of swept hits, are shared with the world. */
#include "../../../src/world/events.h"
#include "../../../src/world/query.h"
#include "pair.h"
#include "scene.h"
#include <string.h>

typedef bool pair_table[MOST_BODIES][MOST_BODIES];

static int age_in(const scene *self, uint32_t slot) {
    const sc_body *body = self->world.records[slot].body;
    CHECK(body, "slot %u is vacant", slot);
    return (int)body->serial;
}

/* Fills in both orders of each pair that meets, and counts them. */
static size_t find_all_pairs(const scene *self, pair_table meets) {
    size_t count = 0;
    memset(meets, 0, sizeof(pair_table));
    for (int i = 0; i < self->body_count; i++) {
        const sc_body *a = present_body(self, i);
        for (int j = i + 1; a && j < self->body_count; j++) {
            const sc_body *b = present_body(self, j);
            if (!b || !sc_pair_is_wanted(a, b)) continue;
            const sc_pair_hit *hit =
                sc_hit_log_find(&self->world.hit_log, sc_key_of(a->slot, b->slot));
            meets[i][j] = meets[j][i] =
                (sc_can_interact(a, b) && sc_bodies_overlap(a, b)) ||
                (hit && hit->resets == a->resets + b->resets && !sc_are_teammates(a, b));
            count += meets[i][j];
        }
    }
    return count;
}

void check_pairs(scene *self) {
    pair_table meets;
    sc_world *world = &self->world;
    size_t count = find_all_pairs(self, meets);
    CHECK(sc_list_pairs(world) == SC_OK, "it failed");
    CHECK(world->pairs.count == count, "%zu pairs, not %zu", world->pairs.count, count);
    for (size_t i = 0; i < count; i++) {
        sc_pair_key key = world->pairs.items[i];
        int a = age_in(self, sc_key_older(key)), b = age_in(self, sc_key_younger(key));
        CHECK(a < b && meets[a][b], "bodies %d and %d are listed", a, b);
        meets[a][b] = false;
    }
    sc_hit_log_clear(&world->hit_log);
}

/* `untold` has the pairs that met at the start, less the sides that have been handled. */
static void check_call(scene *self, sc_call call, pair_table untold) {
    int a = age_in(self, call.slot), b = age_in(self, call.other);
    CHECK(self->begun[a][b] == (call.hook != SC_BEGIN), "hook %d for %d about %d is out of turn",
          call.hook, a, b);
    CHECK(call.hook == SC_END || untold[a][b], "%d is told about %d", a, b);
    self->begun[a][b] = call.hook != SC_END;
    if (call.hook == SC_HANDLE) untold[a][b] = false;
}

/* Contacts are slow, so only one is checked, before anything can have changed. */
static void check_first_call(const scene *self, sc_call call) {
    const sc_body *a = self->world.records[call.slot].body,
                  *b = self->world.records[call.other].body;
    sc_hit contact;
    if (call.hook == SC_END) return;
    CHECK(sc_bodies_contact(&self->world, a, b, &contact), "they meet without a contact");
    check_normal(contact.normal);
    check_contact(a->shape, b->shape, sc_sub(b->position, a->position));
}

/* After an undisturbed dispatch, exactly the sides that meet have begun, and each was handled. */
static void check_all_told(const scene *self, pair_table met, pair_table untold) {
    for (int i = 0; i < self->body_count; i++) {
        if (!self->bodies[i] || !self->bodies[i]->world) continue;
        for (int j = 0; j < self->body_count; j++) {
            bool due = met[i][j] && sc_is_against(self->bodies[i], self->bodies[j]);
            CHECK(self->begun[i][j] == due && (met[i][j] && !untold[i][j]) == due,
                  "%d about %d: due %d, begun %d", i, j, due, self->begun[i][j]);
        }
    }
}

void check_dispatch(scene *self) {
    enum { UNDISTURBED, WITH_CALLS, CUT_SHORT };
    pair_table met, untold;
    size_t count = 0, expected = find_all_pairs(self, met);
    memcpy(untold, met, sizeof met);
    CHECK(sc_dispatch_begin(&self->world, false, &count) == SC_OK, "it failed");
    CHECK(count == expected, "%zu pairs, not %zu", count, expected);
    int manner = take_byte(&self->in) % 3, calls = 1 + take_byte(&self->in) % 8;
    sc_call call;
    for (bool first = true; sc_dispatch_next(&self->world, &call); first = false) {
        check_call(self, call, untold);
        if (first) check_first_call(self, call);
        if (manner == WITH_CALLS && calls-- > 0) make_call(self);
        if (manner == CUT_SHORT && --calls == 0) break;
    }
    if (manner == UNDISTURBED) check_all_told(self, met, untold);
    sc_dispatch_end(&self->world);
}

static bool passes(const sc_filter *filter, const sc_body *body, bool along_path) {
    const sc_body *asker = filter->asker;
    if (!body || !asker) return body && filter->layers >> body->settings.layer & 1;
    return sc_can_interact(asker, body) &&
           (along_path ? sc_is_blocked_by(asker, body) : sc_is_against(asker, body));
}

static void check_place(scene *self, const sc_probe *probe, const sc_filter *filter) {
    const sc_slot_list *found = &self->world.found;
    sc_query_place(&self->world, probe, filter);
    uint32_t count = 0;
    for (int age = 0; age < self->body_count; age++) {
        const sc_body *body = present_body(self, age);
        if (!passes(filter, body, false)) continue;
        sc_vec offset = sc_sub(body->position, probe->at);
        if (!(probe->shape ? sc_overlaps(probe->shape, sc_body_shape(body), offset)
                           : sc_contains(sc_body_shape(body), sc_neg(offset))))
            continue;
        CHECK(count < found->count && found->slots[count] == body->slot, "it misses body %d", age);
        count++;
    }
    CHECK(count == found->count, "%u bodies, not %u", found->count, count);
}

static void check_path(scene *self, const sc_probe *probe, const sc_filter *filter) {
    sc_result first, nearest = {.hit.t = HUGE_VAL};
    size_t count = 0;
    for (int age = 0; age < self->body_count; age++) {
        const sc_body *body = present_body(self, age);
        if (!passes(filter, body, true)) continue;
        sc_vec offset = sc_sub(body->position, probe->at);
        sc_hit hit;
        if (!(probe->shape ? sc_sweep(probe->shape, sc_body_shape(body), offset, probe->path, &hit)
                           : sc_raycast(sc_body_shape(body), sc_neg(offset), probe->path, &hit)))
            continue;
        count++;
        if (hit.t < nearest.hit.t)
            nearest = (sc_result){.serial = body->serial, .slot = body->slot, .hit = hit};
    }
    sc_results all = {0};
    CHECK(sc_query_all(&self->world, probe, filter, &all) == SC_OK, "it failed");
    CHECK(all.count == count, "%zu hits, not %zu", all.count, count);
    CHECK(sc_query_first(&self->world, probe, filter, &first) == (count > 0), "%zu hits", count);
    CHECK(count == 0 || (first.slot == nearest.slot && all.items[0].slot == nearest.slot),
          "the nearest is slot %u at %.17g, not %u at %.17g", nearest.slot, nearest.hit.t,
          first.slot, first.hit.t);
    SC_RELEASE(&self->world.allocator, all);
}

void check_query(scene *self) {
    input *in = &self->in;
    int kind = take_byte(in);
    sc_filter filter = {.layers = kind & 8 ? (uint64_t)take_byte(in) : UINT64_MAX};
    if (kind & 4) filter.asker = take_body(self);
    sc_probe probe = {.shape = kind & 2 ? take_shape(self) : NULL};
    probe.at = take_vec(in, 1);
    if (kind & 1) {
        probe.path = take_vec(in, kind & 16 ? 100 : 1);
        check_path(self, &probe, &filter);
    } else {
        check_place(self, &probe, &filter);
    }
}
