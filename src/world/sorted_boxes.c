#include "world.h"
#include <string.h>

enum {
    SIZE_STEPS = 5,
    SIZES = SIZE_STEPS * SIZE_STEPS,
    SAMPLES = 24,
    MOST_CROWDS = 4,
    MOST_CLASSES = (1 + MOST_CROWDS) * SIZES
};

/* How the boxes are split into classes. */
typedef struct plan {
    sc_vec small_size;
    float usual_width,
        usual_height; /* where the first step of size ends; each next is 8 times it */
    /* A crowd is a layer of many bodies that ignore each other, such as shots. It gets classes of
       its own, which need no search within. */
    uint8_t crowd_of_layer[SC_MAX_LAYERS];
} plan;

static double lower_quartile(double *sizes, int count) {
    for (int i = 0; i <= count / 4; i++) {
        double least = sizes[i];
        for (int j = i + 1; j < count; j++) {
            double size = sizes[j];
            sizes[j] = sc_max(least, size);
            least = sc_min(least, size);
        }
        sizes[i] = least;
    }
    return sizes[count / 4];
}

static plan plan_from_sample(const sc_record *records, const uint32_t *slots, uint32_t count) {
    plan made = {0};
    int samples = sc_min_int(SAMPLES, (int)count), crowds = 0;
    double widths[SAMPLES] = {0}, heights[SAMPLES] = {0};
    uint8_t aloof[SC_MAX_LAYERS] = {0};
    for (int i = 0; i < samples; i++) {
        /* Golden steps, since every n-th body of a game may well be special. */
        const sc_record *record =
            &records[slots[((uint64_t)((uint32_t)i * 0x9e3779b9U) * count) >> 32]];
        widths[i] = sc_box_size(record->box).x;
        heights[i] = sc_box_size(record->box).y;
        if (!((record->interest >> record->layer) & 1) && ++aloof[record->layer] == SAMPLES / 8 &&
            crowds < MOST_CROWDS)
            made.crowd_of_layer[record->layer] = (uint8_t)++crowds;
    }
    sc_vec small = sc_v(lower_quartile(widths, samples), lower_quartile(heights, samples));
    double least = sc_max(sc_max(small.x, small.y) / 256, 1e-3);
    made.small_size = sc_v(sc_max(small.x, least), sc_max(small.y, least));
    made.usual_width = (float)(5 * made.small_size.x);
    made.usual_height = (float)(5 * made.small_size.y);
    return made;
}

static uint32_t size_step(float size, float usual) {
    uint32_t step = 0;
    for (; size > usual && step < SIZE_STEPS - 1; step++) usual *= 8;
    return step;
}

typedef struct tally {
    float width, height;
    uint64_t layers, interest;
    uint32_t count;
} tally;

static inline void add_to_tally(tally *sum, float width, float height, const sc_record *record) {
    sum->width = width > sum->width ? width : sum->width;
    sum->height = height > sum->height ? height : sum->height;
    sum->layers |= (uint64_t)1 << record->layer;
    sum->interest |= record->interest;
    sum->count++;
}

/* The only pass that reads the records. Most boxes are of class 0, whose tally stays in registers.
 */
static void classify(const sc_record *records, const uint32_t *slots, uint32_t count,
                     const plan *rules, sc_unsorted_box *restrict boxes, tally *restrict tallies) {
    tally usual = {0};
    for (uint32_t i = 0; i < count; i++) {
        const sc_record *record = &records[slots[i]];
        sc_float_box box = {(float)record->box.min.x, (float)record->box.min.y,
                            -(float)record->box.max.x, -(float)record->box.max.y};
        float width = -(box.negated_max_x + box.min_x), height = -(box.negated_max_y + box.min_y);
        uint32_t key = 0, crowd = rules->crowd_of_layer[record->layer];
        if (crowd == 0 && width <= rules->usual_width && height <= rules->usual_height) {
            add_to_tally(&usual, width, height, record);
        } else {
            key = crowd * SIZES + size_step(width, rules->usual_width) * SIZE_STEPS +
                  size_step(height, rules->usual_height);
            add_to_tally(&tallies[key], width, height, record);
        }
        boxes[i] = (sc_unsorted_box){box, {slots[i], key}};
    }
    tallies[0] = usual;
}

/* Makes a class of each tally that is not empty, and returns the number of buckets. */
static uint32_t lay_out(sc_sorted_boxes *sorted, const plan *rules, const tally *tallies,
                        const sc_size_class **class_of_key) {
    uint32_t boxes = 0, buckets = 0;
    for (int key = 0; key < MOST_CLASSES; key++) {
        const tally *sum = &tallies[key];
        if (sum->count == 0) continue;
        uint32_t table_size = 32;
        while (table_size < sum->count + sum->count / 2) table_size *= 2;
        /* A little over, for the rounding in the sizes and in the cells' numbers. */
        sc_vec reach = sc_v(sum->width * 1.001, sum->height * 1.001);
        sc_vec cells_per_unit = sc_v(0.999 / sc_max(reach.x, rules->small_size.x),
                                     0.999 / sc_max(reach.y, rules->small_size.y));
        sc_size_class *class = &sorted->classes.items[sorted->classes.count++];
        *class = (sc_size_class){reach,         cells_per_unit, sum->layers,
                                 sum->interest, boxes,          sum->count,
                                 buckets,       table_size - 1, sc_golden_stride(table_size)};
        class_of_key[key] = class;
        boxes += sum->count;
        buckets += table_size;
    }
    return buckets;
}

static void sort_into_buckets(const sc_sorted_boxes *sorted, sc_unsorted_box *restrict boxes,
                              uint32_t count, const sc_size_class **class_of_key,
                              uint32_t bucket_count) {
    uint32_t *restrict starts = sorted->bucket_starts.items;
    memset(starts, 0, (bucket_count + 2) * sizeof *starts);
    /* In runs of one class, whose numbers then stay in registers. */
    for (sc_unsorted_box *box = boxes, *end = boxes + count; box < end;) {
        const uint32_t key = box->label.bucket;
        const sc_size_class class = *class_of_key[key];
        for (; box < end && box->label.bucket == key; box++) {
            box->label.bucket =
                class.first_bucket +
                sc_bucket_of(&class, sc_cell_of(box->box.min_x, class.cells_per_unit.x),
                             sc_cell_of(box->box.min_y, class.cells_per_unit.y));
        }
    }
    /* A loop of its own: a store whose address is slow to work out holds up the loads behind it. */
    for (uint32_t i = 0; i < count; i++) starts[boxes[i].label.bucket + 2]++;
    for (uint32_t k = 2, total = 0; k < bucket_count + 2; k += 4) {
        starts[k] = total += starts[k];
        starts[k + 1] = total += starts[k + 1];
        starts[k + 2] = total += starts[k + 2];
        starts[k + 3] = total += starts[k + 3];
    }
    sc_float_box *restrict in_order = sorted->boxes.items;
    sc_box_label *restrict labels = sorted->labels.items;
    for (const sc_unsorted_box *box = boxes; box < boxes + count; box++) {
        uint32_t place = starts[box->label.bucket + 1]++;
        in_order[place] = box->box;
        labels[place] = box->label;
    }
    memset(in_order + count, 0, SC_BOX_LANES * sizeof *in_order);
}

bool sc_sorted_boxes_take(sc_sorted_boxes *sorted, sc_world *world, const uint32_t *slots,
                          uint32_t count) {
    const sc_allocator *allocator = &world->allocator;
    sorted->classes.count = sorted->count = 0;
    if (count == 0) return true;
    if (!SC_RESERVE(allocator, world->unsorted_boxes, (size_t)count)) return false;
    plan rules = plan_from_sample(world->records, slots, count);
    tally tallies[MOST_CLASSES] = {{0}};
    classify(world->records, slots, count, &rules, world->unsorted_boxes.items, tallies);

    size_t class_count = 0;
    for (int key = 0; key < MOST_CLASSES; key++) class_count += tallies[key].count > 0;
    if (!SC_RESERVE(allocator, sorted->classes, class_count)) return false;
    const sc_size_class *class_of_key[MOST_CLASSES];
    uint32_t bucket_count = lay_out(sorted, &rules, tallies, class_of_key);
    if (!SC_RESERVE(allocator, sorted->boxes, (size_t)count + SC_BOX_LANES) ||
        !SC_RESERVE(allocator, sorted->labels, (size_t)count) ||
        !SC_RESERVE(allocator, sorted->bucket_starts, (size_t)bucket_count + 2)) {
        sorted->classes.count = 0;
        return false;
    }
    sort_into_buckets(sorted, world->unsorted_boxes.items, count, class_of_key, bucket_count);
    sorted->count = count;
    return true;
}

void sc_sorted_boxes_release(sc_sorted_boxes *sorted, const sc_allocator *allocator) {
    sorted->count = 0;
    SC_RELEASE(allocator, sorted->classes);
    SC_RELEASE(allocator, sorted->boxes);
    SC_RELEASE(allocator, sorted->labels);
    SC_RELEASE(allocator, sorted->bucket_starts);
}

bool sc_static_boxes_take(sc_world *world) {
    sc_static_boxes *statics = &world->static_boxes;
    const sc_slot_list all = world->statics;
    /* A failed allocation, or giving memory back, leaves settled bodies without boxes. */
    bool is_whole = statics->settled.count >= statics->settled_count;
    if (is_whole)
        statics->cost += all.count + statics->settled.count - 2 * (size_t)statics->settled_count;
    if (!is_whole || statics->cost >= all.count) {
        if (!sc_sorted_boxes_take(&statics->settled, world, all.slots, all.count)) return false;
        while (statics->settled_count < all.count)
            world->records[all.slots[statics->settled_count++]].flags |= SC_SETTLED;
        statics->cost = 0;
    }
    return sc_sorted_boxes_take(&statics->changed, world, all.slots + statics->settled_count,
                                all.count - statics->settled_count);
}

void sc_static_boxes_release(sc_static_boxes *statics, const sc_allocator *allocator) {
    sc_sorted_boxes_release(&statics->settled, allocator);
    sc_sorted_boxes_release(&statics->changed, allocator);
}
