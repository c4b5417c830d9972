/**
 * @file
 * What needs several parts of a board at once, with no rig file.
 */
#ifndef HIL_BOARD_H
#define HIL_BOARD_H

#include <hil/board/boot.h>
#include <hil/board/cycle.h>
#include <hil/board/flash.h>

#endif
