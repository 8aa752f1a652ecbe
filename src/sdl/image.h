/* Image files: knowing them by content, and decoding them whole or not at all.

   Loading has two steps, so that the caller allocates the surface between them, while nothing is
   held here. No input is trusted, and no state is shared between calls. */
#ifndef SC_IMAGE_H
#define SC_IMAGE_H

#include "surface.h"

/* Why a call returned false, in words for the user. */
typedef struct sc_problem {
    char text[256];
} sc_problem;

/* Formats as printf does, and returns false. */
bool sc_fail(sc_problem *problem, const char *format, ...);

typedef struct sc_image {
    const uint8_t *bytes; /* borrowed */
    size_t size;
    const struct sc_image_format *format;
    int64_t width, height;
} sc_image;

/* So many bytes from the start of a file tell its format, and for most formats its size. */
enum { SC_IMAGE_START_BYTES = 256 };

/* Whether the rest is worth reading: not for another kind of file, nor more than max_pixels. */
bool sc_image_check_start(sc_image start, int64_t max_pixels, sc_problem *problem);
/* Sets the format and size without decoding. Refuses more than max_pixels, which is at most
   SC_MAX_MASK_PIXELS, and a file too short for the size that it claims. */
bool sc_image_measure(sc_image *image, int64_t max_pixels, sc_problem *problem);
/* Writes the pixels of a measured image directly into a new surface of its size. */
bool sc_image_decode(const sc_image *image, sc_surface *surface, sc_problem *problem);

bool sc_surface_save_png(sc_surface *surface, const char *path, sc_problem *problem);

#endif
