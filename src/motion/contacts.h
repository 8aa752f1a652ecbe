/* The planes that keep a body in a jam out of what is near it. */
#ifndef SC_CONTACTS_H
#define SC_CONTACTS_H

#include "../world/world.h"

/* While the mover closes no more than the gap along the normal, the two stay apart. */
typedef struct sc_jam_contact {
    sc_body *mover, *other;
    sc_hit hit;       /* its t is the gap, negative in an overlap; the point is in the world */
    bool is_own_cell; /* whether the hit's cell is the mover's */
} sc_jam_contact;

typedef struct sc_contacts {
    SC_ARRAY(sc_jam_contact) list;
    SC_ARRAY(struct sc_near_pair) near_pairs;
} sc_contacts;

/* The mean of its width and height. Between masks a jam's work grows with the square of that, so
   they count as 16 pixels at most. */
static inline double sc_jam_size(const sc_body *body) {
    sc_vec box = sc_box_size(body->shape->bounds);
    double size = (box.x + box.y) / 2;
    return body->shape->grain ? sc_min(size, 16 * body->shape->grain) : size;
}

/* How far around itself a body in a jam looks. */
static inline double sc_jam_reach(const sc_body *body) {
    return sc_jam_size(body) / 8;
}

/* Two free bodies look as far as the smaller does. */
double sc_pair_reach(const sc_body *mover, const sc_body *other);

/* Whether planes alone tell what blocks. One-way faces, and the seams that a segment can slip into,
   take the mover's rules too. */
bool sc_pair_is_plain(const sc_body *mover, const sc_body *other);

/* Adds the contacts, at a time of the step, with bodies that count as one surface: one free body,
   or any number of immovable ones. Returns whether they suffice for every move within reach.
   The world's mover has the status. */
bool sc_add_contacts(sc_contacts *contacts, sc_body *body, sc_body *const *others, size_t count,
                     double time);
void sc_contacts_release(sc_contacts *contacts, const sc_allocator *allocator);

#endif
