/* A box's partners among the sorted boxes lie in a few runs of the arrays. Those runs are queued as
   scans, which the kernels work through several boxes at a time. */
#include "pairs.h"
#include "../geometry/bits.h"

enum { SCAN_BATCH = 256, MATCH_BATCH = 288 };

/* Bodies heaped on one spot that do not meet, being on different planes say, make no pairs. They
   still must not freeze the game. */
#define MOST_BOXES_MET (16 * (size_t)SC_MAX_PAIRS)

typedef struct finder {
    sc_world *world;
    sc_pair_test test;
    sc_status status;
    size_t boxes_met;
    const sc_sorted_boxes *askers, *targets;
    uint8_t needed_flag; /* a match is of a dead box unless one of its records has this */
    sc_box_scan scans[SCAN_BATCH + 4];
} finder;

/* Boxes in world coordinates are rounded, so only the shapes can judge a near thing. */
static SC_ALWAYS_INLINE bool are_overlapping(const sc_record *a, const sc_record *b) {
    double depth = sc_box_depth(sc_box_difference(a->box, b->box, sc_v(0, 0)));
    int shared = a->flags & b->flags;
    if ((~shared & (SC_PLAIN | SC_BOX)) == 0 && fabs(depth - SC_EPSILON) > SC_EPSILON / 2)
        return depth > SC_EPSILON;
    if (depth < SC_EPSILON / 2) return false;
    return ((shared & SC_PLAIN) ||
            (sc_can_interact(a->body, b->body) && sc_pair_is_wanted(a->body, b->body))) &&
           sc_bodies_overlap(a->body, b->body);
}

void sc_keep_overlapping_pairs(sc_world *world) {
    sc_pair_key *pairs = world->pairs.items;
    size_t kept = 0;
    for (size_t i = 0; i < world->pairs.count; i++) {
        pairs[kept] = pairs[i];
        kept += are_overlapping(&world->records[sc_key_older(pairs[i])],
                                &world->records[sc_key_younger(pairs[i])]);
    }
    world->pairs.count = kept;
}

/* An attached body moves by its root's velocity, not its own. */
static bool move_alike(const sc_body *a, const sc_body *b) {
    return sc_same(a->velocity, b->velocity) && sc_body_root(a) == a && sc_body_root(b) == b;
}

static void keep_matches(finder *f, const sc_box_matches *matches, size_t count) {
    sc_world *world = f->world;
    /* Repeats do not count toward the limit, and sorting them out makes room for a while. */
    if (world->pairs.count > SC_MAX_PAIRS + SC_MAX_PAIRS / 8) f->status = sc_sort_pairs(world);
    if (f->status == SC_OK &&
        !SC_RESERVE(&world->allocator, world->pairs, world->pairs.count + count * SC_BOX_LANES))
        f->status = SC_NO_MEMORY;
    if (f->status != SC_OK || count == 0) return;

    /* Listed first and tested after, so that the records' cache misses overlap. */
    sc_pair_key *first = world->pairs.items + world->pairs.count, *end = first, *kept = first;
    const sc_box_label *askers = f->askers->labels.items, *targets = f->targets->labels.items;
    const sc_record *records = world->records;
    for (const sc_box_matches *match = matches; match < matches + count; match++) {
        for (uint32_t lanes = match->lanes; lanes; lanes &= lanes - 1) {
            uint32_t a = askers[match->box].slot,
                     b = targets[match->first + (uint32_t)sc_bits_lowest(lanes) / 4].slot;
            SC_PREFETCH(&records[a]);
            SC_PREFETCH(&records[b]);
            *end++ = sc_key_of(a, b);
        }
    }
    for (const sc_pair_key *key = first; key < end; key++) {
        const sc_record *a = &records[sc_key_older(*key)], *b = &records[sc_key_younger(*key)];
        if (!(((a->interest >> b->layer) | (b->interest >> a->layer)) & 1) ||
            a->owner == b->owner || !((a->flags | b->flags) & f->needed_flag))
            continue;
        *kept = *key;

        kept += f->test == SC_OVERLAPPING ? are_overlapping(a, b)
                                          : world->pairs.count < sc_pairs_kept_unasked(world) ||
                                                !move_alike(a->body, b->body);
    }
    world->pairs.count += (size_t)(kept - first);
    f->boxes_met += (size_t)(end - first);
    if (f->boxes_met > MOST_BOXES_MET) f->status = SC_TOO_MANY_PAIRS;
}

/* Runs the scans before `end`, and returns where the next one goes. */
static sc_box_scan *run_scans(finder *f, const sc_box_scan *end) {
    sc_box_matches matches[MATCH_BATCH];
    for (sc_box_scan *next = f->scans; next < end && f->status == SC_OK;)
        keep_matches(f, matches,
                     f->world->kernels->scan_boxes(f->askers->boxes.items, f->targets->boxes.items,
                                                   &next, end, matches, MATCH_BATCH));
    return f->scans;
}

/* One class's buckets. */
typedef struct table {
    const uint32_t *starts;
    uint32_t size;
} table;

static table table_of(const finder *f, const sc_size_class *class) {
    return (table){f->targets->bucket_starts.items + class->first_bucket, class->bucket_mask + 1};
}

/* Queues the boxes from `from` on to the end of bucket `end - 1`, which may wrap round. */
static SC_ALWAYS_INLINE sc_box_scan *queue_scan(sc_box_scan *scan, uint32_t box, table buckets,
                                                uint32_t from, uint32_t end) {
    if (end > buckets.size) {
        *scan++ = (sc_box_scan){box, buckets.starts[0], buckets.starts[end - buckets.size]};
        end = buckets.size;
    }
    uint32_t to = buckets.starts[end];
    *scan = (sc_box_scan){box, from, to};
    return scan + (from < to);
}

/* Looking only ahead, to the next cell and three of the next row, finds each pair once. */
static void search_within(finder *f, const sc_size_class *class) {
    const table buckets = table_of(f, class);
    const sc_box_label *labels = f->askers->labels.items;
    const uint32_t first_bucket = class->first_bucket, to_below = class->row_stride - 1;
    sc_box_scan *scan = f->scans;
    for (uint32_t box = class->first_box, end = box + class->count; box < end; box++) {
        uint32_t own = labels[box].bucket - first_bucket,
                 below = (own + to_below) & (buckets.size - 1);
        scan = queue_scan(scan, box, buckets, box + 1, own + 2);
        scan = queue_scan(scan, box, buckets, buckets.starts[below], below + 3);
        if (scan >= f->scans + SCAN_BATCH) scan = run_scans(f, scan);
    }
    run_scans(f, scan);
}

/* Roughly the work of searching a class cell by cell for a box of this size, or else whole. */
static double cost_by_cells(sc_vec size, const sc_size_class *target) {
    return (size.y * target->cells_per_unit.y + 2) *
           (1 + (size.x * target->cells_per_unit.x + 2) / SC_BOX_LANES);
}

static double cost_whole(const sc_size_class *target) {
    return (double)target->count / SC_BOX_LANES + 1;
}

static double cost_across(const sc_size_class *class, const sc_size_class *target) {
    return class->count * sc_min(cost_by_cells(class->reach, target), cost_whole(target));
}

static void search_across(finder *f, const sc_size_class *class, const sc_size_class *target) {
    const table buckets = table_of(f, target);

    sc_vec scale = target->cells_per_unit;
    sc_box_scan *scan = f->scans;
    for (uint32_t box = class->first_box; box < class->first_box + class->count; box++) {
        sc_float_box sides = f->askers->boxes.items[box];
        sc_box bounds = {{sides.min_x, sides.min_y}, {-sides.negated_max_x, -sides.negated_max_y}};
        int64_t col = sc_cell_of(bounds.min.x - target->reach.x, scale.x),
                row = sc_cell_of(bounds.min.y - target->reach.y, scale.y);
        int64_t length = sc_cell_of(bounds.max.x, scale.x) - col + 1,
                last_row = sc_cell_of(bounds.max.y, scale.y);
        if (cost_by_cells(sc_box_size(bounds), target) >= cost_whole(target)) {
            length = buckets.size;
            col = row = last_row = 0;
        }
        for (; row <= last_row; row++) {
            uint32_t first = sc_bucket_of(target, col, row);
            scan = queue_scan(scan, box, buckets, buckets.starts[first], first + (uint32_t)length);
            if (scan >= f->scans + SCAN_BATCH) scan = run_scans(f, scan);
        }
    }
    run_scans(f, scan);
}

static void search_sorted(finder *f, const sc_sorted_boxes *one, const sc_sorted_boxes *other) {
    for (size_t i = 0; i < one->classes.count; i++) {
        for (size_t j = one == other ? i : 0; j < other->classes.count; j++) {
            const sc_size_class *a = &one->classes.items[i], *b = &other->classes.items[j];
            if (!((a->interest & b->layers) | (b->interest & a->layers))) continue;
            bool a_asks = cost_across(a, b) <= cost_across(b, a);
            f->askers = a_asks ? one : other;
            f->targets = a_asks ? other : one;
            if (a == b)
                search_within(f, a);
            else
                search_across(f, a_asks ? a : b, a_asks ? b : a);
        }
    }
}

sc_status sc_find_pairs(sc_world *world, sc_pair_test test) {
    sc_sorted_boxes *moving = &world->moving_boxes;
    world->pairs.count = 0;
    if (world->moving.count == 0) return SC_OK;
    if (!sc_sorted_boxes_take(moving, world, world->moving.slots, world->moving.count) ||
        !sc_static_boxes_take(world))
        return SC_NO_MEMORY;
    finder f;
    f.world = world;
    f.test = test;
    f.status = SC_OK;
    f.boxes_met = 0;
    f.needed_flag = SC_PRESENT;
    search_sorted(&f, moving, moving);
    search_sorted(&f, moving, &world->static_boxes.changed);
    f.needed_flag = SC_SETTLED;
    search_sorted(&f, moving, &world->static_boxes.settled);
    return f.status;
}
