#include "validate.h"
#include "driver.h"

#define RULE(condition, text)                                                                      \
    do {                                                                                           \
        if (!(condition)) return text;                                                             \
    } while (0)

/* The flags of a pair that say which sides have begun, and which of those are owed an End. */
enum { BEGUN_SIDES = 3, ENDING_SHIFT = 2 };

static const sc_body *living_body(const sc_world *world, uint32_t slot) {
    const sc_body *body = slot < world->slot_count ? world->records[slot].body : NULL;
    return body && body->world ? body : NULL;
}

static bool is_present(const sc_world *world, uint32_t slot) {
    return living_body(world, slot) && living_body(world, slot)->settings.is_active;
}

static const char *check_ties(const sc_body *body) {
    const sc_ties *ties = body->ties;
    RULE(body->convoy_place == 0, "no body is in a convoy between calls");
    if (!ties) return NULL;
    RULE(ties->crusher_count <= SC_MOST_CRUSHERS && isfinite(sc_length(ties->carry)),
         "a body's crushers and carry are in range");
    for (const sc_body *child = ties->first_child; child; child = child->ties->next_sibling)
        RULE(child->world == body->world && child->ties->parent == body,
             "a body lists only its own living children");
    const sc_body *parent = ties->parent, *previous = ties->previous_sibling;
    RULE(ties->root == (parent              ? parent->ties->root
                        : ties->first_child ? body
                                            : NULL),
         "a body knows the root of its tree");
    if (!parent) return NULL;
    RULE(ties->depth == parent->ties->depth + 1 &&
             (previous ? previous->ties->next_sibling : parent->ties->first_child) == body,
         "a child is listed by its parent");
    sc_vec at = sc_add(parent->position, ties->from_parent);
    RULE(sc_same(body->position, at) || !sc_in_range(at), "a child has followed its parent");
    return NULL;
}

static const char *check_living_record(const sc_record *record) {
    const sc_body *body = record->body;
    const sc_settings *settings = &body->settings;
    const sc_tuning *tuning = body->tuning;
    sc_tuning fresh;
    sc_set_max_slope(&fresh, tuning->max_slope);
    sc_box box = sc_box_shift(body->shape->bounds, body->position);
    RULE(body->owns_tuning == (tuning != sc_usual_tuning()), "only the usual tuning is shared");
    RULE(tuning->floor_cosine == fresh.floor_cosine, "a tuning has its slope's cosine");
    RULE(sc_in_range(body->position), "a position is within the limit");
    RULE(isfinite(body->velocity.x) && isfinite(body->velocity.y), "a velocity is finite");
    RULE(sc_is_zero(tuning->pull.earlier), "an earlier pull does not outlast its advance");
    RULE(body->clock == 0 && body->impacts == 0, "no body is in the middle of an advance");
    RULE(!body->placement || body->shape == &body->placement->shape,
         "a transformed body has its placed shape");
    RULE(sc_same(record->box.min, box.min) && sc_same(record->box.max, box.max),
         "a record has its body's box");
    RULE(record->owner == body->owner && record->layer == settings->layer,
         "a record has its body's owner and layer");
    RULE(record->interest == (settings->against | (tuning->mass > 0 ? settings->blocked_by : 0)),
         "a record has its body's interest");
    RULE(!settings->blocked_as_against || settings->blocked_by == settings->against,
         "blockedBy follows against until it is set");
    RULE(!(record->flags & SC_STATIC) == !settings->is_static &&
             !(record->flags & SC_BOX) == !sc_is_box(body->shape),
         "a record has its body's flags");
    RULE(!(record->flags & SC_PLAIN) ||
             (tuning->z == 0 && tuning->z_span == 0 && tuning->team == SC_NO_TEAM &&
              record->interest == settings->against),
         "a plain record has no z, no team and no other interest");
    return check_ties(body);
}

static const char *check_records(const sc_world *world) {
    RULE(world->slot_count <= world->slot_capacity, "the slots fit their storage");
    uint32_t living = 0, vacant = 0;
    uint64_t next_serial = 0;
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        const sc_record *record = &world->records[slot];
        const sc_body *body = record->body;
        RULE(!(record->flags & SC_PRESENT) == !is_present(world, slot),
             "the records of living, active bodies are the present ones");
        vacant += !body;
        uint64_t serial = body ? body->serial : record->last_serial;
        RULE(serial >= next_serial && serial < world->next_serial, "slots are in order of age");
        next_serial = serial + 1;
        if (!body) continue;
        RULE(body->slot == slot, "a body knows its slot");
        if (!body->world) continue;
        RULE(body->world == world, "a body knows its world");
        living++;
        const char *broken = check_living_record(record);
        if (broken) return broken;
    }
    RULE(living == world->body_count, "the living bodies are counted");
    RULE(vacant == world->vacant_count, "the vacant slots are counted");
    return NULL;
}

static bool is_listed(const sc_slot_list *list, uint32_t place, uint32_t slot) {
    return place < list->count && list->slots[place] == slot;
}

static const char *check_slot_lists(const sc_world *world) {
    uint32_t present = 0, advancing = 0;
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        const sc_body *body = living_body(world, slot);
        if (!body) continue;
        const uint32_t *places = body->list_places;
        const sc_slot_list *list = body->settings.is_static ? &world->statics : &world->moving;
        bool active = body->settings.is_active,
             advances = active && !sc_is_zero(body->velocity) && sc_body_root(body) == body;
        RULE(active ? is_listed(list, places[0], slot) : places[0] == SC_NO_SLOT,
             "a present body is among the moving or the static");
        RULE(advances ? is_listed(&world->advancing, places[1], slot) : places[1] == SC_NO_SLOT,
             "a present body with a velocity is among the advancing");
        present += active;
        advancing += advances;
    }
    RULE(present == world->moving.count + world->statics.count &&
             advancing == world->advancing.count,
         "the lists hold nothing else");
    return NULL;
}

static const char *check_stale(const sc_world *world, uint32_t *listed) {
    for (uint32_t i = 0; i < world->stale.count; i++) {
        RULE(world->stale.slots[i] < world->slot_count, "a stale slot exists");
        listed[world->stale.slots[i]]++;
    }
    for (uint32_t slot = 0; slot < world->slot_count; slot++)
        RULE(listed[slot] == world->records[slot].is_stale, "each stale record is listed once");
    return NULL;
}

static const char *check_static_boxes(const sc_world *world) {
    const sc_sorted_boxes *sorted = &world->static_boxes.settled;
    uint32_t settled = world->static_boxes.settled_count, alive = 0;
    RULE(settled <= world->statics.count, "only static bodies are settled");
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        const sc_record *record = &world->records[slot];
        RULE(!(record->flags & SC_SETTLED) ==
                 !(is_present(world, slot) && (record->flags & SC_STATIC) &&
                   record->body->list_places[0] < settled),
             "the settled bodies come first among the static");
    }
    for (uint32_t i = 0; settled > 0 && i < sorted->count; i++) {
        uint32_t slot = sorted->labels.items[i].slot;
        RULE(slot < world->slot_count, "a sorted box has a slot");
        if (!(world->records[slot].flags & SC_SETTLED)) continue;
        alive++;
        sc_float_box seen = sorted->boxes.items[i];
        sc_box box = world->records[slot].box;
        RULE(seen.min_x == (float)box.min.x && seen.min_y == (float)box.min.y &&
                 seen.negated_max_x == -(float)box.max.x && seen.negated_max_y == -(float)box.max.y,
             "a settled body's sorted box is current");
    }
    RULE(sorted->count == 0 || alive == settled, "the sorted boxes have every settled body");
    return NULL;
}

/* The length of a class's list or of a bucket's, or SC_NO_SLOT if it holds a stranger or a loop. */
static uint32_t list_length(const sc_world *world, bool is_class, uint32_t index) {
    const sc_grid *grid = &world->grid;
    uint32_t slot = is_class ? grid->classes[index].first : grid->buckets[index];
    uint32_t length = 0;
    for (uint32_t previous = SC_NO_SLOT; slot != SC_NO_SLOT; length++) {
        if (slot >= world->slot_count) return SC_NO_SLOT;
        const sc_grid_node *node = &grid->nodes[slot];
        sc_grid_links links = is_class ? node->in_class : node->in_bucket;
        uint32_t home = is_class ? (uint32_t)sc_grid_class_of(node) : node->bucket;
        if (!node->row_tag || home != index || links.previous != previous) return SC_NO_SLOT;
        previous = slot;
        slot = links.next;
    }
    return length;
}

static const char *check_grid_lists(const sc_world *world) {
    const sc_grid *grid = &world->grid;
    uint64_t members = 0, guests = 0, in_classes = 0, in_buckets = 0;
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        members += grid->nodes[slot].row_tag != 0;
        guests += grid->nodes[slot].row_tag != 0 && grid->nodes[slot].is_guest;
    }
    for (uint32_t i = 0; i < SC_GRID_CLASSES; i++) {
        if (!((grid->used_classes >> i) & 1)) continue;
        RULE(grid->classes[i].count > 0 && list_length(world, true, i) == grid->classes[i].count,
             "a class of the grid lists its members");
        in_classes += grid->classes[i].count;
        guests -= grid->classes[i].guest_count;
    }
    RULE(guests == 0, "the classes of the grid count their guests");
    for (uint32_t i = 0; grid->buckets && i <= grid->bucket_mask; i++)
        in_buckets += list_length(world, false, i);
    RULE(in_classes == members && in_buckets == members,
         "a member of the grid is in one class and one bucket");
    return NULL;
}

static const char *check_grid_places(const sc_world *world) {
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        const sc_record *record = &world->records[slot];
        int index = sc_grid_class_of(&world->grid.nodes[slot]);
        if (record->is_stale) continue;
        RULE((index < 0) == !(record->flags & SC_PRESENT), "the grid holds the present bodies");
        if (index < 0) continue;
        const sc_grid_class *class = &world->grid.classes[index];
        sc_vec size = sc_box_size(record->box);
        RULE(size.x <= class->reach.x && size.y <= class->reach.y &&
                 sc_boxes_meet(class->corners, sc_box_at(record->box.min)),
             "a class of the grid covers its members");
    }
    return NULL;
}

static const char *check_active_pairs(const sc_world *world, uint32_t *pins) {
    sc_pair_key last = 0;
    for (size_t i = 0; i < world->active_pairs.count; i++) {
        const sc_active_pair *pair = &world->active_pairs.items[i];
        const uint32_t *slots = pair->slots;
        RULE(slots[0] < slots[1] && slots[1] < world->slot_count, "a pair is of two slots");
        RULE(sc_key_of(slots[0], slots[1]) > last, "meetings are sorted, and each is there once");
        last = sc_key_of(slots[0], slots[1]);
        RULE(!((pair->flags >> ENDING_SHIFT) & BEGUN_SIDES & ~pair->flags),
             "only a side that has begun is owed an End");
        for (int side = 0; side < 2; side++) pins[slots[side]] += !!(pair->flags & BEGUN_SIDES);
    }
    return NULL;
}

static const char *check_hits(const sc_world *world, uint32_t *pins) {
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        const sc_body *body = living_body(world, slot);
        RULE(!body || sc_body_entry_count(body) <= body->hit_capacity,
             "a body's hits fit their storage");
        for (uint32_t i = 0; body && i < sc_body_entry_count(body); i++) {
            const sc_body *other = body->hits[i].other;
            RULE(other->slot < world->slot_count && world->records[other->slot].body == other,
                 "what a move hit keeps its slot");
            pins[other->slot]++;
        }
    }
    return NULL;
}

static const char *check_pins(const sc_world *world, const uint32_t *pins) {
    uint32_t unpinned = 0;
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        const sc_record *record = &world->records[slot];
        RULE(record->pins == pins[slot], "a slot has a pin for each begun pair and each hit");
        RULE(record->body || record->pins == 0, "a vacant slot has no pins");
        unpinned += record->body && !record->body->world && record->pins == 0;
    }
    for (uint32_t slot = world->first_unpinned; slot != SC_NO_SLOT; unpinned--) {
        RULE(unpinned > 0 && slot < world->slot_count && world->records[slot].body &&
                 !living_body(world, slot) && world->records[slot].pins == 0,
             "only removed bodies without pins wait to be vacated");
        slot = world->records[slot].body->list_places[0];
    }
    RULE(unpinned == 0, "every removed body without pins waits to be vacated");
    return NULL;
}

static const char *check_swept(const sc_world *world, const sc_hit_log *log) {
    RULE(log->hits.count <= log->hits.capacity && log->table.count <= log->table.capacity &&
             2 * log->hits.count <= log->table.count,
         "swept hits fit their storage");
    size_t entries = 0;
    for (size_t i = 0; i < log->table.count; i++) entries += log->table.items[i] != 0;
    for (size_t i = 0; i < log->hits.count; i++) {
        const sc_pair_hit *hit = &log->hits.items[i];
        RULE(hit->mover != hit->other && hit->mover < world->slot_count &&
                 hit->other < world->slot_count,
             "a swept hit is of two slots");
        const sc_pair_hit *found = sc_hit_log_find(log, sc_key_of(hit->mover, hit->other));
        RULE(found == hit || (found > hit && found->resets != hit->resets),
             "a pair's last hit can be found, and only a reset lets it have another");
        entries -= found == hit;
    }
    RULE(entries == 0, "the table has an entry for each swept pair");
    return NULL;
}

const char *sc_validate_world(const sc_world *world) {
    RULE(world->dispatch.is_under_way || world->dispatched_hits.hits.count == 0,
         "no swept hit is being told between calls");
    uint32_t *listed = allocate(world->slot_count * sizeof *listed);
    uint32_t *pins = allocate(world->slot_count * sizeof *pins);
    const char *broken = check_records(world);
    if (!broken) broken = check_slot_lists(world);
    if (!broken) broken = check_stale(world, listed);
    if (!broken) broken = check_static_boxes(world);
    if (!broken) broken = check_grid_lists(world);
    if (!broken) broken = check_grid_places(world);
    if (!broken) broken = check_active_pairs(world, pins);
    if (!broken) broken = check_hits(world, pins);
    if (!broken) broken = check_pins(world, pins);
    if (!broken) broken = check_swept(world, &world->hit_log);
    if (!broken) broken = check_swept(world, &world->dispatched_hits);
    if (!broken) broken = check_swept(world, &world->listed_hits);
    free(listed);
    free(pins);
    return broken;
}
