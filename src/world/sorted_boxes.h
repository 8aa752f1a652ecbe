/* The boxes of a list, sorted by place. For finding all pairs, sorting the moving bodies afresh
   is faster than keeping any index of them current.

   Boxes are split into classes by size, and each class has cells as large as its largest member.
   A box is sorted by the cell of its top-left corner, so a row of cells is one run of the arrays.
   Cells are numbered modulo the size of a table of buckets, so empty space costs nothing. */
#ifndef SC_SORTED_BOXES_H
#define SC_SORTED_BOXES_H

#include "array.h"
#include "body.h"

typedef struct sc_size_class {
    sc_vec reach; /* no member is larger */
    sc_vec cells_per_unit;
    uint64_t layers, interest; /* of all members */
    uint32_t first_box, count;
    /* With 32 buckets or more, a cell's neighbours all have their own. */
    uint32_t first_bucket, bucket_mask, row_stride;
} sc_size_class;

typedef struct sc_box_label {
    uint32_t slot, bucket;
} sc_box_label;

typedef struct sc_sorted_boxes {
    uint32_t count;
    SC_ARRAY(sc_size_class) classes;
    /* Rounding to float keeps the order of numbers, so boxes that meet still do. */
    SC_ARRAY(sc_float_box) boxes;
    SC_ARRAY(sc_box_label) labels;
    SC_ARRAY(uint32_t) bucket_starts; /* the boxes of bucket k are [starts[k], starts[k + 1]) */
} sc_sorted_boxes;

/* Static bodies are sorted once, and are then SC_SETTLED. One that changes leaves a dead box
   behind, and is sorted afresh in each frame with the others that have changed. Once that has cost
   as much as sorting all of them would, all are sorted and settled again. */
typedef struct sc_static_boxes {
    sc_sorted_boxes settled, changed;
    uint32_t settled_count; /* they come first in the world's list of static bodies */
    size_t cost;            /* in boxes, dead or changed, since all were sorted */
} sc_static_boxes;

/* Scratch for taking one. */
typedef struct sc_unsorted_box {
    sc_float_box box;
    sc_box_label label; /* its bucket holds its class at first */
} sc_unsorted_box;

struct sc_world;

/* False when memory runs out. */
bool sc_sorted_boxes_take(sc_sorted_boxes *sorted, struct sc_world *world, const uint32_t *slots,
                          uint32_t count);
void sc_sorted_boxes_release(sc_sorted_boxes *sorted, const sc_allocator *allocator);
/* Brings the world's static boxes up to date. False when memory runs out. */
bool sc_static_boxes_take(struct sc_world *world);
void sc_static_boxes_release(sc_static_boxes *statics, const sc_allocator *allocator);

/* Adding 2^40 makes every cell's number positive, so that truncating rounds it down. */
static inline int64_t sc_cell_of(double coordinate, double cells_per_unit) {
    return (int64_t)(coordinate * cells_per_unit + 0x1p40);
}

/* Counted from the class's first. */
static inline uint32_t sc_bucket_of(const sc_size_class *class, int64_t col, int64_t row) {
    return ((uint32_t)row * class->row_stride + (uint32_t)col) & class->bucket_mask;
}

#endif
