/* The pixels of a PNG, through libpng. */
#include "codecs.h"
#include "file.h"
#include "formats.h"

SC_BEGIN_FOREIGN
#include <png.h>
SC_END_FOREIGN

static void on_error(png_structp png, png_const_charp message) {
    sc_fail(png_get_error_ptr(png), "%s", message);
    png_longjmp(png, 1);
}

/* libpng drops a damaged tRNS chunk with a warning, which would leave the whole image solid. */
static void on_warning(png_structp png, png_const_charp message) {
    if (strstr(message, "tRNS: CRC")) on_error(png, message);
}

static void read_bytes(png_structp png, png_bytep to, size_t count) {
    const uint8_t *bytes = sc_reader_take(png_get_io_ptr(png), count);
    if (!bytes) png_error(png, SC_CUT_OFF);
    memcpy(to, bytes, count);
}

static void read_pixels(png_structp png, png_infop info, sc_surface *surface) {
    /* Text, gamma and colour profiles are skipped: a colour key is compared with stored values. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    if (png_get_rowbytes(png, info) != sc_surface_pitch(surface))
        png_error(png, "its pixel format is unknown");
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < surface->mask.height; y++)
            png_read_row(png, sc_surface_pixel(surface, 0, y), NULL);
    png_read_end(png, NULL);
}

static void write_pixels(png_structp png, png_infop info, sc_surface *surface) {
    png_set_IHDR(png, info, (png_uint_32)surface->mask.width, (png_uint_32)surface->mask.height, 8,
                 PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    for (int y = 0; y < surface->mask.height; y++)
        png_write_row(png, sc_surface_pixel(surface, 0, y));
    png_write_end(png, NULL);
}

/* Runs a job that libpng may leave by a long jump. */
static bool run(void (*job)(png_structp, png_infop, sc_surface *), png_structp png, png_infop info,
                sc_surface *surface) {
    if (setjmp(png_jmpbuf(png))) return false;
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    job(png, info, surface);
    return true;
}

static bool decode_png(const sc_image *image, sc_surface *surface, sc_problem *problem) {
    sc_file_reader reader = sc_image_reader(image);
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, problem, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &reader, read_bytes);
    bool done = info ? run(read_pixels, png, info, surface) : sc_fail(problem, "not enough memory");
    png_destroy_read_struct(&png, &info, NULL);
    return done;
}

static void write_bytes(png_structp png, png_bytep bytes, size_t count) {
    if (!sc_file_write(png_get_io_ptr(png), bytes, count, png_get_error_ptr(png)))
        png_longjmp(png, 1);
}

/* Closing the file flushes it. On Windows, libpng's own stdio may be another than ours. */
static void skip_flush(png_structp png) {
    (void)png;
}

static bool save_png(sc_surface *surface, const char *path, sc_problem *problem) {
    FILE *file = sc_file_open(path, "wb", problem);
    if (!file) return false;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, problem, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, file, write_bytes, skip_flush);
    bool done =
        info ? run(write_pixels, png, info, surface) : sc_fail(problem, "not enough memory");
    png_destroy_write_struct(&png, &info);
    return sc_file_close(file, problem) && done;
}

const sc_codecs sc_library_codecs = {
    .decoders = {[SC_PNG_CODEC] = decode_png, [SC_JPEG_CODEC] = sc_jpeg_decode},
    .save_png = save_png};
