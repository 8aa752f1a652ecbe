/* The outline of a JPEG: its size, and its chain of segments. */
#include "formats.h"

enum { MARKER = 0xff, FIRST_RESTART = 0xd0, IMAGE_END = 0xd9, FRAME_HEADER_BYTES = 5 };
enum { FIRST_FRAME = 0xc0, LAST_FRAME = 0xcf, IS_ARITHMETIC = 0x08 };

typedef struct segment {
    int kind;
    sc_file_reader data;
} segment;

static bool matches(const sc_image *image) {
    return sc_image_starts_with(image, "\xff\xd8\xff");
}

/* Passes over coded pixels, where a marker's byte is always followed by 0 or a restart. */
static bool next_segment(sc_file_reader *reader, segment *next) {
    for (const uint8_t *byte; (byte = sc_reader_take(reader, 1)) != NULL;) {
        if (*byte != MARKER || reader->left == 0) continue;
        int kind = *reader->next;
        if (kind <= 1 || kind == MARKER || (kind >= FIRST_RESTART && kind < IMAGE_END)) continue;
        *next = (segment){.kind = kind};
        if (kind == IMAGE_END) return true;
        const uint8_t *start = sc_reader_take(reader, 3);
        if (!start) break;
        next->data.left = (size_t)sc_max_int(sc_big_16(start + 1) - 2, 0);
        next->data.next = sc_reader_take(reader, next->data.left);
        return next->data.next != NULL;
    }
    return false;
}

/* Three kinds in the frames' range are for other things. */
static bool is_frame(int kind) {
    return kind == FIRST_FRAME || (kind > FIRST_FRAME && kind <= LAST_FRAME && kind % 4 != 0);
}

static bool measure(sc_image *image, double *least_bytes, sc_problem *problem) {
    sc_file_reader reader = sc_image_reader(image);
    for (segment next; next_segment(&reader, &next);) {
        if (next.kind == IMAGE_END) return sc_fail(problem, "it has no frame");
        if (!is_frame(next.kind)) continue;
        const uint8_t *frame = sc_reader_take(&next.data, FRAME_HEADER_BYTES);
        if (!frame) return sc_fail(problem, "its frame has no size");
        image->height = sc_big_16(frame + 1);
        image->width = sc_big_16(frame + 3);
        /* Huffman coding spends a bit or more on each block, which covers at most 32 x 32. */
        double blocks = (double)image->width * (double)image->height / (32 * 32);
        *least_bytes = next.kind & IS_ARITHMETIC ? 0 : blocks / 8;
        return true;
    }
    return sc_fail(problem, SC_CUT_OFF);
}

static bool segments_reach_end(const sc_image *image) {
    sc_file_reader reader = sc_image_reader(image);
    for (segment next; next_segment(&reader, &next);)
        if (next.kind == IMAGE_END) return true;
    return false;
}

const sc_image_format sc_format_jpeg = {.name = "JPEG",
                                        .matches = matches,
                                        .measure = measure,
                                        .is_whole = segments_reach_end,
                                        .codec = SC_JPEG_CODEC};
