#include "file.h"
#include <errno.h>
#include <string.h>

static bool fail_with_cause(sc_problem *problem) {
    return sc_fail(problem, "%s", strerror(errno ? errno : EIO));
}

#ifdef _WIN32
#include <io.h>

/* From windows.h, whose macros would spoil a build that is joined into one file. */
__declspec(dllimport) int __stdcall MultiByteToWideChar(unsigned page, unsigned long flags,
                                                        const char *from, int from_count,
                                                        wchar_t *to, int to_count);
__declspec(dllimport) unsigned long __stdcall GetFileAttributesW(const wchar_t *path);

/* fopen would take the path in the local code page, and call a folder a matter of permission. */
static FILE *open_path(const char *path, const char *mode) {
    enum { UTF_8 = 65001, LONGEST_PATH = 4096, IS_FOLDER = 0x10 };
    wchar_t wide_path[LONGEST_PATH], wide_mode[4];
    if (!MultiByteToWideChar(UTF_8, 0, path, -1, wide_path, LONGEST_PATH)) {
        errno = ENAMETOOLONG;
        return NULL;
    }
    MultiByteToWideChar(UTF_8, 0, mode, -1, wide_mode, 4);
    unsigned long attributes = GetFileAttributesW(wide_path);
    if (attributes != (unsigned long)-1 && attributes & IS_FOLDER) {
        errno = EISDIR;
        return NULL;
    }
    return _wfopen(wide_path, wide_mode);
}

static int64_t length_of(FILE *file) {
    return _filelengthi64(_fileno(file));
}
#else
static FILE *open_path(const char *path, const char *mode) {
    return fopen(path, mode);
}

static int64_t length_of(FILE *file) {
    return fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
}
#endif

FILE *sc_file_open(const char *path, const char *mode, sc_problem *problem) {
    errno = *path ? 0 : ENOENT;
    FILE *file = *path ? open_path(path, mode) : NULL;
    if (!file) fail_with_cause(problem);
    return file;
}

bool sc_file_write(FILE *file, const uint8_t *bytes, size_t count, sc_problem *problem) {
    errno = 0;
    return fwrite(bytes, 1, count, file) == count || fail_with_cause(problem);
}

bool sc_file_close(FILE *file, sc_problem *problem) {
    errno = 0;
    return fclose(file) == 0 || fail_with_cause(problem);
}

static bool read_start(FILE *file, uint8_t *bytes, size_t *count, size_t *file_size,
                       sc_problem *problem) {
    errno = 0;
    *count = fread(bytes, 1, *count, file);
    /* A folder may open like a file, and fail only here. */
    int64_t size = ferror(file) ? -1 : length_of(file);
    if (size < 0) return fail_with_cause(problem);
    *file_size = (size_t)size;
    return (int64_t)*file_size == size || sc_fail(problem, "the file is too large");
}

bool sc_file_read_start(const char *path, uint8_t *bytes, size_t *count, size_t *file_size,
                        sc_problem *problem) {
    FILE *file = sc_file_open(path, "rb", problem);
    if (!file) return false;
    bool done = read_start(file, bytes, count, file_size, problem);
    fclose(file);
    return done;
}
