/* The proxy's events, for the evidence. */
#ifndef HILI_NET_OBSERVE_H
#define HILI_NET_OBSERVE_H

#include "base/observer.h"
#include <hil/net/proxy.h>

/* Tells `observer` of the events kept and of all to come. False if the proxy has one already. */
bool hili_proxy_observe(hil_proxy *proxy, hili_observer observer);

#endif
