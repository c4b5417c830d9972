/* A proxy fault's text, parsed. */
#ifndef HILI_NET_FAULT_SPEC_H
#define HILI_NET_FAULT_SPEC_H

#include <hil/net/proxy.h>

typedef enum hili_net_fault_kind {
    NET_LATENCY,
    NET_BANDWIDTH,
    NET_STALL,
    NET_TLS_STALL,
    NET_RESET,
    NET_CLOSE,
    NET_HALF_OPEN,
    NET_REFUSE,
    NET_OUTAGE,
} hili_net_fault_kind;

typedef struct hili_net_fault_spec {
    hili_net_fault_kind kind;
    bool directions[2]; /* by hil_proxy_direction */
    bool at_byte;       /* it waits for `amount` bytes to pass */
    uint64_t amount;    /* bytes, bytes a second, or nanoseconds */
    uint64_t times;     /* 0 for no limit */
    hil_time span;      /* 0 for no limit */
} hili_net_fault_spec;

hil_result hili_net_fault_parse(const char *text, hili_net_fault_spec *out, hil_error **error);
/* Whether it strikes the open connections and is then over. */
bool hili_net_fault_is_instant(const hili_net_fault_spec *spec);

#endif
