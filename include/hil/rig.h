/**
 * @file
 * Boards by name: the rig file that describes them, and the leases that share them out.
 *
 * ```c
 * hil_rig_load(NULL, &rig, &error);
 * hil_claim_new(&claim, &error);
 * hil_claim_add(claim, rig, "chip=esp32s3,tag=rs485", &error);
 * hil_lease_acquire(claim, &lease, hil_deadline_in(600 * HIL_SECOND, NULL), &error);
 * const hil_rig_board *board = hil_lease_board(lease, 0);
 * ```
 */
#ifndef HIL_RIG_H
#define HIL_RIG_H

#include <hil/rig/board.h>
#include <hil/rig/evidence.h>
#include <hil/rig/file.h>
#include <hil/rig/lease.h>
#include <hil/rig/notify.h>
#include <hil/rig/report.h>
#include <hil/rig/status.h>

#endif
