/* An error can leave any number of calls at once, so counting them in and out would go wrong. This
   measures the stack instead, which grows downward on every machine that we know.

   A descent is a series of checks, all below its first. A check that is not below that one starts a
   new descent, and so does one that is far below the last: it is on another thread's stack. So the
   distance from the first is stack that is really in use, whichever calls have ended since. */
#include "nesting.h"
#include "args.h"

#define NESTING_KEY "sdlcollide.nesting"

/* The budget leaves the host and the error's handlers more than half of a 1 MB stack. A few checks
   prove nothing, since a host may call from several small stacks that lie side by side. */
enum { STACK_BUDGET = 384 * 1024, LONGEST_STEP = 128 * 1024, FEW_STEPS = 12 };

typedef struct descent {
    uintptr_t first, last;
    unsigned steps_down;
} descent;

void sc_watch_nesting(lua_State *L) {
    *(descent *)sc_new_userdata(L, sizeof(descent), 0) = (descent){0};
    lua_setfield(L, LUA_REGISTRYINDEX, NESTING_KEY);
}

void sc_check_nesting(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, NESTING_KEY);
    descent *down = lua_touserdata(L, -1);
    lua_pop(L, 1);
    if (!down) return; /* the window's module is open, but not the core */
#if defined(__GNUC__)
    /* AddressSanitizer may keep a variable elsewhere. */
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
#else
    uintptr_t here = (uintptr_t)&down;
#endif
    if (here >= down->first || here + LONGEST_STEP < down->last) *down = (descent){.first = here};
    if (here < down->last && down->steps_down < FEW_STEPS) down->steps_down++;
    down->last = here;
    if (down->first - here > STACK_BUDGET && down->steps_down == FEW_STEPS)
        sc_call_error(L, "stack overflow: calls are nested too deeply");
}
