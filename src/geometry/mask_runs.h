/* A mask as its runs of solid pixels, joined into islands and outlines. Pixels that share only a
   corner are joined. Once the runs are read, nothing here looks at the mask again. */
#ifndef SC_MASK_RUNS_H
#define SC_MASK_RUNS_H

#include "mask.h"

enum { SC_NO_RUN = -1 };

/* Run i has two upright edges: number 2 * i on its left, and 2 * i + 1 on its right. */
typedef struct sc_run {
    int x[2], y;      /* the pixels [x[0], x[1]) of row y */
    int first, later; /* its island's first run, and its next one or SC_NO_RUN */
    int next_edge[2]; /* along the outline, with the solid on the right hand */
} sc_run;

typedef struct sc_runs {
    sc_run *list; /* row by row, from left to right */
    int count;
    int corner_count; /* of all the outlines */
} sc_runs;

/* A corner of a pixel. */
typedef struct sc_pixel_corner {
    int x, y;
} sc_pixel_corner;

int64_t sc_mask_run_count(const sc_mask *mask);
/* `storage` has room for all the mask's runs. */
sc_runs sc_mask_runs(const sc_mask *mask, sc_run *storage);

/* An island is named by its first run. */
sc_area sc_island_area(const sc_runs *runs, int first);
/* Draws an island into a blank mask of its area. */
void sc_island_draw(const sc_runs *runs, int first, sc_area area, sc_mask *mask);

/* Writes the corners of an edge's outline and counts them, or gives 0 if it is traced already.
   Asked of an island's edges in order, it starts each outline at its topmost, leftmost corner. */
int sc_outline_trace(sc_runs *runs, int edge, sc_pixel_corner *corners);

#endif
