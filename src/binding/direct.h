/* Direct calls: the per-frame calls again, as plain C functions that LuaJIT's FFI can compile into
   a game's loop. lua/sdlcollide/direct.lua wraps them, and checks the types of their arguments.

   A direct call checks tags and ranges, and never touches the Lua state. Whatever is wrong or
   unusual it declines, having changed nothing, and its wrapper makes the classic call instead. So
   every error is raised in one place. */
#ifndef SC_DIRECT_H
#define SC_DIRECT_H

#include "../geometry/vec.h"
#include "object.h"

/* Otherwise a direct call gives a count, or 0 and 1 for false and true. */
enum { SC_DECLINED = -1 };

/* Where direct calls leave their other results. Each Lua state has one.

   A finalizer or a debug hook may run before a wrapper has read them. So `stamp` goes up before
   each use of the board, and whenever slots may get other bodies; a wrapper that finds it changed
   throws away what it has read. It is a macro because the FFI gets the same text. */
#define SC_BOARD                                                                                   \
    struct {                                                                                       \
        double stamp;                                                                              \
        double world, place, other_place; /* a world's number, and slots + 1 */                    \
        double x, y, width, height;                                                                \
        double t, nx, ny, px, py, col, row; /* a hit; without a cell, col is 0 */                  \
        double world_count;                                                                        \
    }
typedef SC_BOARD sc_board;

static inline bool sc_is_size(double value) {
    return value >= 0 && value <= SC_MAX_COORDINATE;
}

/* Leaves the direct calls in the registry, if this is LuaJIT. Scripts are given nothing. */
void sc_open_direct(lua_State *L);
/* Makes the new world on top of the stack known to the wrappers, if they are in use. */
void sc_enrol_world(lua_State *L);

/* These stand beside their classic calls. */
int sc_direct_rects_overlap(double x1, double y1, double w1, double h1, double x2, double y2,
                            double w2, double h2);
int sc_direct_circles_overlap(double x1, double y1, double r1, double x2, double y2, double r2);
int sc_direct_overlaps(void *self, double ax, double ay, void *other, double bx, double by);
/* Posts the next pair of a loop, which goes on only when that is taken. It declines at the end. */
int sc_direct_peek_pair(void *self, void *board);
int sc_direct_take_pair(void *self);

#endif
