/* The pixels of a JPEG, through libjpeg. */
#include "codecs.h"
#include "formats.h"
#include <setjmp.h>

SC_BEGIN_FOREIGN
#include <jpeglib.h>

#include <jerror.h>
SC_END_FOREIGN

/* Encoders write about ten scans. Each costs a pass over the image, yet takes only a few bytes. */
enum { MAX_SCANS = 256 };

typedef struct decoder {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    sc_problem *problem;
} decoder;

static _Noreturn void give_up(decoder *self, const char *cause) {
    sc_fail(self->problem, "%s", cause);
    longjmp(self->escape, 1);
}

static void on_error(j_common_ptr jpeg) {
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    give_up(jpeg->client_data, message);
}

/* After these warnings libjpeg would go on with made-up pixels. */
static void on_message(j_common_ptr jpeg, int level) {
    (void)level;
    int code = jpeg->err->msg_code;
    if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER) give_up(jpeg->client_data, SC_CUT_OFF);
    if (code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC) on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg) {
    decoder *self = jpeg->client_data;
    if (self->jpeg.input_scan_number > MAX_SCANS) give_up(self, "it has too many scans");
}

static void convert_row(const JSAMPLE *from, int components, uint8_t *to, int width) {
    for (int x = 0; x < width; x++, from += components, to += SC_PIXEL_BYTES) {
        /* CMYK files store each ink inverted, so that 255 is none. */
        int light = components == 4 ? from[3] : 255;
        for (int i = 0; i < 3; i++) to[i] = (uint8_t)(from[components == 1 ? 0 : i] * light / 255);
        to[3] = 255;
    }
}

static void read_pixels(j_decompress_ptr jpeg, sc_surface *surface) {
    if (jpeg->out_color_space == JCS_UNKNOWN)
        give_up(jpeg->client_data, "its colour space is unknown");
    jpeg_start_decompress(jpeg);
    JDIMENSION samples = jpeg->output_width * (JDIMENSION)jpeg->output_components;
    JSAMPARRAY row = jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE, samples, 1);
    for (int y = 0; y < surface->mask.height; y++) {
        jpeg_read_scanlines(jpeg, row, 1);
        convert_row(row[0], jpeg->output_components, sc_surface_pixel(surface, 0, y),
                    surface->mask.width);
    }
    jpeg_finish_decompress(jpeg);
}

/* The caller destroys self->jpeg. */
static bool run(decoder *self, const sc_image *image, sc_surface *surface) {
    self->jpeg.err = jpeg_std_error(&self->errors);
    self->jpeg.client_data = self;
    self->errors.error_exit = on_error;
    self->errors.emit_message = on_message;
    self->progress.progress_monitor = on_progress;
    if (setjmp(self->escape)) return false;
    jpeg_create_decompress(&self->jpeg);
    self->jpeg.progress = &self->progress;
    jpeg_mem_src(&self->jpeg, image->bytes, (unsigned long)image->size);
    jpeg_read_header(&self->jpeg, TRUE);
    if (self->jpeg.image_width != image->width || self->jpeg.image_height != image->height)
        give_up(self, "it states two sizes");
    read_pixels(&self->jpeg, surface);
    return true;
}

bool sc_jpeg_decode(const sc_image *image, sc_surface *surface, sc_problem *problem) {
    decoder self = {.problem = problem};
    bool done = run(&self, image, surface);
    jpeg_destroy_decompress(&self.jpeg);
    return done;
}
