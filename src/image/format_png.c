/* The outline of a PNG: its size, and its chain of chunks. */
#include "formats.h"

enum { SIGNATURE_BYTES = 8, WIDTH_AT = 16, HEIGHT_AT = 20, DEPTH_AT = 24, HEADER_BYTES = 33 };
enum { BEST_DEFLATE_RATIO = 1032 };

static bool matches(const sc_image *image) {
    return sc_image_starts_with(image, "\x89PNG\r\n\x1a\n");
}

static bool measure(sc_image *image, double *least_bytes, sc_problem *problem) {
    if (image->size < HEADER_BYTES) return sc_fail(problem, SC_CUT_OFF);
    if (memcmp(image->bytes + WIDTH_AT - 4, "IHDR", 4) != 0)
        return sc_fail(problem, "it does not start with a header");
    image->width = sc_big_32(image->bytes + WIDTH_AT);
    image->height = sc_big_32(image->bytes + HEIGHT_AT);
    double bits = (double)image->width * (double)image->height * image->bytes[DEPTH_AT];
    *least_bytes = bits / 8 / BEST_DEFLATE_RATIO;
    return true;
}

/* A chunk is its data's length, its name, the data and a checksum. */
static bool chunks_reach_end(const sc_image *image) {
    sc_file_reader reader = {image->bytes + SIGNATURE_BYTES, image->size - SIGNATURE_BYTES};
    for (const uint8_t *start; (start = sc_reader_take(&reader, 8)) != NULL;) {
        if (!sc_reader_take(&reader, sc_big_32(start)) || !sc_reader_take(&reader, 4)) break;
        if (memcmp(start + 4, "IEND", 4) == 0) return true;
    }
    return false;
}

const sc_image_format sc_format_png = {.name = "PNG",
                                       .matches = matches,
                                       .measure = measure,
                                       .is_whole = chunks_reach_end,
                                       .codec = SC_PNG_CODEC};
