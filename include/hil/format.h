/**
 * @file
 * Espressif's file formats. Nothing here touches a board or blocks, and a bad file is always
 * blamed on usage.
 */
#ifndef HIL_FORMAT_H
#define HIL_FORMAT_H

#include <hil/format/arguments.h>
#include <hil/format/chip.h>
#include <hil/format/coredump.h>
#include <hil/format/image.h>
#include <hil/format/nvs.h>
#include <hil/format/partitions.h>
#include <hil/format/plan.h>
#include <hil/format/symbols.h>

#endif
