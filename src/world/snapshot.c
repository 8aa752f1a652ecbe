/* Finds all pairs by sorting the bodies afresh, which is faster than keeping any index current.

   Bodies are split into classes by size, and each class has cells as large as its largest member.
   A body is sorted by the cell of its top-left corner, so its partners lie in the next cell, or in
   three of the next row: two runs of the sorted arrays, which the kernels scan eight at a time.
   Cells are numbered modulo the size of a table, so empty space costs nothing. */
#include "../geometry/bits.h"
#include "pairs.h"
#include <string.h>

enum {
    SIZE_STEPS = 5,
    SAMPLES = 32,
    MOST_CROWDS = 4,
    GROUPS = 2 + MOST_CROWDS,
    MOST_CLASSES = GROUPS * SIZE_STEPS * SIZE_STEPS,
    SCAN_BATCH = 256
};

typedef struct size_class {
    sc_vec reach, cells_per_unit;
    uint64_t layers, interest;
    uint32_t count, first_box, first_bucket, bucket_mask, row_stride;
    bool is_static;
} size_class;

typedef struct snapshot {
    sc_pair_sink *sink;
    const sc_roster *rosters[2];
    uint32_t count;
    sc_vec usual_size; /* the first step of size ends here, and each next one at eight times that */
    uint8_t group_of_layer[SC_MAX_LAYERS];
    size_class classes[MOST_CLASSES];
    int class_count;
    uint32_t *unsorted;      /* each body's class, and later its bucket */
    uint32_t *bucket_starts; /* the boxes of bucket k are [starts[k], starts[k + 1]) */
    uint32_t *slots, *buckets;
    sc_box_columns boxes;
    sc_box_scan scans[SCAN_BATCH + 4];
    size_t scan_count;
} snapshot;

static double lower_quartile(double *sizes, int count) {
    for (int i = 0; i <= count / 4; i++) {
        for (int j = i + 1; j < count; j++) {
            double low = sc_min(sizes[i], sizes[j]);
            sizes[j] = sc_max(sizes[i], sizes[j]);
            sizes[i] = low;
        }
    }
    return sizes[count / 4];
}

/* A crowd is a layer of many bodies that ignore each other, such as shots. It gets classes of its
   own, which are never searched within. */
static void take_sample(snapshot *s) {
    const sc_world *world = s->sink->world;
    int count = sc_min_int(SAMPLES, (int)world->moving.count), crowds = 0;
    double widths[SAMPLES] = {0}, heights[SAMPLES] = {0};
    uint8_t aloof[SC_MAX_LAYERS] = {0};
    memset(s->group_of_layer, 0, sizeof s->group_of_layer);
    for (int i = 0; i < count; i++) {
        /* Golden steps, since every n-th body of a game may well be special. */
        uint32_t place =
            (uint32_t)(((uint64_t)((uint32_t)i * 0x9e3779b9U) * world->moving.count) >> 32);
        const sc_record *record = &world->records[world->moving.slots[place]];
        widths[i] = sc_box_size(record->box).x;
        heights[i] = sc_box_size(record->box).y;
        if (!((record->interest >> record->layer) & 1) && ++aloof[record->layer] == SAMPLES / 8 &&
            crowds < MOST_CROWDS)
            s->group_of_layer[record->layer] = (uint8_t)(2 + crowds++);
    }
    sc_vec small = sc_v(lower_quartile(widths, count), lower_quartile(heights, count));
    double least = sc_max(sc_max(small.x, small.y) / 256, 1e-3);
    s->usual_size = sc_v(5 * sc_max(small.x, least), 5 * sc_max(small.y, least));
}

static int size_step(double size, double usual) {
    int step = 0;
    for (; size > usual && step < SIZE_STEPS - 1; step++) usual *= 8;
    return step;
}

static void classify(snapshot *s) {
    const sc_record *records = s->sink->world->records;
    uint8_t class_numbers[MOST_CLASSES] = {0};
    uint32_t *classes = s->unsorted;
    /* Neighbours are mostly of one class, so its totals are kept in registers. */
    size_class current = {0};
    int current_kind = -1, index = 0;
    s->class_count = 0;
    for (int r = 0; r < 2; r++) {
        for (uint32_t i = 0, count = s->rosters[r]->count; i < count; i++) {
            const sc_record *record = &records[s->rosters[r]->slots[i]];
            sc_vec size = sc_box_size(record->box);
            int kind = (r ? 1 : s->group_of_layer[record->layer]) * SIZE_STEPS * SIZE_STEPS;
            if ((size.x > s->usual_size.x) | (size.y > s->usual_size.y))
                kind += size_step(size.x, s->usual_size.x) * SIZE_STEPS +
                        size_step(size.y, s->usual_size.y);
            if (kind != current_kind) {
                s->classes[index] = current;
                if (!class_numbers[kind]) {
                    s->classes[s->class_count++] = (size_class){.is_static = r};
                    class_numbers[kind] = (uint8_t)s->class_count;
                }
                current_kind = kind;
                index = class_numbers[kind] - 1;
                current = s->classes[index];
            }
            current.reach = sc_v(sc_max(current.reach.x, size.x), sc_max(current.reach.y, size.y));
            current.layers |= (uint64_t)1 << record->layer;
            current.interest |= record->interest;
            current.count++;
            *classes++ = (uint32_t)index;
        }
    }
    s->classes[index] = current;
}

/* Returns the number of buckets. With 32 or more, a cell's neighbours all have their own. */
static uint32_t lay_out_classes(snapshot *s) {
    uint32_t boxes = 0, buckets = 0;
    for (size_class *class = s->classes; class < s->classes + s->class_count; class ++) {
        class->reach = sc_add(class->reach, sc_v(SC_EPSILON, SC_EPSILON));
        class->cells_per_unit = sc_v(0.999 / sc_max(class->reach.x, s->usual_size.x / 5),
                                     0.999 / sc_max(class->reach.y, s->usual_size.y / 5));
        uint32_t count = 32;
        while (count < class->count + class->count / 2) count *= 2;
        class->bucket_mask = count - 1;
        class->row_stride = sc_golden_stride(count);
        class->first_box = boxes;
        class->first_bucket = buckets;
        boxes += class->count;
        buckets += count;
    }
    return buckets;
}

/* Adding 2^40 makes every cell's number positive, so that truncating rounds it down. */
static inline int64_t cell_of(double coordinate, double cells_per_unit) {
    return (int64_t)(coordinate * cells_per_unit + 0x1p40);
}

static inline uint32_t bucket_of(const size_class *class, int64_t col, int64_t row) {
    return ((uint32_t)row * class->row_stride + (uint32_t)col) & class->bucket_mask;
}

/* Rounding to float keeps the order of numbers, so boxes that meet still do. */
static void sort_boxes(snapshot *s, uint32_t bucket_count) {
    const sc_record *records = s->sink->world->records;
    uint32_t *restrict starts = s->bucket_starts, *restrict unsorted = s->unsorted;
    memset(starts, 0, (bucket_count + 2) * sizeof *starts);
    for (int r = 0; r < 2; r++) {
        const uint32_t *slots = s->rosters[r]->slots;
        for (uint32_t i = 0, count = s->rosters[r]->count; i < count; i++, unsorted++) {
            const size_class *class = &s->classes[*unsorted];
            sc_vec corner = records[slots[i]].box.min;
            *unsorted =
                class->first_bucket + bucket_of(class, cell_of(corner.x, class->cells_per_unit.x),
                                                cell_of(corner.y, class->cells_per_unit.y));
            starts[*unsorted + 2]++;
        }
    }
    for (uint32_t k = 2, total = 0; k < bucket_count + 2; k++) starts[k] = total += starts[k];
    unsorted = s->unsorted;
    const sc_box_columns boxes = s->boxes;
    for (int r = 0; r < 2; r++) {
        const uint32_t *slots = s->rosters[r]->slots;
        for (uint32_t i = 0, count = s->rosters[r]->count; i < count; i++, unsorted++) {
            uint32_t place = starts[*unsorted + 1]++;
            sc_box box = records[slots[i]].box;
            boxes.min_x[place] = (float)box.min.x;
            boxes.min_y[place] = (float)box.min.y;
            boxes.max_x[place] = (float)box.max.x;
            boxes.max_y[place] = (float)box.max.y;
            s->slots[place] = slots[i];
            s->buckets[place] = *unsorted;
        }
    }
}

static void run_scans(snapshot *s) {
    sc_box_matches matches[SC_SINK_BATCH / SC_BOX_LANES];
    uint32_t pairs[2 * SC_SINK_BATCH];
    sc_box_scan *next = s->scans, *end = next + s->scan_count;
    while (next < end && s->sink->status == SC_OK) {
        size_t count = s->sink->world->kernels->scan_boxes(&s->boxes, &next, end, matches,
                                                           sizeof matches / sizeof *matches);
        uint32_t *pair = pairs;
        for (const sc_box_matches *match = matches; match < matches + count; match++) {
            for (uint32_t lanes = match->lanes; lanes; lanes &= lanes - 1) {
                *pair++ = s->slots[match->box];
                *pair++ = s->slots[match->first + (uint32_t)sc_bits_lowest(lanes)];
            }
        }
        sc_sink_pairs(s->sink, pairs, (size_t)(pair - pairs) / 2);
    }
    s->scan_count = 0;
}

/* Queues a scan of `length` buckets from `first` on, which may wrap round the class's table. */
static inline void scan_buckets(snapshot *s, uint32_t box, const size_class *class, uint32_t first,
                                uint32_t length, uint32_t from) {
    const uint32_t *starts = s->bucket_starts + class->first_bucket;
    uint32_t end = first + length, table_size = class->bucket_mask + 1;
    if (end > table_size) {
        s->scans[s->scan_count++] = (sc_box_scan){box, starts[0], starts[end - table_size]};
        end = table_size;
    }
    s->scans[s->scan_count] = (sc_box_scan){box, from, starts[end]};
    s->scan_count += from < starts[end];
    if (s->scan_count >= SCAN_BATCH) run_scans(s);
}

static void search_within(snapshot *s, const size_class *class) {
    const uint32_t *starts = s->bucket_starts + class->first_bucket;
    for (uint32_t box = class->first_box; box < class->first_box + class->count; box++) {
        uint32_t own = s->buckets[box] - class->first_bucket,
                 below = (own + class->row_stride - 1) & class->bucket_mask;
        scan_buckets(s, box, class, own, 2, box + 1);
        scan_buckets(s, box, class, below, 3, starts[below]);
    }
}

/* Roughly the scans that searching `target` takes for a box of this size. */
static double search_cost(sc_vec size, const size_class *target) {
    double rows = size.y * target->cells_per_unit.y + 2,
           cols = size.x * target->cells_per_unit.x + 2;
    return rows * (1 + cols / SC_BOX_LANES);
}

static double scan_all_cost(const size_class *target) {
    return (double)target->count / SC_BOX_LANES + 1;
}

static void search_across(snapshot *s, const size_class *class, const size_class *target) {
    const uint32_t *starts = s->bucket_starts + target->first_bucket;
    sc_vec scale = target->cells_per_unit;
    for (uint32_t box = class->first_box; box < class->first_box + class->count; box++) {
        sc_box bounds = s->sink->world->records[s->slots[box]].box;
        if (search_cost(sc_box_size(bounds), target) >= scan_all_cost(target)) {
            scan_buckets(s, box, target, 0, target->bucket_mask + 1, starts[0]);
            continue;
        }
        int64_t col = cell_of(bounds.min.x - target->reach.x, scale.x),
                last_row = cell_of(bounds.max.y, scale.y);
        uint32_t length = (uint32_t)(cell_of(bounds.max.x, scale.x) - col + 1);
        for (int64_t row = cell_of(bounds.min.y - target->reach.y, scale.y); row <= last_row;
             row++) {
            uint32_t first = bucket_of(target, col, row);
            scan_buckets(s, box, target, first, length, starts[first]);
        }
    }
}

static double cost_across(const size_class *class, const size_class *target) {
    return class->count * sc_min(search_cost(class->reach, target), scan_all_cost(target));
}

static void search_classes(snapshot *s, const size_class *a, const size_class *b) {
    if ((a->is_static && b->is_static) || !((a->interest & b->layers) | (b->interest & a->layers)))
        return;
    if (a == b)
        search_within(s, a);
    else if (cost_across(a, b) <= cost_across(b, a))
        search_across(s, a, b);
    else
        search_across(s, b, a);
}

static bool make_room(snapshot *s, size_t words) {
    sc_world *world = s->sink->world;
    if (!SC_RESERVE(&world->allocator, world->snapshot, words)) s->sink->status = SC_NO_MEMORY;
    s->unsorted = world->snapshot.items;
    return s->sink->status == SC_OK;
}

void sc_snapshot_pairs(sc_pair_sink *sink, bool with_statics) {
    static const sc_roster nobody = {NULL, 0};
    snapshot s;
    s.sink = sink;
    s.rosters[0] = &sink->world->moving;
    s.rosters[1] = with_statics ? &sink->world->statics : &nobody;
    s.count = s.rosters[0]->count + s.rosters[1]->count;
    s.scan_count = 0;
    size_t column = (size_t)s.count + SC_BOX_LANES;
    if (s.count < 2 || !make_room(&s, column)) return;
    take_sample(&s);
    classify(&s);
    uint32_t bucket_count = lay_out_classes(&s);
    if (!make_room(&s, 7 * column + bucket_count + 2)) return;

    float *columns = (void *)(s.unsorted + column);
    s.boxes =
        (sc_box_columns){columns, columns + column, columns + 2 * column, columns + 3 * column};
    for (size_t i = 1; i <= 4; i++)
        memset(columns + i * column - SC_BOX_LANES, 0, SC_BOX_LANES * sizeof *columns);
    s.slots = s.unsorted + 5 * column;
    s.buckets = s.slots + column;
    s.bucket_starts = s.buckets + column;
    sort_boxes(&s, bucket_count);
    for (int a = 0; a < s.class_count; a++)
        for (int b = a; b < s.class_count; b++) search_classes(&s, &s.classes[a], &s.classes[b]);
    run_scans(&s);
}
