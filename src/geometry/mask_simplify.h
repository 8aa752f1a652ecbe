/* Thins out the corners of a mask's outline, without making it cross itself or collapse. */
#ifndef SC_MASK_SIMPLIFY_H
#define SC_MASK_SIMPLIFY_H

#include "mask_runs.h"

size_t sc_simplify_scratch_size(int count);
/* Takes what sc_outline_trace wrote. Moves the corners that stay to the front, and counts them. The
   first always stays. */
int sc_outline_simplify(sc_pixel_corner *corners, int count, double tolerance, void *scratch);

#endif
