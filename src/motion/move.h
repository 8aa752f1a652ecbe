/* Moving one body among the others. The body is in a world, and a failure changes nothing. */
#ifndef SC_MOVE_H
#define SC_MOVE_H

#include "../world/world.h"

typedef enum sc_response { SC_SLIDE, SC_STOP, SC_BOUNCE, SC_CROSS } sc_response;

sc_status sc_body_move(sc_body *body, sc_vec path, sc_response response);
sc_status sc_body_walk(sc_body *body, sc_vec path);
bool sc_body_fits(sc_body *body, const sc_shape *shape, sc_vec at);
/* Whether it is free, after a push of at most `max_distance`. If not, it has not moved. */
bool sc_body_unstick(sc_body *body, double max_distance);

#endif
