/* Files, by UTF-8 paths on every system. A failure says why. */
#ifndef SC_FILE_H
#define SC_FILE_H

#include "image.h"

/* Reads the first *count bytes, or all if there are fewer, and says how many that was. Also
   gives the size of the whole file. */
bool sc_file_read_start(const char *path, uint8_t *bytes, size_t *count, size_t *file_size,
                        sc_problem *problem);

/* Modes are fopen's. NULL on failure. */
FILE *sc_file_open(const char *path, const char *mode, sc_problem *problem);
bool sc_file_write(FILE *file, const uint8_t *bytes, size_t count, sc_problem *problem);
bool sc_file_close(FILE *file, sc_problem *problem);

#endif
