/* Douglas and Peucker's method: a stretch of the outline becomes its chord when all its corners are
   within the tolerance of that, and is otherwise split at the farthest one.

   Alone, that lets the two sides of a thin wall cross. So a stretch is also split when another
   corner of the outline lies in its convex hull. With none there, a line that crossed the chord
   would cut the hull in two between the chord's ends, and so have crossed the stretch itself.
   A tree of boxes over the corners, in their order along the outline, finds those near a chord.

   An outline visits a point twice where two pixels share only that corner. Such a twin of a chord's
   end does no harm, unless it could bring the outline back along the same chord.

   Sides are decided in whole numbers, and so exactly. */
#include "mask_simplify.h"
#include <string.h>

enum {
    /* From this depth on, stretches are halved, so that a spiral costs no more than n log n. */
    DEEPEST_FREE_SPLIT = 48,
    /* With more corners than this beside a stretch, splitting is cheaper than testing them all. */
    MOST_HULL_TESTS = 64
};

typedef struct simplifier {
    const sc_pixel_corner *corners;
    int count;
    double tolerance;
    sc_area *tree; /* the corners [from, to), if two or more, lie in tree[(from + to) / 2 - 1] */
    bool *stays;
} simplifier;

/* A box in a chord's frame, scaled by its length. Axis 0 runs along it, and axis 1 across. */
typedef struct chord_box {
    int64_t low[2], high[2];
} chord_box;

/* The corners `from` to `to`, both included. Corner `count` is corner 0 again. */
typedef struct outline_stretch {
    int from, to;
    sc_pixel_corner start, end;
    chord_box box;
    int hull_tests;
    bool start_has_twin, end_has_twin;
} outline_stretch;

size_t sc_simplify_scratch_size(int count) {
    return (size_t)count * (sizeof(sc_area) + sizeof(bool));
}

static sc_pixel_corner nth_corner(const simplifier *self, int i) {
    return self->corners[i == self->count ? 0 : i];
}

static bool same_corner(sc_pixel_corner a, sc_pixel_corner b) {
    return a.x == b.x && a.y == b.y;
}

static int64_t cross_from(sc_pixel_corner origin, sc_pixel_corner a, sc_pixel_corner b) {
    return (int64_t)(a.x - origin.x) * (b.y - origin.y) -
           (int64_t)(a.y - origin.y) * (b.x - origin.x);
}

static int64_t dot_from(sc_pixel_corner origin, sc_pixel_corner a, sc_pixel_corner b) {
    return (int64_t)(a.x - origin.x) * (b.x - origin.x) +
           (int64_t)(a.y - origin.y) * (b.y - origin.y);
}

static double squared_distance_to_chord(sc_pixel_corner start, sc_pixel_corner end,
                                        sc_pixel_corner at) {
    if (dot_from(start, end, at) <= 0) return (double)dot_from(start, at, at);
    if (dot_from(end, start, at) <= 0) return (double)dot_from(end, at, at);
    double across = (double)cross_from(start, end, at);
    return across * across / (double)dot_from(start, end, end);
}

/* These areas include their far sides. */
static sc_area corners_area(const simplifier *self, int from, int to) {
    sc_pixel_corner at = self->corners[from];
    return to - from == 1 ? (sc_area){at.x, at.y, at.x, at.y} : self->tree[(from + to) / 2 - 1];
}

static sc_area build_corner_tree(simplifier *self, int from, int to) {
    int middle = (from + to) / 2;
    if (to - from > 1)
        self->tree[middle - 1] = sc_area_union(build_corner_tree(self, from, middle),
                                               build_corner_tree(self, middle, to));
    return corners_area(self, from, to);
}

static const chord_box no_chord_box = {.low = {INT64_MAX, INT64_MAX},
                                       .high = {INT64_MIN, INT64_MIN}};

static void extend_chord_box(chord_box *box, const outline_stretch *s, sc_pixel_corner at) {
    const int64_t place[] = {dot_from(s->start, s->end, at), cross_from(s->start, s->end, at)};
    for (int axis = 0; axis < 2; axis++) {
        if (place[axis] < box->low[axis]) box->low[axis] = place[axis];
        if (place[axis] > box->high[axis]) box->high[axis] = place[axis];
    }
}

static bool reaches_stretch(const outline_stretch *s, sc_area area) {
    chord_box box = no_chord_box;
    for (int i = 0; i < 4; i++)
        extend_chord_box(
            &box, s,
            (sc_pixel_corner){.x = i & 1 ? area.x1 : area.x0, .y = i & 2 ? area.y1 : area.y0});
    return box.low[0] <= s->box.high[0] && box.high[0] >= s->box.low[0] &&
           box.low[1] <= s->box.high[1] && box.high[1] >= s->box.low[1];
}

/* Seen from a point outside the hull, the stretch fills less than half a turn. The corners that lie
   farthest round on either side of its start tell. */
static bool is_in_stretch_hull(const simplifier *self, const outline_stretch *s,
                               sc_pixel_corner at) {
    sc_pixel_corner left = s->start, right = s->start;
    for (int i = s->from; i <= s->to; i++) {
        sc_pixel_corner next = nth_corner(self, i);
        int64_t side = cross_from(at, s->start, next);
        if (side == 0 && dot_from(at, s->start, next) <= 0) return true;
        if (side < 0 && cross_from(at, left, next) < 0) left = next;
        if (side > 0 && cross_from(at, right, next) > 0) right = next;
    }
    return !same_corner(left, right) && cross_from(at, left, right) <= 0;
}

/* Going round the ring from one corner to another, in steps of 1 or -1. */
static bool any_stays_between(const simplifier *self, int from, int to, int step) {
    for (int i = from;;) {
        i = (i + step + self->count) % self->count;
        if (i == to) return false;
        if (self->stays[i]) return true;
    }
}

/* Whether one of the corners [from, to) forbids the stretch's chord. */
static bool forbids_chord(const simplifier *self, outline_stretch *s, int from, int to) {
    if ((from >= s->from && to <= s->to + 1) || !reaches_stretch(s, corners_area(self, from, to)))
        return false;
    int middle = (from + to) / 2;
    if (to - from > 1)
        return forbids_chord(self, s, from, middle) || forbids_chord(self, s, middle, to);
    if (from == 0 && s->to == self->count) return false;
    sc_pixel_corner at = self->corners[from];
    if (same_corner(at, s->start)) {
        s->start_has_twin = true;
        return s->end_has_twin || !any_stays_between(self, s->to, from, 1);
    }
    if (same_corner(at, s->end)) {
        s->end_has_twin = true;
        return s->start_has_twin || !any_stays_between(self, s->from, from, -1);
    }
    return ++s->hull_tests > MOST_HULL_TESTS || is_in_stretch_hull(self, s, at);
}

static bool chord_is_clear(const simplifier *self, int from, int to) {
    outline_stretch s = {.from = from,
                         .to = to,
                         .start = nth_corner(self, from),
                         .end = nth_corner(self, to),
                         .box = no_chord_box};
    if (same_corner(s.start, s.end)) return false;
    for (int i = from; i <= to; i++) extend_chord_box(&s.box, &s, nth_corner(self, i));
    return !forbids_chord(self, &s, 0, self->count);
}

static void simplify_stretch(simplifier *self, int from, int to, int depth) {
    if (to - from < 2) return;
    sc_pixel_corner start = nth_corner(self, from), end = nth_corner(self, to);
    int split = from + 1;
    double farthest = -1;
    for (int i = from + 1; i < to; i++) {
        double distance = squared_distance_to_chord(start, end, self->corners[i]);
        if (distance <= farthest) continue;
        farthest = distance;
        split = i;
    }
    /* The whole ring and its two halves are always split, so that it keeps an area. */
    if (depth >= 2 && farthest <= self->tolerance * self->tolerance &&
        chord_is_clear(self, from, to))
        return;
    if (depth >= DEEPEST_FREE_SPLIT) split = (from + to) / 2;
    self->stays[split] = true;
    simplify_stretch(self, from, split, depth + 1);
    simplify_stretch(self, split, to, depth + 1);
}

int sc_outline_simplify(sc_pixel_corner *corners, int count, double tolerance, void *scratch) {
    simplifier self = {.corners = corners,
                       .count = count,
                       .tolerance = tolerance,
                       .tree = scratch,
                       .stays = (bool *)((sc_area *)scratch + count)};
    memset(self.stays, 0, (size_t)count * sizeof *self.stays);
    self.stays[0] = true;
    build_corner_tree(&self, 0, count);
    simplify_stretch(&self, 0, count, 0);
    int kept = 1;
    for (int i = 1; i <= count; i++) {
        if (!self.stays[i % count]) continue;
        sc_pixel_corner next = nth_corner(&self, i);
        /* A point between two chords in line is no corner. */
        if (kept >= 2 && cross_from(corners[kept - 2], corners[kept - 1], next) == 0) kept--;
        if (i < count) corners[kept++] = next;
    }
    SC_ASSERT(kept >= 3);
    return kept;
}
