/* The flags that the Makefile calls REQUIRED, for the rock.

   A builtin rockspec cannot pass compiler flags, only include folders. Every source file includes
   <stdbool.h> before its own code, so this file stands in front of that header. */
#include_next <stdbool.h>

#ifndef SC_ROCK_FLAGS
#define SC_ROCK_FLAGS

#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#else
#pragma GCC optimize("fp-contract=off", "no-math-errno", "no-tree-slp-vectorize")
#endif

/* What other libraries define must be declared before names are hidden, or the link fails. SDL
   marks its own functions as visible. */
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <lauxlib.h>
#include <lua.h>
#include <math.h>
#include <png.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <jpeglib.h> /* after stdio.h, which it needs */

/* Lets a square root be one instruction, with no call kept aside to set errno. */
double sqrt(double) __attribute__((const));

#pragma GCC visibility push(hidden)

#endif
