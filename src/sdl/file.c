#include "file.h"
#include <SDL.h>
#include <errno.h>
#include <string.h>

/* SDL's message leaves out the cause where it uses stdio. Callers clear errno beforehand. */
static bool fail_with_cause(sc_problem *problem) {
    return sc_fail(problem, "%s", errno ? strerror(errno) : SDL_GetError());
}

sc_file *sc_file_open(const char *path, const char *mode, sc_problem *problem) {
    errno = *path ? 0 : ENOENT;
    sc_file *file = *path ? SDL_RWFromFile(path, mode) : NULL;
    if (!file) fail_with_cause(problem);
    return file;
}

bool sc_file_write(sc_file *file, const uint8_t *bytes, size_t count, sc_problem *problem) {
    errno = 0;
    return SDL_RWwrite(file, bytes, 1, count) == count || fail_with_cause(problem);
}

bool sc_file_close(sc_file *file, sc_problem *problem) {
    errno = 0;
    return SDL_RWclose(file) == 0 || fail_with_cause(problem);
}

static bool read_start(sc_file *file, uint8_t *bytes, size_t *count, size_t *file_size,
                       sc_problem *problem) {
    size_t wanted = *count;
    errno = 0;
    *count = SDL_RWread(file, bytes, 1, wanted);
    /* A folder opens like a file, and fails only here. */
    if (*count < wanted && (errno == EISDIR || errno == EIO)) return fail_with_cause(problem);
    Sint64 size = SDL_RWsize(file);
    if (size < 0) return fail_with_cause(problem);
    *file_size = (size_t)size;
    return (Sint64)*file_size == size || sc_fail(problem, "the file is too large");
}

bool sc_file_read_start(const char *path, uint8_t *bytes, size_t *count, size_t *file_size,
                        sc_problem *problem) {
    sc_file *file = sc_file_open(path, "rb", problem);
    if (!file) return false;
    bool done = read_start(file, bytes, count, file_size, problem);
    SDL_RWclose(file);
    return done;
}
