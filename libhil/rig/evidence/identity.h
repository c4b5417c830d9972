/* What the hardware of a run was. */
#ifndef HILI_RIG_EVIDENCE_IDENTITY_H
#define HILI_RIG_EVIDENCE_IDENTITY_H

#include <hil/port.h>
#include <jansson.h>

/* The USB adapter behind an open port; null for any other port. */
json_t *hili_adapter_json(hil_port *port);

#endif
