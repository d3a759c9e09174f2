#include "support/jpeg_maker.h"

#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>

void jpeg_make(struct writer *out, enum jpeg_form form)
{
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    uint8_t *file = NULL, pixels[] = {200, 100, 20, 200, 100, 20}, *row = pixels;
    unsigned long size = 0;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &file, &size);
    jpeg.image_width = 2;
    jpeg.image_height = 1;
    jpeg.input_components = 3;
    jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);

    jpeg_scan_info scans[DCTSIZE2];
    if (form == JPEG_GREY || form == JPEG_SCAN_FOR_EACH_COEFFICIENT)
        jpeg_set_colorspace(&jpeg, JCS_GRAYSCALE);
    if (form == JPEG_PROGRESSIVE)
        jpeg_simple_progression(&jpeg);
    if (form == JPEG_SCAN_FOR_EACH_COEFFICIENT) {
        for (int i = 0; i < DCTSIZE2; i++)
            scans[i] = (jpeg_scan_info){.comps_in_scan = 1, .Ss = i, .Se = i};
        jpeg.scan_info = scans;
        jpeg.num_scans = DCTSIZE2;
    }

    jpeg_start_compress(&jpeg, TRUE);
    jpeg_write_scanlines(&jpeg, &row, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    writer_bytes(out, file, size);
    free(file);
}
