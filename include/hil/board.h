/**
 * @file
 * What needs several parts of a board at once, with no rig file.
 */
#ifndef HIL_BOARD_H
#define HIL_BOARD_H

#include <hil/board/boot.h>
#include <hil/board/cycle.h>
#include <hil/board/draw.h>
#include <hil/board/flash.h>
#include <hil/board/ota.h>
#include <hil/board/restart.h>
#include <hil/board/soak.h>
#include <hil/board/storage.h>
#include <hil/board/trigger.h>

#endif
