/* The Makefile's required flags as pragmas, for the builds that cannot pass flags: the rock and the
   single file. Those define SC_PRAGMA_FLAGS. This comes before any code. */
#ifndef SC_COMPILER_H
#define SC_COMPILER_H

#if defined(SC_PRAGMA_FLAGS) && defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("fp-contract=off", "no-math-errno", "no-tree-slp-vectorize")
#endif

#if defined(SC_PRAGMA_FLAGS) && defined(__GNUC__) && !defined(_WIN32)
/* What another library defines must not be declared as hidden, or the link fails. The C library
   is declared here, SDL marks its own functions, and other headers go between these two. */
#define SC_BEGIN_FOREIGN _Pragma("GCC visibility push(default)")
#define SC_END_FOREIGN _Pragma("GCC visibility pop")

#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Lets a square root be one instruction, with no call kept aside to set errno. */
double sqrt(double) __attribute__((const));

#pragma GCC visibility push(hidden)
#else
#define SC_BEGIN_FOREIGN
#define SC_END_FOREIGN
#endif

#endif
