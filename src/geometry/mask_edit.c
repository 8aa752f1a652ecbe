#include "bits.h"
#include "mask.h"

int sc_mask_write_span(sc_mask *mask, int y, int from, int to, bool solid) {
    int changed = 0;
    for (int x = from; x < to; x = (x | 63) + 1) {
        uint64_t *word = sc_mask_strip(mask, x >> 6) + y;
        uint64_t flips = sc_bits_range(x & 63, to - (x & ~63)) & (solid ? ~*word : *word);
        *word ^= flips;
        changed += sc_bits_count(flips);
    }
    return changed;
}

void sc_mask_edited(sc_mask *mask, sc_area area) {
    if (sc_area_is_empty(area)) return;
    mask->edits[mask->edit_count++ % mask->edits_kept] = area;
    for (int strip = area.x0 >> 6; strip * 64 < area.x1; strip++) {
        uint64_t *occupied = sc_mask_occupied(mask, strip);
        for (int block = area.y0 / SC_BLOCK_ROWS; block * SC_BLOCK_ROWS < area.y1; block++) {
            const uint64_t *rows = sc_mask_strip(mask, strip) + (ptrdiff_t)block * SC_BLOCK_ROWS;
            uint64_t seen = 0, bit = (uint64_t)1 << (block & 63);
            for (int row = 0; row < SC_BLOCK_ROWS; row++) seen |= rows[row];
            occupied[block >> 6] = (occupied[block >> 6] & ~bit) | (seen ? bit : 0);
        }
    }
}

int64_t sc_mask_fill_area(sc_mask *mask, sc_area area, bool solid) {
    area = sc_area_shared(area, sc_mask_area(mask));
    int64_t changed = 0;
    for (int y = area.y0; y < area.y1; y++)
        changed += sc_mask_write_span(mask, y, area.x0, area.x1, solid);
    if (changed) sc_mask_edited(mask, area);
    return changed;
}

void sc_mask_invert(sc_mask *mask) {
    for (int strip = 0; strip < mask->strips; strip++) {
        uint64_t *rows = sc_mask_strip(mask, strip);
        uint64_t columns = sc_bits_range(0, mask->width - strip * 64);
        for (int y = 0; y < mask->height; y++) rows[y] ^= columns;
    }
    sc_mask_edited(mask, sc_mask_area(mask));
}

void sc_mask_copy(sc_mask *mask, const sc_mask *source, int x, int y) {
    for (int strip = 0; strip < mask->strips; strip++) {
        uint64_t *rows = sc_mask_strip(mask, strip);
        uint64_t columns = sc_bits_range(0, mask->width - strip * 64);
        for (int row = 0; row < mask->height; row++)
            rows[row] = sc_mask_read(source, x + strip * 64, y + row) & columns;
    }
    sc_mask_edited(mask, sc_mask_area(mask));
}

void sc_mask_pack(sc_mask *mask, sc_area area, const uint8_t *image, size_t pitch,
                  sc_solidity rule) {
    area = sc_area_shared(area, sc_mask_area(mask));
    if (sc_area_is_empty(area)) return;
    for (int y = area.y0; y < area.y1; y++) {
        for (int x = area.x0 & ~63; x < area.x1; x += 64) {
            const uint8_t *pixels = image + (size_t)y * pitch + (size_t)x * 4;
            sc_mask_strip(mask, x >> 6)[y] =
                mask->kernels->pack_pixels(pixels, sc_min_int(mask->width - x, 64), rule);
        }
    }
    sc_mask_edited(mask, area);
}
