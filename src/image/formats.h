/* What the readers of the image formats have in common. */
#ifndef SC_FORMATS_H
#define SC_FORMATS_H

#include "image.h"
#include <string.h>

typedef struct sc_image_format {
    const char *name;
    bool (*matches)(const sc_image *image);
    /* Sets the size, and gives a length below which no file can hold that many pixels. */
    bool (*measure)(sc_image *image, double *least_bytes, sc_problem *problem);
    /* Optional: whether a file of a plausible length goes on to its end mark. */
    bool (*is_whole)(const sc_image *image);
    sc_codec codec;
    sc_decoder *decode; /* for SC_NO_CODEC */
} sc_image_format;

extern const sc_image_format sc_format_png, sc_format_bmp, sc_format_gif, sc_format_jpeg,
    sc_format_tga;

#define SC_CUT_OFF "the file is cut off"
#define SC_NOT_IN_PALETTE "a pixel is not in the palette"

static inline bool sc_image_starts_with(const sc_image *image, const char *signature) {
    size_t length = strlen(signature);
    return image->size >= length && memcmp(image->bytes, signature, length) == 0;
}

/* The bytes of a file that are still to be read. */
typedef struct sc_file_reader {
    const uint8_t *next;
    size_t left;
} sc_file_reader;

static inline sc_file_reader sc_image_reader(const sc_image *image) {
    return (sc_file_reader){image->bytes, image->size};
}

/* The next `count` bytes, or NULL when the file ends first. */
static inline const uint8_t *sc_reader_take(sc_file_reader *reader, size_t count) {
    if (count > reader->left) return NULL;
    const uint8_t *bytes = reader->next;
    reader->next += count;
    reader->left -= count;
    return bytes;
}

static inline int sc_little_16(const uint8_t *bytes) {
    return bytes[0] | bytes[1] << 8;
}

static inline int sc_big_16(const uint8_t *bytes) {
    return bytes[0] << 8 | bytes[1];
}

static inline uint32_t sc_big_32(const uint8_t *bytes) {
    return (uint32_t)sc_big_16(bytes) << 16 | (uint32_t)sc_big_16(bytes + 2);
}

static inline uint32_t sc_little_32(const uint8_t *bytes) {
    return (uint32_t)sc_little_16(bytes) | (uint32_t)sc_little_16(bytes + 2) << 16;
}

/* The bits of `value` that `field` selects, scaled to 0..255. `field` is not 0. */
static inline uint8_t sc_channel_from_bits(uint32_t value, uint32_t field) {
    return (uint8_t)(((uint64_t)(value & field) * 255 + field / 2) / field);
}

/* Some editors write alpha without declaring it; others leave that byte zero as padding. */
static inline void sc_ignore_blank_alpha(sc_surface *surface) {
    size_t size = sc_surface_bytes(surface);
    for (size_t at = 3; at < size; at += SC_PIXEL_BYTES)
        if (surface->pixels[at] != 0) return;
    for (size_t at = 3; at < size; at += SC_PIXEL_BYTES) surface->pixels[at] = 255;
}

#endif
