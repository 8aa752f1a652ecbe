/* The first frame of a GIF, in its place on the canvas. */
#include "formats.h"

enum { HEADER_BYTES = 13, FRAME_HEADER_BYTES = 9 };
enum { EXTENSION = 0x21, FRAME = 0x2c, TRAILER = 0x3b, GRAPHIC_CONTROL = 0xf9 };
enum { HAS_PALETTE = 0x80, INTERLACED = 0x40, PALETTE_BITS = 0x07, HAS_TRANSPARENT = 0x01 };
enum { MAX_CODE_BITS = 12, MAX_CODES = 1 << MAX_CODE_BITS, NONE = -1 };

typedef struct frame {
    int x, y, width, height;
    bool interlaced;
    const uint8_t *palette;
    int palette_count, transparent, index_bits;
    sc_file_reader data; /* starts with a whole chain of blocks */
} frame;

static bool matches(const sc_image *image) {
    return sc_image_starts_with(image, "GIF87a") || sc_image_starts_with(image, "GIF89a");
}

/* Data comes in blocks that each start with their length. An empty one ends the chain. */
static bool skip_blocks(sc_file_reader *reader) {
    for (;;) {
        const uint8_t *length = sc_reader_take(reader, 1);
        if (!length || !sc_reader_take(reader, *length)) return false;
        if (*length == 0) return true;
    }
}

static bool read_palette(sc_file_reader *reader, int flags, frame *into) {
    if (!(flags & HAS_PALETTE)) return true;
    into->palette_count = 2 << (flags & PALETTE_BITS);
    into->palette = sc_reader_take(reader, 3 * (size_t)into->palette_count);
    return into->palette != NULL;
}

static bool read_extension(sc_file_reader *reader, frame *into) {
    const uint8_t *label = sc_reader_take(reader, 1);
    const uint8_t *block = reader->next;
    if (!label || !skip_blocks(reader)) return false;
    if (*label == GRAPHIC_CONTROL && block[0] >= 4)
        into->transparent = block[1] & HAS_TRANSPARENT ? block[4] : NONE;
    return true;
}

static bool read_frame_header(sc_file_reader *reader, frame *into) {
    const uint8_t *header = sc_reader_take(reader, FRAME_HEADER_BYTES);
    if (!header || !read_palette(reader, header[8], into)) return false;
    const uint8_t *index_bits = sc_reader_take(reader, 1);
    if (!index_bits) return false;
    into->x = sc_little_16(header);
    into->y = sc_little_16(header + 2);
    into->width = sc_little_16(header + 4);
    into->height = sc_little_16(header + 6);
    into->interlaced = (header[8] & INTERLACED) != 0;
    into->index_bits = *index_bits;
    into->data = *reader;
    return skip_blocks(reader);
}

/* Walks on to the trailer, to see that the file is whole. */
static bool find_first_frame(const sc_image *image, frame *first, sc_problem *problem) {
    sc_file_reader reader = sc_image_reader(image);
    *first = (frame){.transparent = NONE};
    frame later = *first, *next = first;
    const uint8_t *header = sc_reader_take(&reader, HEADER_BYTES);
    bool whole = header && read_palette(&reader, header[10], first);
    for (const uint8_t *kind; whole && (kind = sc_reader_take(&reader, 1)) != NULL;) {
        if (*kind == TRAILER) return next != first || sc_fail(problem, "it has no frame");
        if (*kind == EXTENSION) {
            whole = read_extension(&reader, next);
        } else if (*kind == FRAME) {
            whole = read_frame_header(&reader, next);
            next = &later;
        } else if (*kind != 0) { /* some encoders end a chain twice */
            return sc_fail(problem, "it has a block of unknown kind");
        }
    }
    return sc_fail(problem, SC_CUT_OFF);
}

static bool measure(sc_image *image, double *least_bytes, sc_problem *problem) {
    frame first;
    if (!find_first_frame(image, &first, problem)) return false;
    /* The canvas grows to hold the frame. */
    image->width = sc_max_int(sc_little_16(image->bytes + 6), first.x + first.width);
    image->height = sc_max_int(sc_little_16(image->bytes + 8), first.y + first.height);
    *least_bytes = (double)first.width * first.height / MAX_CODES;
    return true;
}

/* LZW: each code above `clear` + 1 stands for an earlier code's indices and one more. */
typedef struct unpacker {
    const uint8_t *next;
    int block_left, bit_count;
    uint32_t bits;
    int index_bits, code_bits, clear, code_count, previous;
    uint16_t prefix[MAX_CODES];
    uint8_t first[MAX_CODES], last[MAX_CODES];
    uint8_t pending[MAX_CODES]; /* indices not yet handed out, the next one on top */
    int pending_count;
} unpacker;

static void forget_codes(unpacker *lzw) {
    lzw->code_bits = lzw->index_bits + 1;
    lzw->code_count = lzw->clear + 2;
    lzw->previous = NONE;
}

static int read_code(unpacker *lzw) {
    for (; lzw->bit_count < lzw->code_bits; lzw->bit_count += 8, lzw->block_left--) {
        if (lzw->block_left == 0) lzw->block_left = *lzw->next++;
        if (lzw->block_left == 0) return NONE;
        lzw->bits |= (uint32_t)*lzw->next++ << lzw->bit_count;
    }
    int code = (int)(lzw->bits & ((1U << lzw->code_bits) - 1));
    lzw->bits >>= lzw->code_bits;
    lzw->bit_count -= lzw->code_bits;
    return code;
}

/* NONE, after which it must not be called again, when the data ends or makes no sense. */
static int next_index(unpacker *lzw) {
    if (lzw->pending_count > 0) return lzw->pending[--lzw->pending_count];
    int code = read_code(lzw);
    for (; code == lzw->clear; code = read_code(lzw)) forget_codes(lzw);
    if (code == NONE || code == lzw->clear + 1) return NONE;

    if (lzw->previous != NONE && lzw->code_count < MAX_CODES) {
        int added = lzw->code_count++;
        lzw->prefix[added] = (uint16_t)lzw->previous;
        lzw->first[added] = lzw->first[lzw->previous];
        lzw->last[added] = lzw->first[code]; /* `code` may be `added` itself */
    }
    if (code >= lzw->code_count) return NONE;
    if (lzw->code_count >= 1 << lzw->code_bits && lzw->code_bits < MAX_CODE_BITS) lzw->code_bits++;
    lzw->previous = code;
    for (; code > lzw->clear; code = lzw->prefix[code])
        lzw->pending[lzw->pending_count++] = lzw->last[code];
    return code;
}

static bool read_row(unpacker *lzw, const frame *gif, uint8_t *to, sc_problem *problem) {
    for (int x = 0; x < gif->width; x++, to += SC_PIXEL_BYTES) {
        int index = next_index(lzw);
        if (index == NONE) return sc_fail(problem, "its pixels are damaged or cut off");
        if (index < gif->palette_count)
            memcpy(to, gif->palette + 3 * (size_t)index, 3);
        else if (index != gif->transparent)
            return sc_fail(problem, SC_NOT_IN_PALETTE);
        to[3] = index == gif->transparent ? 0 : 255;
    }
    return true;
}

static bool decode(const sc_image *image, sc_surface *surface, sc_problem *problem) {
    /* The first is for a plain frame; an interlaced one takes the other four. */
    static const struct {
        int first_row, step;
    } passes[] = {{0, 1}, {0, 8}, {4, 8}, {2, 4}, {1, 2}};
    frame gif;
    if (!find_first_frame(image, &gif, problem)) return false;
    if (gif.index_bits < 1 || gif.index_bits > 8)
        return sc_fail(problem, "its pixel format is unknown");
    unpacker lzw = {.next = gif.data.next, .index_bits = gif.index_bits};
    lzw.clear = 1 << gif.index_bits;
    for (int index = 0; index < lzw.clear; index++) lzw.first[index] = (uint8_t)index;
    forget_codes(&lzw);

    for (int pass = gif.interlaced ? 1 : 0; pass <= (gif.interlaced ? 4 : 0); pass++)
        for (int row = passes[pass].first_row; row < gif.height; row += passes[pass].step)
            if (!read_row(&lzw, &gif, sc_surface_pixel(surface, gif.x, gif.y + row), problem))
                return false;
    return true;
}

const sc_image_format sc_format_gif = {
    .name = "GIF", .matches = matches, .measure = measure, .decode = decode};
