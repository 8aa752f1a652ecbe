/* The slope that a staircase of pixels was drawn for. */
#ifndef SC_SLOPE_H
#define SC_SLOPE_H

#include "../geometry/vec.h"

typedef struct sc_slope {
    sc_vec normal;
    int grain; /* of the mask; 0 off a mask */
    /* The staircase's shortest run. 0 where the outline is no staircase, but
       a level or upright face or a true corner; the normal is then the exact one. */
    int step;
} sc_slope;

/* A short staircase gives its slope to a few degrees only. This comes off the cosine of a limit,
 * and adds 5 to 8 degrees to it. */
static inline double sc_slope_slack(const sc_slope *slope, double cosine) {
    return slope->step > 0 ? sc_clamp(0.114 * sqrt(1 - cosine * cosine), 0.01, 0.08) : 0;
}

/* Pixels to follow an outline through. To carry more, make this the first member of a struct. */
typedef struct sc_pixels sc_pixels;
struct sc_pixels {
    bool (*is_solid)(sc_pixels *pixels, int x, int y);
    sc_vec up;
    double steepest;   /* the tangent of the mover's max_slope */
    double feet;       /* how far along its up the mover's lowest point is */
    bool skips_treads; /* whether a run longer than a step is left as it is */
    int grain;
    int longest_step; /* a straight run longer than this is a face of its own */
};

/* The slope at a solid pixel that is touched from the directions whose signs are in `facing`: one
   for a face, two for a corner. `exact` is the touch's normal. */
sc_slope sc_pixel_slope(sc_pixels *pixels, int x, int y, sc_vec facing, sc_vec exact);

#endif
