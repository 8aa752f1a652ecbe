#include "grid.h"
#include "../geometry/bits.h"
#include "../geometry/node.h"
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

/* A search outward reads each class in rings of cells, and always widens the narrowest. A class
   whose rings would cost more than its members is read as a list. */
typedef struct ring {
    sc_box around;   /* where the corner of a member that holds the point may lie */
    double radius;   /* all members that are nearer have been visited */
    double width;    /* of the next ring */
    double budget;   /* in cells */
    int index;       /* of the class */
    bool is_started; /* whether any cell has been read */
} ring;

typedef struct ring_search {
    const sc_grid *grid;
    const sc_record *records;
    uint32_t slot_count;
    sc_grid_search *search;
} ring_search;

static inline void offer_slot(const ring_search *s, uint32_t slot) {
    sc_grid_search *search = s->search;
    sc_vec gap = sc_box_gap(sc_box_shift(s->records[slot].box, sc_neg(search->point)));
    if (sc_dot(gap, gap) <= search->limit * search->limit) search->visit(search, slot);
}

/* The cells [from, to) of a row or a column. */
typedef struct cell_run {
    int64_t from, to;
} cell_run;

static cell_run run_of(double low, double high, double cells_per_unit) {
    if (low > high) return (cell_run){0, 0};
    return (cell_run){sc_floor(low * cells_per_unit), sc_floor(high * cells_per_unit) + 1};
}

/* The cells of a row that may hold a member within `radius`. */
static cell_run columns_within(const sc_grid_class *class, const ring *r, int64_t row,
                               double radius) {
    double top = (double)row / class->cells_per_unit.y,
           bottom = (double)(row + 1) / class->cells_per_unit.y;
    double rise = sc_max(sc_max(top - r->around.max.y, r->around.min.y - bottom), 0);
    if (rise > radius) return (cell_run){0, 0};
    double half = sqrt((radius - rise) * (radius + rise));
    return run_of(sc_max(r->around.min.x - half, class->corners.min.x),
                  sc_min(r->around.max.x + half, class->corners.max.x), class->cells_per_unit.x);
}

/* The rows that may hold a member within `radius`. */
static cell_run rows_within(const sc_grid_class *class, const ring *r, double radius) {
    double aside = sc_box_gap(sc_box_difference(r->around, class->corners, sc_v(0, 0))).x;
    if (aside > radius) return (cell_run){0, 0};
    double half = sqrt((radius - aside) * (radius + aside));
    return run_of(sc_max(r->around.min.y - half, class->corners.min.y),
                  sc_min(r->around.max.y + half, class->corners.max.y), class->cells_per_unit.y);
}

static bool read_cells(const ring_search *s, ring *r, int64_t row, int64_t from, int64_t to) {
    const sc_grid *grid = s->grid;
    r->budget -= sc_max((double)(to - from), 1);
    if (r->budget < 0) return false;
    uint32_t cell = cell_at(grid, r->index, from, row);
    for (int64_t col = from; col < to; col++, cell++)
        for (uint32_t slot = *bucket_of(grid, cell); slot != SC_NO_SLOT;
             slot = grid->nodes[slot].in_bucket.next)
            if (grid->nodes[slot].cell == cell) offer_slot(s, slot);
    return true;
}

/* False when the budget runs out. */
static bool read_ring(const ring_search *s, ring *r, double outer) {
    const sc_grid_class *class = &s->grid->classes[r->index];
    cell_run rows = rows_within(class, r, outer), read = {0, 0};
    if (r->is_started) read = rows_within(class, r, r->radius);
    for (int64_t row = rows.from; row < rows.to; row++) {
        cell_run all = columns_within(class, r, row, sc_min(outer, s->search->limit));
        cell_run old = {0, 0};
        if (row >= read.from && row < read.to) old = columns_within(class, r, row, r->radius);
        if (old.from == old.to) old = (cell_run){all.to, all.to};
        if (!read_cells(s, r, row, all.from, old.from) || !read_cells(s, r, row, old.to, all.to))
            return false;
    }
    return true;
}

/* Reading the records in a row is several times as fast as following links. */
static void read_members(const ring_search *s, int index) {
    const sc_grid_class *class = &s->grid->classes[index];
    const sc_grid_node *nodes = s->grid->nodes;
    if (class->count < s->slot_count / 4) {
        for (uint32_t slot = class->first; slot != SC_NO_SLOT; slot = nodes[slot].in_class.next)
            offer_slot(s, slot);
        return;
    }
    sc_box near = sc_box_grow(sc_box_at(s->search->point), s->search->limit);
    for (uint32_t slot = 0; slot < s->slot_count; slot++) {
        const sc_box *box = &s->records[slot].box;
        if (box->max.x < near.min.x || box->min.x > near.max.x || box->max.y < near.min.y ||
            box->min.y > near.max.y || nodes[slot].class_number != (uint32_t)index + 1)
            continue;
        offer_slot(s, slot);
        near = sc_box_grow(sc_box_at(s->search->point), s->search->limit);
    }
}

/* False when the class has no more to give. */
static bool widen_ring(const ring_search *s, ring *r) {
    double outer = sc_min(r->radius + r->width, s->search->limit);
    if (!read_ring(s, r, outer)) {
        read_members(s, r->index);
        return false;
    }
    r->is_started = true;
    r->radius = outer;
    r->width *= 1.5;
    r->budget--;
    return outer < s->search->limit;
}

void sc_grid_search_outward(const sc_grid *grid, const sc_record *records, uint32_t slot_count,
                            sc_grid_search *search) {
    const ring_search s = {
        .grid = grid, .records = records, .slot_count = slot_count, .search = search};
    ring rings[SC_GRID_CLASSES];
    int count = 0;
    for (uint64_t classes = grid->used_classes; classes; classes &= classes - 1) {
        int index = sc_bits_lowest(classes);
        const sc_grid_class *class = &grid->classes[index];
        sc_box around =
            sc_box_grow((sc_box){sc_sub(search->point, class->reach), search->point}, SC_EPSILON);
        rings[count++] = (ring){
            .index = index,
            .around = around,
            .radius = sc_length(sc_box_gap(sc_box_difference(around, class->corners, sc_v(0, 0)))),
            .width = 0.5 / sc_max(class->cells_per_unit.x, class->cells_per_unit.y),
            .budget = class->count / 4.0};
    }
    while (count > 0) {
        ring *narrowest = rings;
        for (ring *r = rings + 1; r < rings + count; r++)
            if (r->radius < narrowest->radius) narrowest = r;
        if (narrowest->radius > search->limit) return;
        if (!widen_ring(&s, narrowest)) *narrowest = rings[--count];
    }
}
