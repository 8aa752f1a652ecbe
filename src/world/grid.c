#include "grid.h"
#include "../geometry/bits.h"
#include <string.h>

/* Cells are 2^level / 16 wide. */
enum { TOP_LEVEL = 35, SPARE_CLASS = SC_GRID_CLASSES - 1 };

void sc_grid_reset(sc_grid *grid, sc_grid_node *nodes, uint32_t node_count, uint32_t *buckets,
                   uint32_t bucket_count) {
    grid->nodes = memset(nodes, 0, node_count * sizeof *nodes);
    grid->buckets = memset(buckets, 0xff, bucket_count * sizeof *buckets);
    grid->bucket_mask = bucket_count - 1;
    grid->row_stride = (0x9e3779b9U & ~grid->bucket_mask) | sc_golden_stride(bucket_count);
    grid->used_classes = 0;
}

static int level_for(double size) {
    return sc_bits_highest((uint64_t)(int64_t)(size * (1.7 * 32)) | 1);
}

static uint32_t class_code(int x_level, int y_level) {
    return (uint32_t)x_level << 8 | (uint32_t)y_level;
}

/* Cells are square unless a body is far longer than it is wide: fewer classes, faster queries. */
static uint32_t code_for(const sc_record *record) {
    sc_vec size = sc_box_size(record->box);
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

/* A row's cells are consecutive, and rows are a golden fraction apart, both of the table and of
   2^32. So no two cells of one search get the same number. */
static uint32_t cell_at(const sc_grid *grid, int class_index, int64_t col, int64_t row) {
    return (uint32_t)col + (uint32_t)row * grid->row_stride + (uint32_t)class_index * 0x3c6ef372U;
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

static uint32_t *bucket_of(const sc_grid *grid, uint32_t cell) {
    return &grid->buckets[cell & grid->bucket_mask];
}

static void take_out(sc_grid *grid, uint32_t slot) {
    sc_grid_node *node = &grid->nodes[slot];
    sc_grid_class *class = &grid->classes[node->class_number - 1];
    unlink_slot(grid, slot, bucket_of(grid, node->cell), false);
    unlink_slot(grid, slot, &class->first, true);
    if (--class->count == 0) grid->used_classes &= ~((uint64_t)1 << (node->class_number - 1));
    node->class_number = 0;
}

void sc_grid_update(sc_grid *grid, uint32_t slot, const sc_record *record) {
    sc_grid_node *node = &grid->nodes[slot];
    bool present = record->flags & SC_PRESENT;
    uint32_t code = present ? code_for(record) : 0;
    if (node->class_number && (!present || grid->classes[node->class_number - 1].code != code))
        take_out(grid, slot);
    if (!present) return;

    bool is_new = !node->class_number;
    int index = is_new ? class_for(grid, code) : (int)node->class_number - 1;
    sc_grid_class *class = &grid->classes[index];
    sc_vec size = sc_box_size(record->box);
    class->reach = sc_v(sc_max(class->reach.x, size.x), sc_max(class->reach.y, size.y));
    class->corners = sc_box_union(class->corners, sc_box_at(record->box.min));
    uint32_t cell = cell_at(grid, index, sc_floor(record->box.min.x * class->cells_per_unit.x),
                            sc_floor(record->box.min.y * class->cells_per_unit.y));
    if (is_new) {
        node->class_number = (uint32_t)index + 1;
        class->count++;
        link_slot(grid, slot, &class->first, true);
    } else if (cell != node->cell) {
        unlink_slot(grid, slot, bucket_of(grid, node->cell), false);
    } else {
        return;
    }
    node->cell = cell;
    link_slot(grid, slot, bucket_of(grid, cell), false);
}

typedef struct finder {
    const sc_grid *grid;
    const sc_record *records;
    sc_box box, bounds;
    sc_vec path;
    bool is_slanted;
    uint32_t *found, count;
} finder;

static inline void consider(finder *f, uint32_t slot) {
    sc_box box = f->records[slot].box;
    if (!sc_boxes_meet(f->bounds, box)) return;
    if (f->is_slanted && !sc_box_on_path(sc_box_difference(f->box, box, sc_v(0, 0)), f->path))
        return;
    f->found[f->count++] = slot;
}

static sc_vec in_cells(const sc_grid_class *class, sc_vec v) {
    return sc_v(v.x * class->cells_per_unit.x, v.y * class->cells_per_unit.y);
}

static void find_in_class(finder *f, int index) {
    const sc_grid *grid = f->grid;
    const sc_grid_class *class = &grid->classes[index];
    /* Where the corner of a member may lie, and the part of the path on which any does. */
    sc_box start = {sc_sub(f->box.min, sc_add(class->reach, sc_v(SC_EPSILON, SC_EPSILON))),
                    f->box.max};
    sc_vec path = f->path;
    if (!sc_is_zero(path)) {
        start = sc_box_grow(start, SC_EPSILON);
        sc_range among = sc_box_times(sc_box_difference(start, class->corners, sc_v(0, 0)), path);
        if (among.from > among.to) return;
        start = sc_box_shift(start, sc_scale(path, among.from));
        path = in_cells(class, sc_scale(path, among.to - among.from));
    }
    start = (sc_box){in_cells(class, start.min), in_cells(class, start.max)};
    sc_vec size = sc_add(sc_box_size(start), sc_v(1, 1));
    if (size.x * size.y + fabs(path.x) * size.y + fabs(path.y) * size.x > class->count) {
        for (uint32_t slot = class->first; slot != SC_NO_SLOT;
             slot = grid->nodes[slot].in_class.next)
            consider(f, slot);
        return;
    }
    sc_box all = sc_box_swept(start, path);
    int64_t first_col = sc_floor(all.min.x), last_col = sc_floor(all.max.x),
            last_row = sc_floor(all.max.y);
    for (int64_t row = sc_floor(all.min.y); row <= last_row; row++) {
        if (f->is_slanted) {
            sc_range times = sc_range_clip((sc_range){0, 1}, path.y, (double)row - start.max.y,
                                           (double)(row + 1) - start.min.y);
            if (times.from > times.to) continue;
            first_col = sc_floor(start.min.x + sc_min(path.x * times.from, path.x * times.to));
            last_col = sc_floor(start.max.x + sc_max(path.x * times.from, path.x * times.to));
        }
        uint32_t cell = cell_at(grid, index, first_col, row);
        for (int64_t col = first_col; col <= last_col; col++, cell++) {
            for (uint32_t slot = *bucket_of(grid, cell); slot != SC_NO_SLOT;
                 slot = grid->nodes[slot].in_bucket.next)
                if (grid->nodes[slot].cell == cell &&
                    grid->nodes[slot].class_number == (uint32_t)index + 1)
                    consider(f, slot);
        }
    }
}

uint32_t sc_grid_find(const sc_grid *grid, const sc_record *records, sc_box box, sc_vec path,
                      uint32_t *found) {
    finder f = {grid, records, box, sc_box_swept(box, path), path, path.x != 0 && path.y != 0,
                NULL, 0};
    f.found = found;
    for (uint64_t classes = grid->used_classes; classes; classes &= classes - 1)
        find_in_class(&f, sc_bits_lowest(classes));
    return f.count;
}
