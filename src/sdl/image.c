#include "formats.h"
#include <stdarg.h>
#include <stdio.h>

bool sc_fail(sc_problem *problem, const char *format, ...) {
    va_list values;
    va_start(values, format);
    (void)vsnprintf(problem->text, sizeof problem->text, format, values);
    va_end(values);
    return false;
}

static bool identify(sc_image *image, sc_problem *problem) {
    /* TGA has no signature, only a plausible header, so it comes last. */
    static const sc_image_format *const formats[] = {
        &sc_format_png, &sc_format_bmp, &sc_format_gif, &sc_format_jpeg, &sc_format_tga, NULL};
    if (image->size == 0) return sc_fail(problem, "the file is empty");
    for (int i = 0; formats[i]; i++) {
        image->format = formats[i];
        if (image->format->matches(image)) return true;
    }
    return sc_fail(problem, "not a PNG, BMP, GIF, TGA or JPEG image");
}

static bool fail_as_bad_file(const sc_image *image, const char *cause, sc_problem *problem) {
    return sc_fail(problem, "bad %s: %s", image->format->name, cause);
}

static bool check_limits(const sc_image *image, int64_t max_pixels, sc_problem *problem) {
    long long width = image->width, height = image->height;
    if (width > max_pixels / height)
        return sc_fail(problem,
                       "%lld x %lld is past the limit of %lld pixels; the maxPixels option raises "
                       "it, up to %d",
                       width, height, (long long)max_pixels, SC_MAX_MASK_PIXELS);
    if (width > (long long)SC_MAX_COORDINATE || height > (long long)SC_MAX_COORDINATE)
        return sc_fail(problem, "%lld x %lld is past the limit of %d pixels a side", width, height,
                       (int)SC_MAX_COORDINATE);
    return true;
}

bool sc_image_check_start(sc_image start, int64_t max_pixels, sc_problem *problem) {
    if (!identify(&start, problem)) return false;
    double least_bytes = 0;
    bool has_size =
        start.format->measure(&start, &least_bytes, problem) && start.width > 0 && start.height > 0;
    return !has_size || check_limits(&start, max_pixels, problem);
}

bool sc_image_measure(sc_image *image, int64_t max_pixels, sc_problem *problem) {
    if (!identify(image, problem)) return false;
    sc_problem cause;
    double least_bytes = 0;
    if (!image->format->measure(image, &least_bytes, &cause))
        return fail_as_bad_file(image, cause.text, problem);
    if (image->width <= 0 || image->height <= 0)
        return fail_as_bad_file(image, "it has no pixels", problem);
    if (!check_limits(image, max_pixels, problem)) return false;
    return (double)image->size >= least_bytes || fail_as_bad_file(image, SC_CUT_OFF, problem);
}

bool sc_image_decode(const sc_image *image, sc_surface *surface, sc_problem *problem) {
    sc_problem cause;
    return image->format->decode(image, surface, &cause) ||
           fail_as_bad_file(image, cause.text, problem);
}
