#include "mask.h"
#include "bits.h"
#include <string.h>

static int strip_count(int width) {
    return (width + 63) / 64;
}

static int occupied_stride(int height) {
    return (height + SC_BLOCK_ROWS - 1) / SC_BLOCK_ROWS / 64 + 2;
}

/* Whole vectors, so that blocks lie on cache lines as the first does. */
static int stride(int height) {
    return (height + 3) / 4 * 4 + SC_BLOCK_ROWS;
}

/* With room to start on a multiple of 32 bytes. */
static size_t pixel_words(int width, int height) {
    return 3 + SC_BLOCK_ROWS + (size_t)strip_count(width) * (size_t)stride(height);
}

static size_t all_words(int width, int height) {
    return pixel_words(width, height) +
           (size_t)strip_count(width) * (size_t)occupied_stride(height) + 1;
}

static size_t edits_kept(int width, int height) {
    return 2 + pixel_words(width, height) / 64;
}

size_t sc_mask_storage_size(int width, int height) {
    return all_words(width, height) * sizeof(uint64_t) +
           edits_kept(width, height) * sizeof(sc_area);
}

void sc_mask_init(sc_mask *mask, int width, int height, void *storage, const sc_kernels *kernels) {
    memset(storage, 0, sc_mask_storage_size(width, height));
    *mask = (sc_mask){
        .kernels = kernels,
        .words = (uint64_t *)storage + SC_BLOCK_ROWS + (4 - (uintptr_t)storage / 8 % 4) % 4,
        .occupied = (uint64_t *)storage + pixel_words(width, height),
        .width = width,
        .height = height,
        .strips = strip_count(width),
        .stride = stride(height),
        .occupied_stride = occupied_stride(height),
        .edits_kept = edits_kept(width, height),
        .edits = (void *)((uint64_t *)storage + all_words(width, height)),
    };
}

int sc_mask_find(const sc_mask *mask, int y, int from, int to, bool solid) {
    for (int x = from; x < to; x = (x | 63) + 1) {
        uint64_t word = sc_mask_strip(mask, x >> 6)[y];
        word = (solid ? word : ~word) >> (x & 63);
        if (word) return sc_min_int(x + sc_bits_lowest(word), to);
    }
    return to;
}

bool sc_mask_any(const sc_mask *mask, sc_area area) {
    area = sc_area_shared(area, sc_mask_area(mask));
    if (sc_area_is_empty(area)) return false;
    for (int strip = area.x0 >> 6; strip * 64 < area.x1; strip++) {
        const uint64_t *rows = sc_mask_strip(mask, strip),
                       *occupied = sc_mask_occupied(mask, strip);
        uint64_t columns = sc_bits_range(area.x0 - strip * 64, area.x1 - strip * 64);
        for (int block = area.y0 / SC_BLOCK_ROWS; block * SC_BLOCK_ROWS < area.y1; block++) {
            if (!((occupied[block >> 6] >> (block & 63)) & 1)) continue;
            int end = sc_min_int((block + 1) * SC_BLOCK_ROWS, area.y1);
            uint64_t seen = 0;
            for (int y = sc_max_int(block * SC_BLOCK_ROWS, area.y0); y < end; y++) seen |= rows[y];
            if (seen & columns) return true;
        }
    }
    return false;
}

int64_t sc_mask_count(const sc_mask *mask) {
    return sc_masks_shared_count(mask, mask, 0, 0);
}

sc_area sc_mask_solid_area(const sc_mask *mask) {
    sc_area area = {mask->width, mask->height, 0, 0};
    for (int strip = 0; strip < mask->strips; strip++) {
        const uint64_t *rows = sc_mask_strip(mask, strip);
        uint64_t columns = 0;
        for (int y = 0; y < mask->height; y++) {
            if (!rows[y]) continue;
            columns |= rows[y];
            area.y0 = sc_min_int(area.y0, y);
            area.y1 = sc_max_int(area.y1, y + 1);
        }
        if (!columns) continue;
        area.x0 = sc_min_int(area.x0, strip * 64 + sc_bits_lowest(columns));
        area.x1 = strip * 64 + sc_bits_highest(columns) + 1;
    }
    return sc_area_is_empty(area) ? (sc_area){0, 0, 0, 0} : area;
}

/* The sum of the places of a word's set bits, by the binary digits of those places. */
static int sum_of_bit_places(uint64_t word) {
    static const uint64_t has_digit[] = {0xaaaaaaaaaaaaaaaaU, 0xccccccccccccccccU,
                                         0xf0f0f0f0f0f0f0f0U, 0xff00ff00ff00ff00U,
                                         0xffff0000ffff0000U, 0xffffffff00000000U};
    if (word == UINT64_MAX) return 63 * 64 / 2;
    int sum = 0;
    for (int digit = 0; digit < 6; digit++) sum += sc_bits_count(word & has_digit[digit]) << digit;
    return sum;
}

bool sc_mask_centroid(const sc_mask *mask, sc_vec *centroid) {
    int64_t count = 0, sum_x = 0, sum_y = 0;
    for (int strip = 0; strip < mask->strips; strip++) {
        const uint64_t *rows = sc_mask_strip(mask, strip);
        for (int y = 0; y < mask->height; y++) {
            if (!rows[y]) continue;
            int64_t solid = sc_bits_count(rows[y]);
            count += solid;
            sum_x += solid * strip * 64 + sum_of_bit_places(rows[y]);
            sum_y += solid * y;
        }
    }
    if (!count) return false;
    *centroid = sc_v((double)sum_x / (double)count + 0.5, (double)sum_y / (double)count + 0.5);
    return true;
}

/* Sums the solid pixels' directions to the point, with weights that fade to nothing at the rim. */
bool sc_mask_normal(const sc_mask *mask, sc_vec point, double radius, sc_vec *normal) {
    point = sc_nearest_half_pixel(point);
    int x0 = sc_floor_within(point.x - radius, 0, mask->width);
    int x1 = sc_floor_within(point.x + radius + 1, 0, mask->width);
    int y1 = sc_floor_within(point.y + radius + 1, 0, mask->height);
    sc_vec sum = {0, 0};
    double scale = 0;
    for (int y = sc_floor_within(point.y - radius, 0, mask->height); y < y1; y++) {
        for (int x = sc_mask_find(mask, y, x0, x1, true); x < x1;
             x = sc_mask_find(mask, y, x + 1, x1, true)) {
            sc_vec away = sc_sub(point, sc_v(x + 0.5, y + 0.5));
            double weight = sc_max(radius * radius - sc_dot(away, away), 0);
            sum = sc_along(sum, away, weight);
            scale += weight * radius;
        }
    }
    /* What is left of sums that should cancel would tilt a flat floor. */
    if (fabs(sum.x) <= scale * 1e-12) sum.x = 0;
    if (fabs(sum.y) <= scale * 1e-12) sum.y = 0;
    if (sc_is_zero(sum)) return false;
    *normal = sc_unit(sum);
    return true;
}

bool sc_masks_find_shared(const sc_mask *a, const sc_mask *b, int dx, int dy, int skip, int *x,
                          int *y) {
    sc_area area =
        sc_area_shared(sc_mask_area(a), (sc_area){dx, dy, dx + b->width, dy + b->height});
    if (sc_area_is_empty(area)) return false;
    uint64_t sampled = 0;
    int bit = 0;
    for (; bit < 64; bit += skip) sampled |= (uint64_t)1 << bit;
    int step = bit; /* the first sampled column that the word does not hold */
    for (int row = area.y0; row < area.y1; row += skip) {
        for (int column = area.x0; column < area.x1; column += step) {
            uint64_t shared =
                sc_mask_read(a, column, row) & sc_mask_read(b, column - dx, row - dy) & sampled;
            if (!shared) continue;
            *x = column + sc_bits_lowest(shared);
            *y = row;
            return true;
        }
    }
    return false;
}
