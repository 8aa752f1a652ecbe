#include "grid_cells.h"
#include <string.h>

/* Cells are 2^level / 16 wide. */
enum { TOP_LEVEL = 35, SPARE_CLASS = SC_GRID_CLASSES - 1 };
/* A guest's cells are up to this many levels above its own, and it joins no fuller bucket. */
enum { GUEST_LEVELS = 2, FULL_BUCKET = 12 };
/* Testing this many boxes is quicker than working out which cells to read. */
enum { FEW_MEMBERS = 6 };
/* A path of more cells than this is first cut to the part on which a class has members. */
enum { LONG_PATH = 8 };

void sc_grid_reset(sc_grid *grid, sc_grid_node *nodes, uint32_t node_count, uint32_t *buckets,
                   uint32_t bucket_count) {
    grid->nodes = memset(nodes, 0, node_count * sizeof *nodes);
    grid->buckets = memset(buckets, 0xff, bucket_count * sizeof *buckets);
    grid->bucket_mask = bucket_count - 1;
    grid->row_stride = sc_golden_stride(bucket_count);
    grid->used_classes = 0;
}

static int level_for(double size) {
    return sc_bits_highest((uint64_t)(int64_t)(size * (1.7 * 32)) | 1);
}

static uint32_t class_code(int x_level, int y_level) {
    return (uint32_t)x_level << 8 | (uint32_t)y_level;
}

/* Cells are square unless a body is far longer than it is wide: fewer classes, faster queries. */
static uint32_t code_for(sc_vec size) {
    int x = level_for(size.x), y = level_for(size.y), longer = sc_max_int(x, y);
    return class_code(longer - (longer - x) / 4 * 4, longer - (longer - y) / 4 * 4);
}

static double cells_per_unit(uint32_t level) {
    return 16 / (double)((uint64_t)1 << (level & 0xff));
}

/* When classes run out, the spare one takes any body into a few huge cells. */
static int class_for(sc_grid *grid, uint32_t code) {
    for (uint64_t left = grid->used_classes; left; left &= left - 1)
        if (grid->classes[sc_bits_lowest(left)].code == code) return sc_bits_lowest(left);
    uint64_t spare = (uint64_t)1 << SPARE_CLASS;
    int index = sc_bits_lowest(~grid->used_classes | spare);
    uint64_t bit = (uint64_t)1 << index;
    if (grid->used_classes & bit) return index;
    if (bit == spare) code = class_code(TOP_LEVEL, TOP_LEVEL);
    grid->classes[index] =
        (sc_grid_class){.cells_per_unit = {cells_per_unit(code >> 8), cells_per_unit(code)},
                        .corners = {{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}},
                        .code = code,
                        .first = SC_NO_SLOT};
    grid->used_classes |= bit;

    return index;
}

static sc_grid_links *links_of(sc_grid *grid, uint32_t slot, bool in_class) {
    return in_class ? &grid->nodes[slot].in_class : &grid->nodes[slot].in_bucket;
}

static void link_slot(sc_grid *grid, uint32_t slot, uint32_t *head, bool in_class) {
    *links_of(grid, slot, in_class) = (sc_grid_links){*head, SC_NO_SLOT};
    if (*head != SC_NO_SLOT) links_of(grid, *head, in_class)->previous = slot;
    *head = slot;
}

static void unlink_slot(sc_grid *grid, uint32_t slot, uint32_t *head, bool in_class) {
    sc_grid_links links = *links_of(grid, slot, in_class);
    *(links.previous == SC_NO_SLOT ? head : &links_of(grid, links.previous, in_class)->next) =
        links.next;
    if (links.next != SC_NO_SLOT) links_of(grid, links.next, in_class)->previous = links.previous;
}

typedef struct cell {
    uint32_t bucket, row_tag;
} cell;

static inline cell cell_of(const sc_grid *grid, int index, sc_vec corner) {
    sc_vec scale = grid->classes[index].cells_per_unit;
    int64_t row = sc_floor(corner.y * scale.y);
    return (cell){sc_bucket_at(grid, index, sc_floor(corner.x * scale.x), row),
                  sc_row_tag(index, row)};
}

/* Whether a class may hold a body with that code. */
static bool takes(const sc_grid_class *class, uint32_t code) {
    return (class->code >> 8) - (code >> 8) <= GUEST_LEVELS &&
           (class->code & 0xff) - (code & 0xff) <= GUEST_LEVELS;
}

static bool is_full(const sc_grid *grid, cell place) {
    uint32_t slot = grid->buckets[place.bucket];
    for (int count = 0; count < FULL_BUCKET; count++, slot = grid->nodes[slot].in_bucket.next)
        if (slot == SC_NO_SLOT) return false;
    return true;
}

/* The largest class that takes it and has room, or else its own. */
static int choose_class(sc_grid *grid, uint32_t code, sc_vec corner) {
    int host = -1;
    for (uint64_t left = grid->used_classes; left; left &= left - 1) {
        const sc_grid_class *class = &grid->classes[sc_bits_lowest(left)];
        if (takes(class, code) && (class->code == code || 2 * class->guest_count < class->count) &&
            (host < 0 || class->code > grid->classes[host].code))
            host = sc_bits_lowest(left);
    }
    if (host >= 0 &&
        (grid->classes[host].code == code || !is_full(grid, cell_of(grid, host, corner))))
        return host;
    return class_for(grid, code);
}

/* A class of -1 is none. */
static void change_class(sc_grid *grid, uint32_t slot, int from, int to) {
    if (from == to) return;
    if (from >= 0) {
        unlink_slot(grid, slot, &grid->classes[from].first, true);
        if (--grid->classes[from].count == 0) grid->used_classes &= ~((uint64_t)1 << from);
    }
    if (to < 0) return;
    grid->classes[to].count++;
    link_slot(grid, slot, &grid->classes[to].first, true);
}

/* A class keeps a member that has not outgrown it, nor shrunk to a small part of it. */
static bool stays(const sc_grid *grid, const sc_grid_node *node, sc_vec size, sc_vec corner) {
    int index = sc_grid_class_of(node);
    if (index < 0) return false;
    sc_vec reach = grid->classes[index].reach;
    bool fits =
        size.x <= reach.x && size.y <= reach.y && 2 * size.x >= reach.x && 2 * size.y >= reach.y;
    if (!fits && !takes(&grid->classes[index], code_for(size))) return false;
    cell now = cell_of(grid, index, corner);
    return now.bucket == node->bucket && now.row_tag == node->row_tag;
}

static SC_NEVER_INLINE void relink(sc_grid *grid, uint32_t slot, bool is_present, uint32_t code,
                                   sc_vec corner) {
    sc_grid_node *node = &grid->nodes[slot];
    int old = sc_grid_class_of(node);
    if (old >= 0) {
        unlink_slot(grid, slot, &grid->buckets[node->bucket], false);
        grid->classes[old].guest_count -= node->is_guest;
    }
    int index = is_present ? choose_class(grid, code, corner) : -1;
    change_class(grid, slot, old, index);
    node->row_tag = 0;
    if (!is_present) return;
    cell place = cell_of(grid, index, corner);
    node->bucket = place.bucket & 0x7fffffff;
    node->row_tag = place.row_tag;
    node->is_guest = grid->classes[index].code != code;
    grid->classes[index].guest_count += node->is_guest;
    link_slot(grid, slot, &grid->buckets[place.bucket], false);
}

void sc_grid_update(sc_grid *grid, uint32_t slot, const sc_record *record) {
    const sc_grid_node *node = &grid->nodes[slot];
    bool is_present = record->flags & SC_PRESENT;
    sc_vec corner = record->box.min, size = sc_box_size(record->box);
    if (!is_present || !stays(grid, node, size, corner))
        relink(grid, slot, is_present, is_present ? code_for(size) : 0, corner);
    if (!is_present) return;
    sc_grid_class *class = &grid->classes[sc_grid_class_of(node)];
    class->reach = sc_v(sc_max(class->reach.x, size.x), sc_max(class->reach.y, size.y));
    class->corners = sc_box_union(class->corners, sc_box_at(corner));
}

static sc_vec in_cells(const sc_grid_class *class, sc_vec v) {
    return sc_v(v.x * class->cells_per_unit.x, v.y * class->cells_per_unit.y);
}

static void list_members(sc_cell_reader *r, const sc_grid_class *class) {
    for (uint32_t slot = class->first; slot != SC_NO_SLOT;
         slot = r->grid->nodes[slot].in_class.next)
        r->found[r->count++] = slot;
}

/* A box and its path, measured in a class's cells. */
typedef struct way {
    sc_box start;
    sc_vec path;
} way;

static way way_in_cells(const sc_grid_class *class, sc_box start, sc_vec path) {
    return (way){{in_cells(class, start.min), in_cells(class, start.max)}, in_cells(class, path)};
}

/* No fewer than it has in any one row. */
static double cells_on(way w) {
    sc_vec size = sc_add(sc_box_size(w.start), sc_v(1, 1));
    return size.x * size.y + fabs(w.path.x) * size.y + fabs(w.path.y) * size.x + 2;
}

static void queue_way(sc_cell_reader *r, int index, way w) {
    sc_box all = sc_box_swept(w.start, w.path);
    int64_t first_col = sc_floor(all.min.x), last_col = sc_floor(all.max.x),
            last_row = sc_floor(all.max.y);
    /* A shorter path passes through most cells of the box around it. */
    bool is_slanted = fabs(w.path.x * w.path.y) > 2;
    double time_a_row = is_slanted ? 1 / w.path.y : 0;
    for (int64_t row = sc_floor(all.min.y); row <= last_row; row++) {
        if (is_slanted) {
            double one = w.path.x * sc_clamp(((double)row - w.start.max.y) * time_a_row, 0, 1);
            double other =
                w.path.x * sc_clamp(((double)(row + 1) - w.start.min.y) * time_a_row, 0, 1);
            first_col = sc_floor(w.start.min.x + sc_min(one, other));
            last_col = sc_floor(w.start.max.x + sc_max(one, other));
        }
        sc_queue_cells(r, index, row, first_col, last_col + 1);
    }
}

/* Queues the cells of a class that a box may meet members in, or lists them all if that is less. */
static SC_NEVER_INLINE void read_class(sc_cell_reader *r, int index, sc_box box, sc_vec path) {
    const sc_grid_class *class = &r->grid->classes[index];
    if (class->count <= FEW_MEMBERS) {
        list_members(r, class);
        return;
    }
    /* Where the corner of a member may lie. */
    sc_box start = sc_box_grow((sc_box){sc_sub(box.min, class->reach), box.max}, 2 * SC_EPSILON);
    way w = way_in_cells(class, start, path);
    if (fabs(w.path.x) + fabs(w.path.y) > LONG_PATH) {
        sc_range among = sc_box_times(sc_box_difference(start, class->corners, sc_v(0, 0)), path);
        if (among.from > among.to) return;
        w = way_in_cells(class, sc_box_shift(start, sc_scale(path, among.from)),
                         sc_scale(path, among.to - among.from));
    }
    if (cells_on(w) > class->count)
        list_members(r, class);
    else
        queue_way(r, index, w);
}

/* The same for a box that stays where it is, as most do. */
static void read_class_in_box(sc_cell_reader *r, int index, sc_box box) {
    const sc_grid_class *class = &r->grid->classes[index];
    if (class->count > FEW_MEMBERS) {
        sc_box start =
            sc_box_grow((sc_box){sc_sub(box.min, class->reach), box.max}, 2 * SC_EPSILON);
        sc_vec low = in_cells(class, start.min), high = in_cells(class, start.max);
        if ((high.x - low.x + 1) * (high.y - low.y + 1) + 2 <= class->count) {
            int64_t from = sc_floor(low.x), to = sc_floor(high.x) + 1, last_row = sc_floor(high.y);
            for (int64_t row = sc_floor(low.y); row <= last_row; row++)
                sc_queue_cells(r, index, row, from, to);
            return;
        }
    }
    list_members(r, class);
}

/* Whether the line through the origin along `path` meets the box. */
static bool is_on_line(sc_box box, sc_vec path) {
    double top = path.x * box.min.y, bottom = path.x * box.max.y;
    double left = path.y * box.min.x, right = path.y * box.max.x;
    return sc_min(sc_max(left, right) - sc_min(top, bottom),
                  sc_max(top, bottom) - sc_min(left, right)) >= 0;
}

uint32_t sc_grid_find(const sc_grid *grid, const sc_record *records, sc_box box, sc_vec path,
                      uint32_t *found) {
    sc_cell_reader r;
    sc_start_reading(&r, grid, found);
    for (uint64_t classes = grid->used_classes; classes; classes &= classes - 1) {
        if (sc_is_zero(path))
            read_class_in_box(&r, sc_bits_lowest(classes), box);
        else
            read_class(&r, sc_bits_lowest(classes), box, path);
    }
    sc_read_queue(&r);

    sc_box bounds = sc_box_swept(box, path);
    uint32_t near = 0, kept = 0;
    for (uint32_t i = 0; i < r.count; i++) {
        uint32_t slot = found[near] = found[i];
        near += sc_boxes_meet(bounds, records[slot].box);
    }
    if (path.x == 0 || path.y == 0) return near;
    for (uint32_t i = 0; i < near; i++) {
        uint32_t slot = found[kept] = found[i];
        kept += is_on_line(sc_box_difference(box, records[slot].box, sc_v(0, 0)), path);
    }
    return kept;
}
