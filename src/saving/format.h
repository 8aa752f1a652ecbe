/* The bytes of an encoded world, which docs/format.md describes.

   They are players' saved games, so nothing here may change its meaning, and no value here may
   follow one elsewhere. To add something, raise the version, and read it only from that one on. */
#ifndef SC_FORMAT_H
#define SC_FORMAT_H

#include "snapshot.h"

#define SC_FORMAT_NAME "sdlcollide world"

enum {
    SC_FORMAT_VERSION = 1,
    SC_VERSION_AT = 16,
    SC_LENGTH_AT = 20,
    SC_HEADER_SIZE = 28,
    SC_CRC_SIZE = 4,
    SC_ROWS_IN_BAND = 8 /* of a mask */
};

/* The numbers of these are written as they are. */
_Static_assert(SC_RECT == 0 && SC_CIRCLE == 1 && SC_ELLIPSE == 2 && SC_CAPSULE == 3 &&
                   SC_SEGMENT == 4 && SC_POLYGON == 5 && SC_CHAIN == 6 && SC_GROUP == 7 &&
                   SC_MASK == 8 && SC_TILE_MAP == 9,
               "the kinds of shape");
_Static_assert(SC_ALL_SIDES == 0 && SC_UP == 1 && SC_DOWN == 2 && SC_LEFT == 3 && SC_RIGHT == 4,
               "the sides");
_Static_assert(SC_FLOOR == 0 && SC_WALL == 1 && SC_CEILING == 2, "the supports");
_Static_assert(SC_PAIR_BEGUN == 3 && SC_PAIR_ENDING == 12, "the flags of a pair");

typedef enum sc_piece_form { SC_BOX_PIECE, SC_ROUND_PIECE, SC_STRETCHED_PIECE } sc_piece_form;

enum {
    SC_IS_REMOVED = 1 << 0,
    SC_IS_STATIC = 1 << 1,
    SC_IS_SENSOR = 1 << 2,
    SC_IS_ACTIVE = 1 << 3,
    SC_DROPS_THROUGH = 1 << 4,
    SC_SLIDES_ON_WALLS = 1 << 5,
    SC_IS_CARRIER = 1 << 6,
    SC_IS_PUSHABLE = 1 << 7,
    SC_HAS_AGAINST = 1 << 8,
    SC_HAS_BLOCKED_BY = 1 << 9,
    SC_HAS_TEAM = 1 << 10,
    SC_HAS_PARENT = 1 << 11,
    SC_BODY_FLAGS = (1 << 12) - 1
};

/* A number of a body, which is written only when it is not the usual one. */
typedef struct sc_body_number {
    const char *name;
    size_t offset;
    double usual, low, high;
} sc_body_number;

/* The bits of those in sc_saved_extras. The rest are in sc_saved_body, most of them in its tuning.
 */
enum { SC_BODY_NUMBERS = 28, SC_EXTRA_NUMBERS = 0x00ffc000, SC_TUNING_NUMBERS = 0x0f003ff0 };
const sc_body_number *sc_body_numbers(void);

typedef enum sc_name_kind { SC_STRING_NAME, SC_WHOLE_NAME, SC_NUMBER_NAME } sc_name_kind;

/* Of an entity or a layer. The text is borrowed. */
typedef struct sc_name {
    sc_name_kind kind;
    const char *text;
    union {
        size_t length;
        int64_t whole;
        double number;
    };
} sc_name;

typedef struct sc_layer_names {
    sc_name names[SC_MAX_LAYERS];
    int count;
} sc_layer_names;

/* Even a mask without rows takes a byte for each strip, since each takes memory. */
static inline int sc_bands_in(int height) {
    return sc_max_int((height + SC_ROWS_IN_BAND - 1) / SC_ROWS_IN_BAND, 1);
}

static inline int sc_bytes_in_strip(int width, int strip) {
    return (sc_min_int(width - 64 * strip, 64) + 7) / 8;
}

/* The CRC-32 of zlib and PNG. */
uint32_t sc_crc32(const uint8_t *bytes, size_t size);

#endif
