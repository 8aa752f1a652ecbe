#include "formats.h"

static bool has_at(const sc_image *image, size_t at, const char *signature) {
    size_t length = strlen(signature);
    return image->size >= at + length && memcmp(image->bytes + at, signature, length) == 0;
}

/* What editors save, but is not read here. */
static const char *unread_format(const sc_image *image) {
    if (has_at(image, 0, "RIFF") && has_at(image, 8, "WEBP")) return "a WebP";
    if (has_at(image, 0, "qoif")) return "a QOI";
    /* Two bytes could be any other format's, so the first frame's two must be there as well. */
    if (has_at(image, 4, "\xe0\xa5") && has_at(image, 132, "\xfa\xf1")) return "an Aseprite";
    return NULL;
}

static bool identify(sc_image *image, sc_problem *problem) {
    /* TGA has no signature, only a plausible header, so it comes last. */
    static const sc_image_format *const formats[] = {
        &sc_format_png, &sc_format_bmp, &sc_format_gif, &sc_format_jpeg, &sc_format_tga, NULL};
    if (image->size == 0) return sc_fail(problem, "the file is empty");
    const char *unread = unread_format(image);
    if (unread) return sc_fail(problem, "this is %s file: export it as a PNG", unread);
    for (int i = 0; formats[i]; i++) {
        image->format = formats[i];
        if (image->format->matches(image)) return true;
    }
    return sc_fail(problem, "not a PNG, BMP, GIF, TGA or JPEG image");
}

bool sc_image_fail(const sc_image *image, const char *cause, sc_problem *problem) {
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
        return sc_image_fail(image, cause.text, problem);
    if (image->width <= 0 || image->height <= 0)
        return sc_image_fail(image, "it has no pixels", problem);
    if (!check_limits(image, max_pixels, problem)) return false;
    bool is_whole = (double)image->size >= least_bytes &&
                    (!image->format->is_whole || image->format->is_whole(image));
    return is_whole || sc_image_fail(image, SC_CUT_OFF, problem);
}

sc_codec sc_image_codec(const sc_image *image) {
    return image->format->codec;
}

bool sc_image_decode(const sc_image *image, sc_decoder *const codecs[SC_CODEC_COUNT],
                     sc_surface *surface, sc_problem *problem) {
    const sc_image_format *format = image->format;
    sc_decoder *decode = format->codec == SC_NO_CODEC ? format->decode : codecs[format->codec];
    sc_problem cause;
    return decode(image, surface, &cause) || sc_image_fail(image, cause.text, problem);
}
