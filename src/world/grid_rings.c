/* A search outward reads each class in rings of cells, and always widens the narrowest. A class
   whose rings would cost more than its members is read as a list. */
#include "../geometry/node.h"
#include "grid_cells.h"

typedef struct ring {
    sc_box around; /* where the corner of a member that holds the point may lie */
    double radius; /* all members that are nearer have been visited */
    double width;  /* of the next ring */
    double budget; /* in cells */
    double row_height;
    int index;       /* of the class */
    bool is_started; /* whether any cell has been read */
} ring;

typedef struct ring_search {
    const sc_grid *grid;
    const sc_record *records;
    uint32_t slot_count;
    sc_grid_search *search;
} ring_search;

static inline double squared_gap(const ring_search *s, uint32_t slot) {
    sc_vec gap = sc_box_gap(sc_box_shift(s->records[slot].box, sc_neg(s->search->point)));
    return sc_dot(gap, gap);
}

static inline void offer_slot(const ring_search *s, uint32_t slot) {
    sc_grid_search *search = s->search;
    if (squared_gap(s, slot) <= search->limit * search->limit) search->visit(search, slot);
}

/* The few nearest go first, since a visit takes long and one of them mostly rules out the rest. */
static void offer_slots(const ring_search *s, uint32_t *slots, uint32_t count) {
    for (int round = 0; round < 3; round++) {
        double reach = s->search->limit * s->search->limit, least = HUGE_VAL;
        uint32_t kept = 0, nearest = 0;
        for (uint32_t i = 0; i < count; i++) {
            double gap = squared_gap(s, slots[kept] = slots[i]);
            nearest = gap < least ? kept : nearest;
            least = sc_min(gap, least);
            kept += gap <= reach;
        }
        if (kept == 0) return;
        s->search->visit(s->search, slots[nearest]);
        count = kept - 1;
        slots[nearest] = slots[count];
    }
    for (uint32_t i = 0; i < count; i++) offer_slot(s, slots[i]);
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
static inline cell_run columns_within(const sc_grid_class *class, const ring *r, int64_t row,
                                      double radius) {
    double top = (double)row * r->row_height, bottom = top + r->row_height;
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

/* False when the budget runs out. */
static bool read_ring(const ring_search *s, ring *r, double outer) {
    enum { ROW_COST = 4 }; /* finding a row's runs takes as long as reading that many cells */
    const sc_grid_class *class = &s->grid->classes[r->index];
    cell_run rows = rows_within(class, r, outer), read = {0, 0};
    if (r->is_started) read = rows_within(class, r, r->radius);
    sc_cell_reader cells;
    sc_start_reading(&cells, s->grid, s->search->scratch);
    for (int64_t row = rows.from; row < rows.to; row++) {
        cell_run all = columns_within(class, r, row, sc_min(outer, s->search->limit));
        cell_run old = {0, 0};
        if (row >= read.from && row < read.to) old = columns_within(class, r, row, r->radius);
        if (old.from == old.to) old = (cell_run){all.to, all.to};
        r->budget -= ROW_COST + sc_max((double)(old.from - all.from), 0) +
                     sc_max((double)(all.to - old.to), 0);
        if (r->budget < 0) return false;
        sc_queue_cells(&cells, r->index, row, all.from, old.from);
        sc_queue_cells(&cells, r->index, row, old.to, all.to);
    }
    sc_read_queue(&cells);
    offer_slots(s, cells.found, cells.count);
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
    /* One branch an axis, which mostly goes one way. One for each side would be a toss-up. */
    sc_vec middle = sc_along(s->search->point, class->reach, -0.5);
    sc_vec half = sc_along(sc_v(SC_EPSILON, SC_EPSILON), class->reach, 0.5);
    sc_vec within = sc_add(half, sc_v(s->search->limit, s->search->limit));
    for (const sc_record *record = s->records, *end = record + s->slot_count; record < end;
         record++) {
        if (fabs(record->box.min.x - middle.x) > within.x) continue;
        if (fabs(record->box.min.y - middle.y) > within.y) continue;
        uint32_t slot = (uint32_t)(record - s->records);
        if (sc_grid_class_of(&nodes[slot]) != index) continue;
        offer_slot(s, slot);
        within = sc_add(half, sc_v(s->search->limit, s->search->limit));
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

/* About the way to a member, if they are spread evenly; but they may be in clusters far apart. */
static double first_width(const sc_grid_class *class) {
    sc_vec spread = sc_box_size(class->corners);
    double cell_side = 1 / sc_max(class->cells_per_unit.x, class->cells_per_unit.y);
    return sc_clamp(sqrt(spread.x * spread.y / class->count) / 2, cell_side / 2, 4 * cell_side);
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
            .width = first_width(class),
            .budget = class->count / 5.0,
            .row_height = 1 / class->cells_per_unit.y};
    }
    while (count > 0) {
        ring *narrowest = rings;
        for (ring *r = rings + 1; r < rings + count; r++)
            if (r->radius < narrowest->radius) narrowest = r;
        if (narrowest->radius > search->limit) return;
        if (!widen_ring(&s, narrowest)) *narrowest = rings[--count];
    }
}
