#include "writer.h"
#include <string.h>

static void append_byte(sc_writer *writer, uint64_t byte) {
    sc_bytes *bytes = writer->bytes;
    if (bytes->count == bytes->capacity && !writer->has_failed)
        writer->has_failed = !SC_RESERVE(writer->allocator, *bytes, 2 * bytes->count + 256);
    if (!writer->has_failed) bytes->items[bytes->count++] = (uint8_t)byte;
}

static void append_whole(sc_writer *writer, uint64_t value) {
    for (; value > 127; value >>= 7) append_byte(writer, value | 128);
    append_byte(writer, value);
}

void sc_write_fixed(sc_writer *writer, uint64_t value, int size) {
    if (!writer->bytes) writer->hash = sc_mix(writer->hash, value);
    for (int i = 0; writer->bytes && i < size; i++) append_byte(writer, value >> 8 * i);
}

void sc_write_whole(sc_writer *writer, uint64_t value) {
    if (writer->bytes)
        append_whole(writer, value);
    else
        writer->hash = sc_mix(writer->hash, value);
}

static void write_signed(sc_writer *writer, int64_t value) {
    sc_write_whole(writer, value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1);
}

/* Adding zero turns -0 into 0: which of them a script gets depends on its Lua. */
static void write_number(sc_writer *writer, double value) {
    uint64_t bits = 0;
    value += 0.0;
    memcpy(&bits, &value, sizeof bits);
    sc_write_fixed(writer, bits, sizeof bits);
}

static void write_vec(sc_writer *writer, sc_vec vec) {
    write_number(writer, vec.x);
    write_number(writer, vec.y);
}

static void write_string(sc_writer *writer, const sc_name *name) {
    sc_write_whole(writer, name->length);
    for (size_t i = 0; i < name->length; i++) sc_write_fixed(writer, (uint8_t)name->text[i], 1);
}

void sc_write_name(sc_writer *writer, const sc_name *name) {
    sc_write_whole(writer, name->kind);
    if (name->kind == SC_STRING_NAME)
        write_string(writer, name);
    else if (name->kind == SC_WHOLE_NAME)
        write_signed(writer, name->whole);
    else
        write_number(writer, name->number);
}

void sc_write_layers(sc_writer *writer, const sc_layer_names *layers) {
    sc_write_whole(writer, (uint64_t)layers->count);
    for (int i = 0; i < layers->count; i++) write_string(writer, &layers->names[i]);
}

static void write_piece(sc_writer *writer, const sc_piece *piece) {
    if (sc_piece_is_box(piece)) {
        sc_write_whole(writer, SC_BOX_PIECE);
        write_vec(writer, piece->bounds.min);
        write_vec(writer, piece->bounds.max);
        return;
    }
    sc_write_whole(writer, piece->stretched ? SC_STRETCHED_PIECE : SC_ROUND_PIECE);
    if (piece->stretched) {
        write_vec(writer, piece->axes[0]);
        write_vec(writer, piece->axes[1]);
    } else {
        write_number(writer, piece->radius);
    }
    sc_write_whole(writer, (uint64_t)piece->count);
    for (int i = 0; i < piece->count; i++) write_vec(writer, piece->points[i]);
}

void sc_write_outline(sc_writer *writer, const sc_shape *shape) {
    sc_write_whole(writer, shape->kind);
    if (shape->kind == SC_MASK) {
        write_signed(writer, (int64_t)shape->bounds.min.x);
        write_signed(writer, (int64_t)shape->bounds.min.y);
        sc_write_whole(writer, (uint64_t)shape->mask->width);
        sc_write_whole(writer, (uint64_t)shape->mask->height);
        sc_write_whole(writer, shape->grain);
    } else if (shape->kind == SC_TILE_MAP) {
        sc_write_whole(writer, (uint64_t)shape->map->cols);
        sc_write_whole(writer, (uint64_t)shape->map->rows);
        write_vec(writer, shape->map->tile_size);
    } else {
        write_vec(writer, shape->bounds.min);
        write_vec(writer, shape->bounds.max);
        write_vec(writer, shape->size);
        sc_write_whole(writer, (uint64_t)shape->figure.piece_count);
        for (int i = 0; i < shape->figure.piece_count; i++)
            write_piece(writer, &shape->figure.pieces[i]);
    }
}

static unsigned flags_of(const sc_saved_body *saved, const sc_saved_extras *extras) {
    const sc_settings *settings = &saved->settings;
    return (saved->is_removed ? SC_IS_REMOVED : 0U) | (settings->is_static ? SC_IS_STATIC : 0U) |
           (settings->is_sensor ? SC_IS_SENSOR : 0U) | (settings->is_active ? SC_IS_ACTIVE : 0U) |
           (settings->drops_through ? SC_DROPS_THROUGH : 0U) |
           (settings->slides_on_walls ? SC_SLIDES_ON_WALLS : 0U) |
           (settings->is_carrier ? SC_IS_CARRIER : 0U) |
           (settings->is_pushable ? SC_IS_PUSHABLE : 0U) |
           (settings->against != UINT64_MAX ? SC_HAS_AGAINST : 0U) |
           (settings->blocked_as_against ? 0U : SC_HAS_BLOCKED_BY) |
           (saved->tuning.team != SC_NO_TEAM ? SC_HAS_TEAM : 0U) |
           (extras && extras->parent != SC_NO_NUMBER ? SC_HAS_PARENT : 0U);
}

static void write_numbers(sc_writer *writer, const sc_saved_body *saved,
                          const sc_saved_extras *extras) {
    const sc_body_number *numbers = sc_body_numbers();
    double values[SC_BODY_NUMBERS];
    uint64_t unusual = 0;
    for (uint64_t left =
             sc_bits_range(0, SC_BODY_NUMBERS) & ~(uint64_t)(extras ? 0 : SC_EXTRA_NUMBERS);
         left; left &= left - 1) {
        int i = sc_bits_lowest(left);
        const char *holder = SC_EXTRA_NUMBERS >> i & 1 ? (const char *)extras : (const char *)saved;
        memcpy(&values[i], holder + numbers[i].offset, sizeof *values);
        unusual |= (uint64_t)(values[i] != numbers[i].usual) << i;
    }
    sc_write_whole(writer, unusual);
    for (; unusual; unusual &= unusual - 1) write_number(writer, values[sc_bits_lowest(unusual)]);
}

static void write_touch(sc_writer *writer, sc_vec normal, sc_vec point, int col, int row) {
    write_vec(writer, normal);
    write_vec(writer, point);
    sc_write_whole(writer, (uint64_t)col);
    if (col) sc_write_whole(writer, (uint64_t)row);
}

void sc_write_body(sc_writer *writer, const sc_snapshot *snapshot, size_t number, uint64_t entity,
                   uint64_t shape) {
    const sc_saved_body *saved = &snapshot->bodies.items[number];
    const sc_saved_extras *extras = sc_extras_of(snapshot, saved);
    const sc_settings *settings = &saved->settings;
    unsigned flags = flags_of(saved, extras);
    sc_write_whole(writer, saved->serial - (number ? saved[-1].serial + 1 : 0));
    sc_write_whole(writer, entity);
    sc_write_whole(writer, shape);
    sc_write_whole(writer, flags);
    sc_write_whole(writer, settings->layer);
    sc_write_whole(writer, settings->one_way);
    if (flags & SC_HAS_AGAINST) sc_write_whole(writer, settings->against);
    if (flags & SC_HAS_BLOCKED_BY) sc_write_whole(writer, settings->blocked_by);
    if (flags & SC_HAS_TEAM) write_signed(writer, saved->tuning.team);
    if (extras && (flags & SC_HAS_PARENT)) sc_write_whole(writer, extras->parent);
    write_numbers(writer, saved, extras);

    sc_write_whole(writer, extras ? extras->crusher_count : 0);
    for (uint32_t i = 0; extras && i < extras->crusher_count; i++)
        sc_write_whole(writer, extras->crushers[i]);
    sc_write_whole(writer, saved->hit_count);
    sc_write_whole(writer, saved->supports);
    for (uint32_t i = 0, count = sc_saved_entry_count(saved); i < count; i++) {
        const sc_saved_hit *hit = &snapshot->hits.items[saved->first_hit + i];
        sc_write_whole(writer, hit->other);
        write_touch(writer, hit->normal, hit->point, hit->col, hit->row);
    }
}

static void write_log(sc_writer *writer, const sc_saved_log *log) {
    sc_write_whole(writer, log->count);
    for (size_t i = 0; i < log->count; i++) {
        const sc_pair_hit *logged = &log->items[i];
        sc_write_whole(writer, logged->mover);
        sc_write_whole(writer, logged->other);
        sc_write_whole(writer, logged->was_overlapping);
        write_touch(writer, logged->hit.normal, logged->hit.point, logged->hit.col,
                    logged->hit.row);
    }
}

void sc_write_events(sc_writer *writer, const sc_snapshot *snapshot) {
    sc_write_whole(writer, snapshot->pairs.count);
    for (size_t i = 0; i < snapshot->pairs.count; i++) {
        const sc_active_pair *pair = &snapshot->pairs.items[i];
        sc_write_whole(writer, pair->slots[0]);
        sc_write_whole(writer, pair->slots[1]);
        sc_write_whole(writer, pair->flags);
    }
    write_log(writer, &snapshot->new_hits);
    write_log(writer, &snapshot->listed_hits);
}
