/* What needs libpng and libjpeg. The core calls it only through the table. */
#ifndef SC_CODECS_H
#define SC_CODECS_H

#include "../geometry/compiler.h"
#include "image.h"

typedef struct sc_codecs {
    sc_decoder *decoders[SC_CODEC_COUNT];
    /* The surface has at least one pixel. */
    bool (*save_png)(sc_surface *surface, const char *path, sc_problem *problem);
} sc_codecs;

extern const sc_codecs sc_library_codecs;
sc_decoder sc_jpeg_decode;

#endif
