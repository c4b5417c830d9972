/* What the hardware of a run was. */
#ifndef HILI_RIG_EVIDENCE_IDENTITY_H
#define HILI_RIG_EVIDENCE_IDENTITY_H

#include <hil/rig/evidence.h>
#include <hil/rig/file.h>
#include <jansson.h>

/* The USB adapter behind an open port; null for any other port. */
json_t *hili_adapter_json(hil_port *port);
/* Records that a board, or with a NULL `board` a bare port, has been claimed. */
hil_result hili_evidence_add_board(hil_evidence *evidence, const hil_rig_board *board,
                                   const char *port, hil_error **error);

#endif
