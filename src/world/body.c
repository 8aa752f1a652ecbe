/* Keeps the world's records, lists and grid in step with its bodies. */
#include "../geometry/trig.h"
#include "world.h"

enum { PRESENT_PLACE, ADVANCING_PLACE };

void sc_body_init(sc_body *body, const sc_shape *shape, const void *owner) {
    *body = (sc_body){.shape = shape, .owner = owner, .tuning = sc_usual_tuning()};
    body->settings =
        (sc_settings){.against = UINT64_MAX, .blocked_as_against = true, .is_active = true};
}

const sc_tuning *sc_usual_tuning(void) {
    static const sc_tuning usual = {.restitution = 1,
                                    .team = SC_NO_TEAM,
                                    .max_slope = SC_PI / 4,
                                    .floor_cosine = 0x1.6a09e667f3bcdp-1,
                                    .up = {0, -1}};
    return &usual;
}

void sc_set_max_slope(sc_tuning *tuning, double max_slope) {
    tuning->max_slope = max_slope;
    tuning->floor_cosine = sc_max(sc_direction(max_slope).x, 0);
}

sc_tuning *sc_body_keep_tuning(sc_body *body, sc_tuning *room) {
    *room = *body->tuning;
    body->tuning = room;
    body->owns_tuning = true;
    return room;
}

const sc_transform *sc_body_transform(const sc_body *body) {
    static const sc_transform identity = {.turn = {1, 0}, .scale = {1, 1}};
    return body->placement ? &body->placement->transform : &identity;
}

bool sc_body_is_placed_so(const sc_body *body, const sc_shape *source,
                          const sc_transform *transform) {
    const sc_transform *now = sc_body_transform(body);
    return sc_body_source(body) == source && now->angle == transform->angle &&
           sc_same(now->scale, transform->scale) && sc_same(now->origin, transform->origin);
}

void sc_body_place(sc_body *body, sc_placement *room, const sc_shape *source,
                   const sc_transform *transform) {
    if (sc_body_is_placed_so(body, source, transform)) return;
    body->placement = sc_needs_placement(source, transform) ? room : NULL;
    if (body->placement) sc_placement_set(room, source, transform);
    body->shape = body->placement ? &room->shape : source;
    sc_body_changed(body);
}

static void set_listed(sc_slot_list *list, sc_body *body, int which, bool belongs) {
    uint32_t place = body->list_places[which];
    if (belongs == (place != SC_NO_SLOT)) return;
    if (belongs) {
        body->list_places[which] = list->count;
        list->slots[list->count++] = body->slot;
        return;
    }
    uint32_t last = list->slots[--list->count];
    list->slots[place] = last;
    body->world->records[last].body->list_places[which] = place;
    body->list_places[which] = SC_NO_SLOT;
}

void sc_body_set_velocity(sc_body *body, sc_vec velocity) {
    body->velocity = velocity;
    if (body->world)
        set_listed(&body->world->advancing, body, ADVANCING_PLACE,
                   body->settings.is_active && !sc_is_zero(velocity) && sc_body_root(body) == body);
}

void sc_body_keep_advancing(sc_body *body) {
    set_listed(&body->world->advancing, body, ADVANCING_PLACE, true);
}

/* Swaps a settled body to just behind the others that are. */
static void unsettle(sc_world *world, sc_record *record) {
    uint32_t *slots = world->statics.slots, *place = &record->body->list_places[PRESENT_PLACE];
    uint32_t last = --world->static_boxes.settled_count, other = slots[last];
    slots[last] = slots[*place];
    slots[*place] = other;
    world->records[other].body->list_places[PRESENT_PLACE] = *place;
    *place = last;
    record->flags &= (uint8_t)~SC_SETTLED;
}

void sc_body_changed(sc_body *body) {
    sc_settings *settings = &body->settings;
    const sc_tuning *tuning = body->tuning;
    if (settings->blocked_as_against) settings->blocked_by = settings->against;

    sc_world *world = body->world;
    if (!world) return;

    sc_record *record = &world->records[body->slot];
    if (record->flags & SC_SETTLED) unsettle(world, record);
    bool was_static = record->flags & SC_STATIC;
    if (was_static != settings->is_static)
        set_listed(was_static ? &world->statics : &world->moving, body, PRESENT_PLACE, false);
    set_listed(settings->is_static ? &world->statics : &world->moving, body, PRESENT_PLACE,
               settings->is_active);
    sc_body_set_velocity(body, body->velocity);

    world->layers_changed |=
        record->interest != settings->against || record->layer != settings->layer;
    record->interest = settings->against | (tuning->mass > 0 ? settings->blocked_by : 0);
    record->owner = body->owner;
    record->layer = settings->layer;
    bool plain = tuning->z == 0 && tuning->z_span == 0 && tuning->team == SC_NO_TEAM &&
                 record->interest == settings->against && !(body->ties && body->ties->root);
    record->flags =
        (uint8_t)((settings->is_active ? SC_PRESENT : 0) | (settings->is_static ? SC_STATIC : 0) |
                  (sc_is_box(body->shape) ? SC_BOX : 0) | (plain ? SC_PLAIN : 0));
    record->box = sc_box_shift(body->shape->bounds, body->position);
    sc_world_note_move(world, body->slot);
}

void sc_world_note_move(sc_world *world, uint32_t slot) {
    sc_record *record = &world->records[slot];
    if (record->flags & SC_SETTLED) unsettle(world, record);
    if (record->is_stale) return;
    record->is_stale = true;
    world->stale.slots[world->stale.count++] = slot;
}

void sc_world_update_grid(sc_world *world) {
    for (uint32_t i = 0; i < world->stale.count; i++) {
        uint32_t slot = world->stale.slots[i];
        world->records[slot].is_stale = false;
        sc_grid_update(&world->grid, slot, &world->records[slot]);
    }
    world->stale.count = 0;
}

void sc_world_gather(sc_world *world, sc_box box, sc_vec path) {
    if (world->stale.count) sc_world_update_grid(world);
    world->found.count = sc_grid_find(&world->grid, world->records,
                                      sc_box_grow(box, 4 * SC_EPSILON), path, world->found.slots);
}

void sc_world_search(sc_world *world, sc_box box, sc_vec path) {
    sc_world_gather(world, box, path);
    if (world->found.count > 1) sc_sort_slots(world->found.slots, world->found.count);
}
