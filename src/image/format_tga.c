/* TGA: with a palette, in true colour or grey, and run-length encoded or not. */
#include "formats.h"

enum { HEADER_BYTES = 18, LONGEST_RUN = 128, REPEATS = 0x80 };
enum { INDEXED = 1, TRUE_COLOR = 2, GREY = 3, RUN_LENGTH = 8 };
enum { ALPHA_BITS = 0x0f, RIGHT_TO_LEFT = 0x10, TOP_DOWN = 0x20, INTERLEAVED = 0xc0 };

typedef struct header {
    int id_bytes, has_palette, kind;
    bool run_length;
    int first_index, palette_count, palette_depth;
    int width, height, depth, flags;
} header;

static header read_header(const uint8_t *bytes) {
    return (header){.id_bytes = bytes[0],
                    .has_palette = bytes[1],
                    .kind = bytes[2] & ~RUN_LENGTH,
                    .run_length = (bytes[2] & RUN_LENGTH) != 0,
                    .first_index = sc_little_16(bytes + 3),
                    .palette_count = bytes[1] ? sc_little_16(bytes + 5) : 0,
                    .palette_depth = bytes[7],
                    .width = sc_little_16(bytes + 12),
                    .height = sc_little_16(bytes + 14),
                    .depth = bytes[16],
                    .flags = bytes[17]};
}

static size_t bytes_for(int depth) {
    return (size_t)(depth + 7) / 8;
}

static bool is_color_depth(int depth) {
    return depth == 15 || depth == 16 || depth == 24 || depth == 32;
}

static bool matches(const sc_image *image) {
    if (image->size < HEADER_BYTES) return false;
    header tga = read_header(image->bytes);
    if (tga.has_palette > 1 || tga.flags & INTERLEAVED) return false;
    if (tga.kind == TRUE_COLOR) return is_color_depth(tga.depth);
    if (tga.depth != 8 && tga.depth != 16) return false;
    return tga.kind == GREY ||
           (tga.kind == INDEXED && tga.has_palette && is_color_depth(tga.palette_depth));
}

static bool measure(sc_image *image, double *least_bytes, sc_problem *problem) {
    (void)problem;
    header tga = read_header(image->bytes);
    image->width = tga.width;
    image->height = tga.height;
    double plain_bytes = (double)tga.width * tga.height * (double)bytes_for(tga.depth);
    *least_bytes = tga.run_length ? plain_bytes / LONGEST_RUN : plain_bytes;
    return true;
}

static void read_color(const header *tga, const uint8_t *from, int depth, uint8_t *to) {
    if (tga->kind == GREY) {
        memset(to, from[0], 3);
        to[3] = depth == 16 ? from[1] : 255;
    } else if (depth <= 16) {
        uint32_t value = (uint32_t)sc_little_16(from);
        for (int i = 0; i < 3; i++) to[i] = sc_channel_from_bits(value, 0x7c00U >> (5 * i));
        bool has_alpha = depth == 16 && tga->flags & ALPHA_BITS;
        to[3] = has_alpha ? sc_channel_from_bits(value, 0x8000) : 255;
    } else {
        for (int i = 0; i < 3; i++) to[i] = from[2 - i];
        to[3] = depth == 32 ? from[3] : 255;
    }
}

/* False for an index that the palette lacks. */
static bool read_pixel(const header *tga, const uint8_t *palette, const uint8_t *from,
                       uint8_t *to) {
    if (tga->kind != INDEXED) {
        read_color(tga, from, tga->depth, to);
        return true;
    }
    int index = (tga->depth == 8 ? from[0] : sc_little_16(from)) - tga->first_index;
    if (index < 0 || index >= tga->palette_count) return false;
    read_color(tga, palette + (size_t)index * bytes_for(tga->palette_depth), tga->palette_depth,
               to);
    return true;
}

/* Stored pixels, one at a time. A run may go on into the next row. */
typedef struct pixel_reader {
    sc_file_reader bytes;
    const uint8_t *pixel;
    int run_left;
    bool repeats;
} pixel_reader;

static bool next_pixel(const header *tga, pixel_reader *reader) {
    if (reader->run_left > 0) {
        reader->run_left--;
        if (reader->repeats) return true;
    } else if (tga->run_length) {
        const uint8_t *run = sc_reader_take(&reader->bytes, 1);
        if (!run) return false;
        reader->run_left = *run & ~REPEATS;
        reader->repeats = (*run & REPEATS) != 0;
    }
    reader->pixel = sc_reader_take(&reader->bytes, bytes_for(tga->depth));
    return reader->pixel != NULL;
}

static bool decode(const sc_image *image, sc_surface *surface, sc_problem *problem) {
    header tga = read_header(image->bytes);
    pixel_reader reader = {.bytes = sc_image_reader(image)};
    if (!sc_reader_take(&reader.bytes, HEADER_BYTES + (size_t)tga.id_bytes))
        return sc_fail(problem, SC_CUT_OFF);
    const uint8_t *palette =
        sc_reader_take(&reader.bytes, (size_t)tga.palette_count * bytes_for(tga.palette_depth));
    if (!palette) return sc_fail(problem, SC_CUT_OFF);

    for (int row = 0; row < tga.height; row++) {
        int y = tga.flags & TOP_DOWN ? row : tga.height - 1 - row;
        for (int column = 0; column < tga.width; column++) {
            int x = tga.flags & RIGHT_TO_LEFT ? tga.width - 1 - column : column;
            if (!next_pixel(&tga, &reader)) return sc_fail(problem, SC_CUT_OFF);
            if (!read_pixel(&tga, palette, reader.pixel, sc_surface_pixel(surface, x, y)))
                return sc_fail(problem, SC_NOT_IN_PALETTE);
        }
    }
    if (!(tga.flags & ALPHA_BITS)) sc_ignore_blank_alpha(surface);
    return true;
}

const sc_image_format sc_format_tga = {
    .name = "TGA", .matches = matches, .measure = measure, .decode = decode};
