/* Events: the pairs that ran into each other on the way, which hooks will hear of. */
#include "../world/tree.h"
#include "convoy.h"

int sc_compare_cells(const void *first, const void *second) {
    const sc_pair_hit *a = first, *b = second;
    if (a->other != b->other) return SC_ORDER(a->other, b->other);
    return a->hit.row != b->hit.row ? SC_ORDER(a->hit.row, b->hit.row)
                                    : SC_ORDER(a->hit.col, b->hit.col);
}

/* By time, then by age, row and column. The rest only makes the order total. */
int sc_compare_events(const void *first, const void *second) {
    const sc_pair_hit *a = first, *b = second;
    const double differences[] = {a->hit.t - b->hit.t,
                                  sc_compare_cells(a, b),
                                  SC_ORDER(a->mover, b->mover),
                                  a->hit.normal.y - b->hit.normal.y,
                                  a->hit.normal.x - b->hit.normal.x,
                                  a->hit.point.y - b->hit.point.y,
                                  a->hit.point.x - b->hit.point.x};
    for (size_t i = 0; i < sizeof differences / sizeof *differences; i++)
        if (differences[i] != 0) return SC_ORDER(differences[i], 0);
    return 0;
}

void sc_mover_sort_events(sc_mover *mover, size_t first) {
    if (mover->plan.events.count > first + 1)
        sc_sort(mover->plan.events.items + first, mover->plan.events.count - first,
                sizeof(sc_pair_hit), sc_compare_events);
}

void sc_mover_add_event(sc_mover *mover, const sc_body *body, const sc_body *other, sc_hit hit,
                        bool may_overlap) {
    if (!sc_pair_is_wanted(body, other)) return;
    sc_pair_hit event = {.mover = body->slot,
                         .other = other->slot,
                         .hit = hit,
                         .resets = body->resets + other->resets,
                         .was_overlapping = may_overlap && sc_bodies_overlap(body, other)};
    (void)SC_MOVER_APPEND(mover, plan.events, event);
}

void sc_note_pair_passing(sc_mover *mover, sc_journey one, sc_journey other) {
    const sc_body *a = one.body, *b = other.body;
    if (!a->settings.is_active || !b->settings.is_active || !sc_can_interact(a, b) ||
        !sc_pair_is_wanted(a, b))
        return;
    sc_vec at = sc_add(a->position, one.shift), path = sc_sub(one.path, other.path);
    sc_vec offset = sc_sub(sc_add(b->position, other.shift), at);
    sc_box meeting = sc_box_difference(a->shape->bounds, b->shape->bounds, offset);
    sc_hit hit;
    if (!sc_box_on_path(sc_box_grow(meeting, SC_EPSILON), path) ||
        !sc_runs_into(sc_body_shape(a), sc_body_shape(b), offset, path, &hit))
        return;
    hit.point = sc_along(sc_add(hit.point, at), other.path, hit.t);
    sc_mover_add_event(mover, a, b, hit, true);
}

void sc_note_passing(sc_mover *mover, sc_journey journey, bool is_kept_out) {
    sc_world *world = mover->world;
    const sc_body *body = journey.body;
    if (!body->settings.is_active) return;
    sc_world_search(world, sc_box_shift(world->records[body->slot].box, journey.shift),
                    journey.path);
    for (uint32_t i = 0; i < world->found.count; i++) {
        const sc_body *other = world->records[world->found.slots[i]].body;
        if (sc_convoy_place(other) != SC_NOBODY ||
            (is_kept_out && sc_is_blocked_by(body, other) && !sc_has_one_way_part(other)))
            continue;
        sc_note_pair_passing(mover, journey, (sc_journey){.body = other});
    }
}

void sc_note_children_passing(sc_mover *mover, sc_journey journey) {
    for (const sc_body *top = journey.body; (journey.body = sc_next_in_tree(top, journey.body));)
        sc_note_passing(mover, journey, false);
}
