/* Objects that are lent out for one loop or one call, so that these leave no garbage and can still
   nest. One that is never given back is simply collected. */
#ifndef SC_POOL_H
#define SC_POOL_H

#include "object.h"

/* The first member of a pooled object. Its link 1 is the pool's, and the rest are cleared when it
   is given back. */
typedef struct sc_pooled {
    sc_tag tag;
    bool is_lent;
} sc_pooled;

enum { SC_POOLED_LINKS = 3 };

/* Pushes an object of the class: a new one is zeroed. */
void *sc_pool_borrow(lua_State *L, sc_type type, const char *class_name, size_t size);
/* Giving one back twice is harmless. */
void sc_pool_give_back(lua_State *L, int index);
/* Turns the object on top of the stack into what a generic `for` takes. Its class has the
   iterator as __call, and a __close. */
int sc_pool_loop(lua_State *L);

#endif
