/* The runs are read row by row, a word at a time. Each has an upright edge at either end, and an
   outline is a ring of such edges: left ones lead up, right ones down, and level stretches link
   them. Those stretches are where two neighbouring rows differ. So when the ends of both rows' runs
   are merged by x, the first links with the second, the third with the fourth, and so on.

       above     [######)    [##)
                 1  2   3    4  5  6        1-2, 3-4 and 5-6 are linked
       below        [##############)

   Where one row's run ends just as the other's starts, the start goes first, which joins them.
   Linked runs are of one island, and union-find over the links finds every island whole: the first
   edge of a hole belongs to a run whose other edge lies on an outline that began earlier. */
#include "mask_runs.h"
#include "bits.h"
#include <limits.h>

enum { TRACED_EDGE = -1 };

int64_t sc_mask_run_count(const sc_mask *mask) {
    int64_t count = 0;
    for (int strip = 0; strip < mask->strips; strip++) {
        const uint64_t *rows = sc_mask_strip(mask, strip);
        for (int y = 0; y < mask->height; y++) {
            uint64_t before = strip ? sc_mask_strip(mask, strip - 1)[y] >> 63 : 0;
            uint64_t starts = rows[y] & ~(rows[y] << 1 | before);
            if (starts) count += sc_bits_count(starts);
        }
    }
    return count;
}

static void read_row_runs(sc_runs *runs, const sc_mask *mask, int y) {
    for (int from = sc_mask_find(mask, y, 0, mask->width, true); from < mask->width;) {
        int to = sc_mask_find(mask, y, from, mask->width, false), i = runs->count++;
        runs->list[i] = (sc_run){.x = {from, to}, .y = y, .first = i, .later = SC_NO_RUN};
        from = sc_mask_find(mask, y, to, mask->width, true);
    }
}

/* While runs are being joined, `first` leads to the island's first run through earlier runs. */
static int first_run_of(sc_run *list, int i) {
    while (list[i].first != i) i = list[i].first = list[list[i].first].first;
    return i;
}

static int run_edge_x(const sc_run *list, int edge) {
    return list[edge >> 1].x[edge & 1];
}

static void link_run_edges(sc_runs *runs, int from, int to) {
    sc_run *list = runs->list;
    list[from >> 1].next_edge[from & 1] = to;
    if (run_edge_x(list, from) != run_edge_x(list, to)) runs->corner_count += 2;
    int a = first_run_of(list, from >> 1), b = first_run_of(list, to >> 1);
    list[sc_max_int(a, b)].first = sc_min_int(a, b);
}

/* The edges [next, end) of one row. */
typedef struct row_edges {
    int next, end;
} row_edges;

static int merge_order(const sc_run *list, row_edges row) {
    return row.next < row.end ? 2 * run_edge_x(list, row.next) + (row.next & 1) : INT_MAX;
}

static int take_leftmost_edge(const sc_run *list, row_edges *above, row_edges *below) {
    return merge_order(list, *above) <= merge_order(list, *below) ? above->next++ : below->next++;
}

static void link_rows(sc_runs *runs, row_edges above, row_edges below) {
    while (above.next < above.end || below.next < below.end) {
        int a = take_leftmost_edge(runs->list, &above, &below);
        int b = take_leftmost_edge(runs->list, &above, &below);
        /* Right edges from above and left edges from below lead to the line between the rows. */
        bool a_arrives = (a < above.end) == (a & 1);
        SC_ASSERT(a_arrives != ((b < above.end) == (b & 1)));
        link_run_edges(runs, a_arrives ? a : b, a_arrives ? b : a);
    }
}

sc_runs sc_mask_runs(const sc_mask *mask, sc_run *storage) {
    sc_runs runs = {.list = storage};
    row_edges above = {.end = 0};
    for (int y = 0; y <= mask->height; y++) {
        if (y < mask->height) read_row_runs(&runs, mask, y);
        row_edges below = {.next = above.end, .end = 2 * runs.count};
        link_rows(&runs, above, below);
        above = below;
    }
    for (int i = 0; i < runs.count; i++) storage[i].first = storage[storage[i].first].first;
    for (int i = runs.count - 1; i >= 0; i--) {
        if (storage[i].first == i) continue;
        storage[i].later = storage[storage[i].first].later;
        storage[storage[i].first].later = i;
    }
    return runs;
}

static sc_area run_area(const sc_run *run) {
    return (sc_area){run->x[0], run->y, run->x[1], run->y + 1};
}

sc_area sc_island_area(const sc_runs *runs, int first) {
    sc_area area = run_area(&runs->list[first]);
    for (int i = first; i != SC_NO_RUN; i = runs->list[i].later)
        area = sc_area_union(area, run_area(&runs->list[i]));
    return area;
}

void sc_island_draw(const sc_runs *runs, int first, sc_area area, sc_mask *mask) {
    for (int i = first; i != SC_NO_RUN; i = runs->list[i].later) {
        const sc_run *run = &runs->list[i];
        sc_mask_write_span(mask, run->y - area.y0, run->x[0] - area.x0, run->x[1] - area.x0, true);
    }
    sc_mask_edited(mask, sc_mask_area(mask));
}

int sc_outline_trace(sc_runs *runs, int edge, sc_pixel_corner *corners) {
    sc_run *list = runs->list;
    if (list[edge >> 1].next_edge[edge & 1] == TRACED_EDGE) return 0;
    /* An outer outline meets this corner at once, and a hole last of all. */
    const sc_pixel_corner start = {.x = run_edge_x(list, edge), .y = list[edge >> 1].y};
    const int first_edge = edge;
    int count = 0;
    corners[count++] = start;
    do {
        sc_run *run = &list[edge >> 1];
        int side = edge & 1;
        edge = run->next_edge[side];
        run->next_edge[side] = TRACED_EDGE;
        const int ends[] = {run->x[side], run_edge_x(list, edge)}, y = run->y + side;
        if (ends[0] == ends[1]) continue;
        for (int i = 0; i < 2; i++)
            if (ends[i] != start.x || y != start.y)
                corners[count++] = (sc_pixel_corner){.x = ends[i], .y = y};
    } while (edge != first_edge);
    SC_ASSERT(count >= 4 && count % 2 == 0);
    return count;
}
