/* Image files: knowing them by content, and decoding them whole or not at all.

   Loading has two steps, so that the caller allocates the surface between them, while nothing is
   held here. No input is trusted, and no state is shared between calls.

   BMP, GIF and TGA are read with the C library alone. PNG and JPEG are only checked and measured
   so, and get their pixels from a codec: see codecs.h. */
#ifndef SC_IMAGE_H
#define SC_IMAGE_H

#include "../pixels/surface.h"
#include <stdarg.h>
#include <stdio.h>

/* Why a call returned false, in words for the user. */
typedef struct sc_problem {
    char text[256];
} sc_problem;

/* Formats as printf does, and returns false. */
static inline bool sc_fail(sc_problem *problem, const char *format, ...) {
    va_list values;
    va_start(values, format);
    (void)vsnprintf(problem->text, sizeof problem->text, format, values);
    va_end(values);
    return false;
}

typedef enum sc_codec { SC_NO_CODEC, SC_PNG_CODEC, SC_JPEG_CODEC, SC_CODEC_COUNT } sc_codec;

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
/* The codec that a measured image needs, if any. */
sc_codec sc_image_codec(const sc_image *image);

/* Writes the pixels of a measured image directly into a new surface of its size. */
typedef bool sc_decoder(const sc_image *image, sc_surface *surface, sc_problem *problem);
/* `codecs` may be NULL for an image that needs none. */
bool sc_image_decode(const sc_image *image, sc_decoder *const codecs[SC_CODEC_COUNT],
                     sc_surface *surface, sc_problem *problem);
/* Blames the file, by its format, and returns false. */
bool sc_image_fail(const sc_image *image, const char *cause, sc_problem *problem);

#endif
