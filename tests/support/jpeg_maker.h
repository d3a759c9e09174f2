/* JPEG files, which retail Textures hold and the generated world's do not. */
#pragma once

#include "base/writer.h"

enum jpeg_form {
    JPEG_PLAIN,
    JPEG_GREY,
    JPEG_PROGRESSIVE,
    JPEG_SCAN_FOR_EACH_COEFFICIENT,
};

/* Appends a picture of 2 by 1 pixels, both red 200, green 100 and blue 20. */
void jpeg_make(struct writer *out, enum jpeg_form form);
