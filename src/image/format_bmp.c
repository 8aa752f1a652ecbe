/* BMP: a palette's indices, plain or run-length encoded, or colours in any bit fields. */
#include "formats.h"

enum { PIXELS_OFFSET_AT = 10, INFO_AT = 14, FIELDS_AT = 54 };
enum { OS2_INFO_BYTES = 12, INFO_BYTES = 40, INFO_WITH_ALPHA_BYTES = 56, MAX_INFO_BYTES = 124 };
enum { PLAIN, RLE_8, RLE_4, BIT_FIELDS, ALPHA_BIT_FIELDS = 6 };

typedef struct header {
    int64_t width, height;
    bool top_down;
    int depth;
    uint32_t compression, pixels_at, palette_at;
    uint32_t color_count, color_bytes; /* of the palette */
    uint32_t fields[SC_PIXEL_BYTES];   /* the bits of red, green, blue and alpha */
} header;

static bool matches(const sc_image *image) {
    if (!sc_image_starts_with(image, "BM")) return false;
    return image->size < INFO_AT + 4 || sc_little_32(image->bytes + INFO_AT) <= MAX_INFO_BYTES;
}

static bool has_fields(const header *bmp) {
    return bmp->compression == BIT_FIELDS || bmp->compression == ALPHA_BIT_FIELDS;
}

static bool is_run_length(const header *bmp) {
    return bmp->compression == RLE_8 || bmp->compression == RLE_4;
}

static bool is_known(const header *bmp) {
    int depth = bmp->depth;
    if (has_fields(bmp)) return depth == 16 || depth == 32;
    if (is_run_length(bmp)) return depth == (bmp->compression == RLE_8 ? 8 : 4);
    return bmp->compression == PLAIN && (depth == 1 || depth == 2 || depth == 4 || depth == 8 ||
                                         depth == 16 || depth == 24 || depth == 32);
}

static uint64_t row_bytes(const header *bmp) {
    return ((uint64_t)bmp->width * (uint64_t)bmp->depth + 31) / 32 * 4;
}

/* A count of 0, or one too large, stands for every colour that the depth can name. */
static uint32_t count_colors(const uint8_t *info, int depth) {
    if (depth > 8) return 0;
    uint32_t most = 1U << depth;
    if (sc_little_32(info) == OS2_INFO_BYTES) return most;
    uint32_t count = sc_little_32(info + 32);
    return count == 0 || count > most ? most : count;
}

static bool read_header(const sc_image *image, header *bmp, sc_problem *problem) {
    *bmp = (header){0};
    if (image->size < INFO_AT + OS2_INFO_BYTES) return sc_fail(problem, SC_CUT_OFF);
    const uint8_t *info = image->bytes + INFO_AT;
    uint32_t info_bytes = sc_little_32(info);
    if (image->size < INFO_AT + info_bytes) return sc_fail(problem, SC_CUT_OFF);
    bmp->pixels_at = sc_little_32(image->bytes + PIXELS_OFFSET_AT);
    if (bmp->pixels_at < INFO_AT + info_bytes)
        return sc_fail(problem, "its pixels start inside its header");
    if (info_bytes == OS2_INFO_BYTES) {
        bmp->width = sc_little_16(info + 4);
        bmp->height = sc_little_16(info + 6);
        bmp->depth = sc_little_16(info + 10);
    } else if (info_bytes >= INFO_BYTES) {
        int64_t height = (int32_t)sc_little_32(info + 8);
        bmp->width = (int32_t)sc_little_32(info + 4);
        bmp->top_down = height < 0;
        bmp->height = bmp->top_down ? -height : height;
        bmp->depth = sc_little_16(info + 14);
        bmp->compression = sc_little_32(info + 16);
    }
    if (!is_known(bmp)) return sc_fail(problem, "its pixel format is unknown");
    bmp->palette_at = INFO_AT + info_bytes;
    bmp->color_count = count_colors(info, bmp->depth);
    bmp->color_bytes = info_bytes == OS2_INFO_BYTES ? 3 : 4;
    if (!has_fields(bmp)) return true;

    bool has_alpha = bmp->compression == ALPHA_BIT_FIELDS || info_bytes >= INFO_WITH_ALPHA_BYTES;
    size_t count = has_alpha ? 4 : 3;
    if (image->size < FIELDS_AT + 4 * count) return sc_fail(problem, SC_CUT_OFF);
    for (size_t i = 0; i < count; i++)
        bmp->fields[i] = sc_little_32(image->bytes + FIELDS_AT + 4 * i);
    return true;
}

static bool measure(sc_image *image, double *least_bytes, sc_problem *problem) {
    header bmp;
    if (!read_header(image, &bmp, problem)) return false;
    image->width = bmp.width;
    image->height = bmp.height;
    *least_bytes = bmp.pixels_at;
    if (!is_run_length(&bmp)) *least_bytes += (double)row_bytes(&bmp) * (double)bmp.height;
    *least_bytes = sc_max(*least_bytes, bmp.palette_at + bmp.color_count * bmp.color_bytes);
    return true;
}

static uint8_t *row_in(sc_surface *surface, const header *bmp, int64_t row) {
    return sc_surface_pixel(surface, 0, (int)(bmp->top_down ? row : bmp->height - 1 - row));
}

/* Measuring has shown that every row is in the file. */
static const uint8_t *row_of(const sc_image *image, const header *bmp, int64_t row) {
    return image->bytes + bmp->pixels_at + (uint64_t)row * row_bytes(bmp);
}

/* Five bits a channel are scaled as SDL scales them, so that its colour keys match. */
static void read_plain_color(const uint8_t *from, int depth, uint8_t *to) {
    for (int i = 0; i < 3; i++)
        to[2 - i] =
            depth == 16 ? (uint8_t)((sc_little_16(from) >> 5 * i & 31) * 255 / 31) : from[i];
    to[3] = depth == 32 ? from[3] : 255;
}

static void read_bit_fields(const uint8_t *from, const header *bmp, uint8_t *to) {
    uint32_t value = bmp->depth == 16 ? (uint32_t)sc_little_16(from) : sc_little_32(from);
    for (int i = 0; i < SC_PIXEL_BYTES; i++)
        if (bmp->fields[i]) to[i] = sc_channel_from_bits(value, bmp->fields[i]);
    if (!bmp->fields[3]) to[3] = 255;
}

static void read_colors(const sc_image *image, const header *bmp, sc_surface *surface) {
    for (int64_t row = 0; row < bmp->height; row++) {
        const uint8_t *from = row_of(image, bmp, row);
        uint8_t *to = row_in(surface, bmp, row);
        for (int x = 0; x < bmp->width; x++, from += bmp->depth / 8, to += SC_PIXEL_BYTES) {
            if (has_fields(bmp))
                read_bit_fields(from, bmp, to);
            else
                read_plain_color(from, bmp->depth, to);
        }
    }
    if (bmp->depth == 32 && !has_fields(bmp)) sc_ignore_blank_alpha(surface);
}

/* The `place`th of the indices that are packed from `bytes` on. */
static uint32_t index_at(const header *bmp, const uint8_t *bytes, int64_t place) {
    int64_t bit = place * bmp->depth;
    return (uint32_t)(bytes[bit / 8] >> (8 - bmp->depth - bit % 8)) & ((1U << bmp->depth) - 1);
}

static bool put_color(const sc_image *image, const header *bmp, uint32_t index, uint8_t *to) {
    if (index >= bmp->color_count) return false;
    const uint8_t *color = image->bytes + bmp->palette_at + index * bmp->color_bytes;
    for (int i = 0; i < 3; i++) to[i] = color[2 - i];
    to[3] = 255;
    return true;
}

static bool read_indices(const sc_image *image, const header *bmp, sc_surface *surface,
                         sc_problem *problem) {
    for (int64_t row = 0; row < bmp->height; row++) {
        const uint8_t *from = row_of(image, bmp, row);
        uint8_t *to = row_in(surface, bmp, row);
        for (int x = 0; x < bmp->width; x++, to += SC_PIXEL_BYTES)
            if (!put_color(image, bmp, index_at(bmp, from, x), to))
                return sc_fail(problem, SC_NOT_IN_PALETTE);
    }
    return true;
}

/* A pair of bytes is a count and what to repeat, or 0 and an order. Pixels that no run covers have
   the first colour, and those of a run that leave the image are dropped. */
static bool read_runs(const sc_image *image, const header *bmp, sc_surface *surface,
                      sc_problem *problem) {
    enum { END_OF_ROW, END_OF_IMAGE, JUMP };
    for (size_t at = 0; at < sc_surface_bytes(surface); at += SC_PIXEL_BYTES)
        put_color(image, bmp, 0, surface->pixels + at);
    sc_file_reader reader = {image->bytes + bmp->pixels_at, image->size - bmp->pixels_at};
    int64_t x = 0, row = 0;
    for (const uint8_t *pair; (pair = sc_reader_take(&reader, 2)) != NULL;) {
        bool repeats = pair[0] != 0;
        if (!repeats && pair[1] == END_OF_IMAGE) return true;
        if (!repeats && pair[1] == END_OF_ROW) {
            x = 0, row++;
            continue;
        }
        int count = repeats ? pair[0] : pair[1];
        size_t words = count == JUMP ? 1 : ((size_t)count * (size_t)bmp->depth + 15) / 16;
        const uint8_t *data = repeats ? pair + 1 : sc_reader_take(&reader, 2 * words);
        if (!data) break;
        if (!repeats && count == JUMP) {
            x += data[0], row += data[1];
            continue;
        }
        for (int i = 0; i < count && x < bmp->width && row < bmp->height; i++, x++) {
            uint32_t index = index_at(bmp, data, repeats ? i % (8 / bmp->depth) : i);
            if (!put_color(image, bmp, index, row_in(surface, bmp, row) + x * SC_PIXEL_BYTES))
                return sc_fail(problem, SC_NOT_IN_PALETTE);
        }
    }
    return sc_fail(problem, SC_CUT_OFF);
}

static bool decode(const sc_image *image, sc_surface *surface, sc_problem *problem) {
    header bmp;
    if (!read_header(image, &bmp, problem)) return false;
    if (is_run_length(&bmp)) return read_runs(image, &bmp, surface, problem);
    if (bmp.depth <= 8) return read_indices(image, &bmp, surface, problem);
    read_colors(image, &bmp, surface);
    return true;
}

const sc_image_format sc_format_bmp = {
    .name = "BMP", .matches = matches, .measure = measure, .decode = decode};
