/* BMP, through SDL_image, but for files with bit fields: it knows only the common layouts. */
#include "formats.h"
#include <SDL_image.h>
#include <limits.h>

enum { PIXELS_OFFSET_AT = 10, INFO_AT = 14, FIELDS_AT = 54 };
enum { OS2_INFO_BYTES = 12, INFO_BYTES = 40, INFO_WITH_ALPHA_BYTES = 56, MAX_INFO_BYTES = 124 };
enum { PLAIN, RLE_8, RLE_4, BIT_FIELDS, ALPHA_BIT_FIELDS = 6 };

typedef struct header {
    int64_t width, height;
    bool top_down;
    int depth;
    uint32_t compression, pixels_at, palette_end;
    uint32_t fields[SC_PIXEL_BYTES]; /* the bits of red, green, blue and alpha */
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
static uint32_t palette_bytes(const uint8_t *info, int depth) {
    if (depth > 8) return 0;
    uint32_t most = 1U << depth;
    if (sc_little_32(info) == OS2_INFO_BYTES) return 3 * most;
    uint32_t count = sc_little_32(info + 32);
    return 4 * (count == 0 || count > most ? most : count);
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
    bmp->palette_end = INFO_AT + info_bytes + palette_bytes(info, bmp->depth);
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
    /* SDL makes up the colours that the file lacks. */
    *least_bytes = sc_max(*least_bytes, bmp.palette_end);
    return true;
}

/* Measuring has shown that every row is in the file. */
static void read_bit_fields(const sc_image *image, const header *bmp, sc_surface *surface) {
    for (int y = 0; y < bmp->height; y++) {
        uint64_t row = (uint64_t)(bmp->top_down ? y : bmp->height - 1 - y);
        const uint8_t *from = image->bytes + bmp->pixels_at + row * row_bytes(bmp);
        for (int x = 0; x < bmp->width; x++, from += bmp->depth / 8) {
            uint32_t value = bmp->depth == 16 ? (uint32_t)sc_little_16(from) : sc_little_32(from);
            uint8_t *to = sc_surface_pixel(surface, x, y);
            for (int i = 0; i < SC_PIXEL_BYTES; i++)
                if (bmp->fields[i]) to[i] = sc_channel_from_bits(value, bmp->fields[i]);
            if (!bmp->fields[3]) to[3] = 255;
        }
    }
}

/* Whether run-length data goes on to its end mark. */
static bool runs_are_whole(const sc_image *image, const header *bmp) {
    enum { END_OF_IMAGE = 1, JUMP = 2 };
    sc_reader reader = {image->bytes + bmp->pixels_at, image->size - bmp->pixels_at};
    for (const uint8_t *pair; (pair = sc_reader_take(&reader, 2)) != NULL;) {
        if (pair[0] != 0) continue;
        if (pair[1] == END_OF_IMAGE) return true;
        size_t words = pair[1] == JUMP ? 1 : ((size_t)pair[1] * (size_t)bmp->depth + 15) / 16;
        if (!sc_reader_take(&reader, 2 * words)) break;
    }
    return false;
}

static bool read_with_sdl(const sc_image *image, sc_surface *surface, sc_problem *problem) {
    if (image->size > INT_MAX) return sc_fail(problem, "the file is too large");
    SDL_RWops *source = SDL_RWFromConstMem(image->bytes, (int)image->size);
    if (!source) return sc_fail(problem, "%s", SDL_GetError());
    SDL_Surface *decoded = IMG_LoadBMP_RW(source);
    bool done = false;
    if (decoded && (decoded->w != image->width || decoded->h != image->height))
        sc_fail(problem, "its header is unknown");
    else
        done = (decoded && sc_surface_copy_sdl(surface, decoded)) ||
               sc_fail(problem, "%s", SDL_GetError());
    SDL_FreeSurface(decoded);
    SDL_RWclose(source);
    return done;
}

static bool decode(const sc_image *image, sc_surface *surface, sc_problem *problem) {
    header bmp;
    if (!read_header(image, &bmp, problem)) return false;
    if (is_run_length(&bmp) && !runs_are_whole(image, &bmp)) return sc_fail(problem, SC_CUT_OFF);
    if (!has_fields(&bmp)) return read_with_sdl(image, surface, problem);
    read_bit_fields(image, &bmp, surface);
    return true;
}

const sc_image_format sc_format_bmp = {"BMP", matches, measure, decode};
