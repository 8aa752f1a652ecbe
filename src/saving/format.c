#include "format.h"

#define COMMON(field) offsetof(sc_saved_body, field)
#define EXTRA(field) offsetof(sc_saved_extras, field)

const sc_body_number *sc_body_numbers(void) {
    static const sc_body_number numbers[SC_BODY_NUMBERS] = {
        {"x", COMMON(position.x), 0, -1e8, 1e8},
        {"y", COMMON(position.y), 0, -1e8, 1e8},
        {"vx", COMMON(velocity.x), 0, -1e8, 1e8},
        {"vy", COMMON(velocity.y), 0, -1e8, 1e8},
        {"mass", COMMON(tuning.mass), 0, 0, 1e100},
        {"restitution", COMMON(tuning.restitution), 1, 0, 1},
        {"deceleration", COMMON(tuning.deceleration), 0, 0, 1e8},
        {"friction", COMMON(tuning.friction), 0, 0, 1e8},
        {"z", COMMON(tuning.z), 0, -1e8, 1e8},
        {"zSpan", COMMON(tuning.z_span), 0, 0, 1e8},
        {"maxSlope", COMMON(tuning.max_slope), 0x1.921fb54442d18p-1, 0, 0x1.921fb54442d18p+0},
        {"stepHeight", COMMON(tuning.step_height), 0, 0, 1e8},
        {"up direction", COMMON(tuning.up.x), 0, -2, 2},
        {"up direction", COMMON(tuning.up.y), -1, -2, 2},
        {"angle", EXTRA(transform.angle), 0, -1e8, 1e8},
        {"scale", EXTRA(transform.scale.x), 1, -1e8, 1e8},
        {"scale", EXTRA(transform.scale.y), 1, -1e8, 1e8},
        {"origin", EXTRA(transform.origin.x), 0, -1e8, 1e8},
        {"origin", EXTRA(transform.origin.y), 0, -1e8, 1e8},
        {"carry", EXTRA(carry.x), 0, -1e100, 1e100},
        {"carry", EXTRA(carry.y), 0, -1e100, 1e100},
        {"offset", EXTRA(offset.x), 0, -1e8, 1e8},
        {"offset", EXTRA(offset.y), 0, -1e8, 1e8},
        {"angle", EXTRA(angle), 0, -1e8, 1e8},
        {"last velocity", COMMON(tuning.pull.last_velocity.x), 0, -1e8, 1e8},
        {"last velocity", COMMON(tuning.pull.last_velocity.y), 0, -1e8, 1e8},
        {"pull", COMMON(tuning.pull.latest.x), 0, -1e8, 1e8},
        {"pull", COMMON(tuning.pull.latest.y), 0, -1e8, 1e8},
    };
    return numbers;
}

uint32_t sc_crc32(const uint8_t *bytes, size_t size) {
    uint32_t table[256], crc = UINT32_MAX;
    for (uint32_t byte = 0; byte < 256; byte++) {
        table[byte] = byte;
        for (int bit = 0; bit < 8; bit++)
            table[byte] = table[byte] >> 1 ^ (table[byte] & 1) * 0xedb88320U;
    }
    for (size_t i = 0; i < size; i++) crc = crc >> 8 ^ table[(crc ^ bytes[i]) & 255];
    return ~crc;
}
