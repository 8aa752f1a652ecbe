#include "crushers.h"

static sc_body *overlapping_crusher(const sc_body *body, uint64_t serial) {
    sc_body *crusher = sc_world_find_body(body->world, serial, SC_NO_SLOT);
    return crusher && sc_body_is_present(crusher) && sc_bodies_overlap(body, crusher) ? crusher
                                                                                      : NULL;
}

sc_body *sc_body_crusher(const sc_body *body) {
    sc_body *crusher = NULL;
    for (uint32_t i = 0; body->ties && !crusher && i < body->ties->crusher_count; i++)
        crusher = overlapping_crusher(body, body->ties->crushers[i]);
    return crusher;
}

bool sc_names_crusher(const sc_body *body, const sc_body *crusher) {
    for (uint32_t i = 0; body->ties && i < body->ties->crusher_count; i++)
        if (body->ties->crushers[i] == crusher->serial) return true;
    return false;
}

void sc_update_crushers(sc_body *body, const sc_body *latest) {
    sc_ties *ties = body->ties;
    uint64_t kept[SC_MOST_CRUSHERS] = {0};
    uint32_t count = 0;
    if (latest && overlapping_crusher(body, latest->serial)) kept[count++] = latest->serial;
    for (uint32_t i = 0; i < ties->crusher_count && count < SC_MOST_CRUSHERS; i++)
        if (!(latest && latest->serial == ties->crushers[i]) &&
            overlapping_crusher(body, ties->crushers[i]))
            kept[count++] = ties->crushers[i];
    for (uint32_t i = 0; i < SC_MOST_CRUSHERS; i++) ties->crushers[i] = kept[i];
    ties->crusher_count = count;
}
