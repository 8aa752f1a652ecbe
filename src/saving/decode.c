#include "decode.h"
#include "../geometry/trig.h"
#include <stdio.h>
#include <string.h>

/* Two bodies at the coordinate limit, whose shapes reach twice as far, touch well within this. */
#define FARTHEST_TOUCH (10 * SC_MAX_COORDINATE)
#define OLDEST_AGE ((uint64_t)1 << 62)
#define LARGEST_TEAM ((int64_t)1 << 53)
/* Transformed shapes are the one thing for which a few bytes can claim much memory. */
#define MOST_ROOM ((size_t)1 << 30)

enum { MOST_ITEMS = 1 << 30, LEAST_BODY_SIZE = 10, LEAST_TOUCH_SIZE = 34 };

static sc_name read_string(sc_reader *reader, const char *what) {
    sc_name name = {.kind = SC_STRING_NAME};
    name.length = sc_read_count(reader, UINT32_MAX, 1, what);
    name.text = (const char *)reader->next;
    reader->next += name.length;
    return name;
}

static void read_names(sc_decoded *decoded) {
    const char *what = "entity's name";
    sc_reader *reader = &decoded->reader;
    decoded->layers.count = (int)sc_read_count(reader, SC_MAX_LAYERS, 1, "count of layers");
    for (int i = 0; i < decoded->layers.count; i++)
        decoded->layers.names[i] = read_string(reader, "layer's name");
    uint32_t count = sc_read_count(reader, MOST_ITEMS, 2 + LEAST_BODY_SIZE, "count of entities");
    while (decoded->entities.count < count && !reader->bad) {
        sc_name name = {.kind = (sc_name_kind)sc_read_whole(reader, SC_NUMBER_NAME, what)};
        if (name.kind == SC_STRING_NAME)
            name = read_string(reader, what);
        else if (name.kind == SC_WHOLE_NAME)
            name.whole = sc_read_signed(reader, INT64_MAX, what);
        else
            name.number = sc_read_number(reader, -HUGE_VAL, HUGE_VAL, what);
        sc_expect_memory(reader, SC_APPEND(decoded->allocator, decoded->entities, name));
    }
}

static bool is_unit(sc_vec vec) {
    return fabs(sc_length(vec) - 1) <= SC_SINE_TIE;
}

static sc_hit read_touch(sc_reader *reader, bool needs_normal) {
    sc_hit hit = {0};
    hit.normal = sc_read_vec(reader, 2, "normal");
    sc_expect(reader, is_unit(hit.normal) || (!needs_normal && sc_is_zero(hit.normal)), "normal");
    hit.point = sc_read_vec(reader, FARTHEST_TOUCH, "hit's point");
    hit.col = (int)sc_read_whole(reader, SC_MAX_TILE_CELLS, "hit's cell");
    if (hit.col) hit.row = (int)sc_read_whole(reader, SC_MAX_TILE_CELLS, "hit's cell");
    sc_expect(reader, !hit.col || hit.row, "hit's cell");
    return hit;
}

static uint64_t read_layer_set(sc_decoded *decoded, const char *what) {
    int count = decoded->layers.count;
    return sc_read_whole(&decoded->reader, count ? sc_bits_range(0, count) : 0, what);
}

static void read_settings(sc_decoded *decoded, uint64_t flags, sc_saved_body *saved) {
    sc_reader *reader = &decoded->reader;
    sc_settings *settings = &saved->settings;
    *settings = (sc_settings){.is_static = flags & SC_IS_STATIC,
                              .is_sensor = flags & SC_IS_SENSOR,
                              .is_active = flags & SC_IS_ACTIVE,
                              .drops_through = flags & SC_DROPS_THROUGH,
                              .slides_on_walls = flags & SC_SLIDES_ON_WALLS,
                              .is_carrier = flags & SC_IS_CARRIER,
                              .is_pushable = flags & SC_IS_PUSHABLE,
                              .blocked_as_against = !(flags & SC_HAS_BLOCKED_BY)};
    settings->layer = (uint8_t)sc_read_index(reader, (size_t)decoded->layers.count, "layer");
    settings->one_way = (uint8_t)sc_read_whole(reader, SC_RIGHT, "oneWay");
    settings->against = flags & SC_HAS_AGAINST ? read_layer_set(decoded, "against") : UINT64_MAX;
    settings->blocked_by =
        flags & SC_HAS_BLOCKED_BY ? read_layer_set(decoded, "blockedBy") : settings->against;
    saved->tuning.team =
        flags & SC_HAS_TEAM ? sc_read_signed(reader, LARGEST_TEAM, "team") : SC_NO_TEAM;
}

/* Returns whether any number of its tuning is unusual. */
static bool read_numbers(sc_reader *reader, sc_saved_body *saved, sc_saved_extras *extras) {
    const sc_body_number *numbers = sc_body_numbers();
    uint64_t unusual = sc_read_whole(reader, sc_bits_range(0, SC_BODY_NUMBERS), "set of numbers");
    for (int i = 0; i < SC_BODY_NUMBERS; i++) {
        const sc_body_number *number = &numbers[i];
        double value = (unusual >> i) & 1
                           ? sc_read_number(reader, number->low, number->high, number->name)
                           : number->usual;
        char *holder = SC_EXTRA_NUMBERS >> i & 1 ? (char *)extras : (char *)saved;
        memcpy(holder + number->offset, &value, sizeof value);
    }
    sc_expect(reader, is_unit(saved->tuning.up), "up direction");
    sc_set_max_slope(&saved->tuning, saved->tuning.max_slope);
    if (extras->transform.angle != 0)
        extras->transform.turn = sc_direction(extras->transform.angle);
    return unusual & SC_TUNING_NUMBERS;
}

static void read_hits(sc_decoded *decoded, sc_saved_body *saved, uint32_t body_count) {
    sc_reader *reader = &decoded->reader;
    sc_snapshot *snapshot = &decoded->snapshot;
    saved->first_hit = (uint32_t)snapshot->hits.count;
    saved->hit_count = sc_read_count(reader, MOST_ITEMS, LEAST_TOUCH_SIZE, "count of hits");
    saved->supports = (uint8_t)sc_read_index(reader, 1 << SC_SUPPORT_KINDS, "set of supports");
    for (uint32_t i = 0; i < sc_saved_entry_count(saved) && !reader->bad; i++) {
        uint32_t other = sc_read_index(reader, body_count, "hit's body");
        sc_expect(reader, other != snapshot->bodies.count, "hit's body");
        sc_hit hit = read_touch(reader, true);
        sc_saved_hit entry = {other, hit.col, hit.row, hit.normal, hit.point};
        if (sc_expect(reader, snapshot->hits.count < MOST_ITEMS, "count of hits"))
            sc_expect_memory(reader, SC_APPEND(decoded->allocator, snapshot->hits, entry));
    }
}

static size_t room_for(sc_reader *reader, const sc_shape *shape, const sc_transform *transform) {
    if (transform->angle == 0 && sc_transform_is_identity(transform)) return 0;
    bool is_possible =
        shape->kind != SC_TILE_MAP && sc_transform_check(shape, transform) == SC_TRANSFORM_OK;
    return sc_expect(reader, is_possible, "transform")
               ? sizeof(sc_placement) + sc_transformed_storage_size(shape, transform)
               : 0;
}

static void check_ties(sc_reader *reader, const sc_saved_body *saved, sc_saved_extras *extras,
                       sc_kind kind) {
    bool is_child = extras->parent != SC_NO_NUMBER;
    extras->has_ties = is_child || extras->crusher_count > 0 || !sc_is_zero(extras->carry);
    sc_expect(reader, !(saved->is_removed && extras->has_ties), "removed body");
    sc_expect(reader,
              is_child ? kind != SC_TILE_MAP && !saved->supports
                       : sc_is_zero(extras->offset) && extras->angle == 0,
              "attached body");
}

static bool add_extras(sc_decoded *decoded, sc_saved_body *saved, sc_saved_extras extras) {
    saved->extras = (uint32_t)decoded->snapshot.extras.count;
    return sc_expect_memory(&decoded->reader,
                            SC_APPEND(decoded->allocator, decoded->snapshot.extras, extras));
}

static void read_body(sc_decoded *decoded, uint32_t body_count) {
    sc_reader *reader = &decoded->reader;
    sc_snapshot *snapshot = &decoded->snapshot;
    size_t number = snapshot->bodies.count;
    sc_saved_body saved = {.extras = SC_NO_NUMBER};
    sc_saved_extras extras = sc_no_extras();
    sc_decoded_body body = {0};
    saved.serial = sc_read_whole(reader, OLDEST_AGE, "age") +
                   (number ? snapshot->bodies.items[number - 1].serial + 1 : 0);
    sc_expect(reader, saved.serial < snapshot->next_serial, "age");
    body.entity = sc_read_index(reader, decoded->entities.count, "body's entity");
    body.shape = sc_read_index(reader, decoded->shapes.count, "body's shape");
    uint64_t flags = sc_read_whole(reader, SC_BODY_FLAGS, "set of flags");
    saved.is_removed = flags & SC_IS_REMOVED;
    read_settings(decoded, flags, &saved);
    if (flags & SC_HAS_PARENT) extras.parent = sc_read_index(reader, body_count, "parent");
    body.is_tuned = read_numbers(reader, &saved, &extras) || (flags & SC_HAS_TEAM);
    extras.crusher_count = sc_read_count(reader, SC_MOST_CRUSHERS, 1, "count of crushers");
    for (uint32_t i = 0; i < extras.crusher_count; i++) {
        extras.crushers[i] = sc_read_whole(reader, snapshot->next_serial - 1, "crusher");
        sc_expect(reader, extras.crushers[i] != saved.serial, "crusher");
    }
    read_hits(decoded, &saved, body_count);
    if (reader->bad) return;

    const sc_shape *shape = &decoded->shapes.items[body.shape].outline;
    body.room = room_for(reader, shape, &extras.transform);
    check_ties(reader, &saved, &extras, shape->kind);
    bool keeps_last_hits = saved.is_removed && sc_saved_entry_count(&saved) > 0;
    if (body.room || extras.has_ties || keeps_last_hits) add_extras(decoded, &saved, extras);
    sc_expect_memory(reader, SC_APPEND(decoded->allocator, snapshot->bodies, saved) &&
                                 SC_APPEND(decoded->allocator, decoded->bodies, body));
}

static void read_bodies(sc_decoded *decoded) {
    sc_reader *reader = &decoded->reader;
    sc_snapshot *snapshot = &decoded->snapshot;
    snapshot->next_serial = sc_read_whole(reader, OLDEST_AGE, "age");
    uint32_t count = sc_read_count(reader, MOST_ITEMS, LEAST_BODY_SIZE, "count of bodies");
    size_t living = 0, entities = 0, room = 0;
    for (uint32_t i = 0; i < count; i++) {
        read_body(decoded, count);
        if (reader->bad) return;
        const sc_decoded_body *body = &decoded->bodies.items[i];
        sc_expect(reader, body->entity <= entities, "body's entity");
        entities += body->entity == entities;
        living += !snapshot->bodies.items[i].is_removed;
        sc_expect(reader, living <= SC_MAX_BODIES, "count of bodies");
        sc_expect(reader, body->room <= MOST_ROOM - room,
                  "size: its transformed shapes take more than 1 GiB");
        room += body->room;
    }
    sc_expect(reader, entities == decoded->entities.count, "count of entities");
}

static uint32_t parent_of(const sc_snapshot *snapshot, uint32_t number) {
    const sc_saved_extras *extras = sc_extras_of(snapshot, &snapshot->bodies.items[number]);
    return extras ? extras->parent : SC_NO_NUMBER;
}

/* Climbs to a root or to a body whose depth is known, and notes the depths on the way there. */
static bool measure_chain(sc_decoded *decoded, uint32_t child) {
    const sc_snapshot *snapshot = &decoded->snapshot;
    sc_decoded_body *bodies = decoded->bodies.items;
    uint32_t top = child, depth = 0;
    for (; !bodies[top].depth && parent_of(snapshot, top) != SC_NO_NUMBER; depth++) {
        if (depth == SC_MAX_CHAIN) return false;
        top = parent_of(snapshot, top);
    }
    depth += bodies[top].depth;
    for (uint32_t at = child; at != top; at = parent_of(snapshot, at)) bodies[at].depth = depth--;
    return bodies[child].depth <= SC_MAX_CHAIN;
}

static void check_trees(sc_decoded *decoded) {
    sc_reader *reader = &decoded->reader;
    sc_snapshot *snapshot = &decoded->snapshot;
    for (uint32_t i = 0; i < snapshot->bodies.count && !reader->bad; i++) {
        if (parent_of(snapshot, i) == SC_NO_NUMBER) continue;
        sc_saved_body *parent = &snapshot->bodies.items[parent_of(snapshot, i)];
        if (parent->extras == SC_NO_NUMBER && !add_extras(decoded, parent, sc_no_extras())) return;
        sc_saved_extras *above = &snapshot->extras.items[parent->extras];
        above->has_ties = true;
        const sc_transform *own = &sc_extras_of(snapshot, &snapshot->bodies.items[i])->transform;
        sc_expect(reader, !parent->is_removed, "parent");
        sc_expect(reader, measure_chain(decoded, i), "chain of parents");
        sc_expect(reader, sc_same(own->scale, above->transform.scale) && sc_is_zero(own->origin),
                  "attached body");
    }
}

static void read_pairs(sc_decoded *decoded) {
    sc_reader *reader = &decoded->reader;
    sc_snapshot *snapshot = &decoded->snapshot;
    uint32_t count = sc_read_count(reader, MOST_ITEMS, 3, "count of pairs");
    for (sc_pair_key last = 0; snapshot->pairs.count < count && !reader->bad;) {
        sc_active_pair pair = {0};
        pair.slots[0] = sc_read_index(reader, snapshot->bodies.count, "pair");
        pair.slots[1] = sc_read_index(reader, snapshot->bodies.count, "pair");
        pair.flags = (uint32_t)sc_read_whole(reader, SC_PAIR_BEGUN | SC_PAIR_ENDING, "pair");
        sc_pair_key key = sc_key_of(pair.slots[0], pair.slots[1]);
        uint32_t begun = pair.flags & SC_PAIR_BEGUN, ending = pair.flags >> 2;
        sc_expect(reader,
                  pair.slots[0] < pair.slots[1] && key > last && begun && !(ending & ~begun),
                  "pair");
        last = key;
        sc_expect_memory(reader, SC_APPEND(decoded->allocator, snapshot->pairs, pair));
    }
}

static int compare_keys(const void *a, const void *b) {
    return SC_ORDER(*(const sc_pair_key *)a, *(const sc_pair_key *)b);
}

static void read_log(sc_decoded *decoded, sc_saved_log *log) {
    sc_reader *reader = &decoded->reader;
    uint32_t count = sc_read_count(reader, MOST_ITEMS, LEAST_TOUCH_SIZE, "count of impacts");
    for (decoded->keys.count = 0; log->count < count && !reader->bad;) {
        sc_pair_hit logged = {0};
        logged.mover = sc_read_index(reader, decoded->bodies.count, "impact");
        logged.other = sc_read_index(reader, decoded->bodies.count, "impact");
        logged.was_overlapping = sc_read_whole(reader, 1, "impact");
        logged.hit = read_touch(reader, !logged.was_overlapping);
        sc_expect(reader, logged.mover != logged.other, "impact");
        sc_expect_memory(reader, SC_APPEND(decoded->allocator, *log, logged) &&
                                     SC_APPEND(decoded->allocator, decoded->keys,
                                               sc_key_of(logged.mover, logged.other)));
    }
    sc_pair_key *keys = decoded->keys.items;
    sc_sort(keys, decoded->keys.count, sizeof *keys, compare_keys);
    for (size_t i = 1; i < decoded->keys.count; i++)
        sc_expect(reader, keys[i] != keys[i - 1], "impact");
}

static uint64_t fixed_at(const uint8_t *bytes, int from, int to) {
    return sc_read_fixed(&(sc_reader){.next = bytes + from, .end = bytes + to}, to - from, "");
}

/* A later version may change all that follows its number. */
static const char *check_header(const uint8_t *bytes, size_t size) {
    const char *cut_off = "the saved world is cut off";
    if (size == 0 ||
        memcmp(bytes, SC_FORMAT_NAME, size < SC_VERSION_AT ? size : SC_VERSION_AT) != 0)
        return "the bytes are not a saved world";
    if (size < SC_LENGTH_AT) return cut_off;
    uint64_t version = fixed_at(bytes, SC_VERSION_AT, SC_LENGTH_AT);
    if (version > SC_FORMAT_VERSION)
        return "the saved world is in a later version of the format: it needs a newer sdlcollide";
    if (size < SC_HEADER_SIZE + SC_CRC_SIZE) return cut_off;
    uint64_t length = fixed_at(bytes, SC_LENGTH_AT, SC_HEADER_SIZE);
    if (length > size) return cut_off;
    if (length < size) return "the saved world is damaged: more bytes follow its end";
    size -= SC_CRC_SIZE;
    if (version == 0 || fixed_at(bytes + size, 0, SC_CRC_SIZE) != sc_crc32(bytes, size))
        return "the saved world is damaged";
    return NULL;
}

bool sc_decode(sc_decoded *decoded, const uint8_t *bytes, size_t size,
               const sc_allocator *allocator) {
    const char *problem = check_header(bytes, size);
    if (problem) {
        (void)snprintf(decoded->problem, sizeof decoded->problem, "%s", problem);
        return false;
    }
    sc_reader *reader = &decoded->reader;
    *reader = (sc_reader){.next = bytes + SC_HEADER_SIZE, .end = bytes + size - SC_CRC_SIZE};
    decoded->allocator = allocator;
    read_names(decoded);
    sc_read_shapes(decoded);
    read_bodies(decoded);
    check_trees(decoded);
    read_pairs(decoded);
    read_log(decoded, &decoded->snapshot.new_hits);
    read_log(decoded, &decoded->snapshot.listed_hits);
    if (sc_expect(reader, reader->next == reader->end, "length")) return true;
    (void)snprintf(decoded->problem, sizeof decoded->problem, "the saved world has a bad %s",
                   reader->bad);
    return false;
}

void sc_decoded_release(sc_decoded *decoded, const sc_allocator *allocator) {
    SC_RELEASE(allocator, decoded->entities);
    SC_RELEASE(allocator, decoded->shapes);
    SC_RELEASE(allocator, decoded->pieces);
    SC_RELEASE(allocator, decoded->points);
    SC_RELEASE(allocator, decoded->tiles);
    SC_RELEASE(allocator, decoded->bodies);
    SC_RELEASE(allocator, decoded->keys);
    sc_snapshot_release(&decoded->snapshot, allocator);
}
