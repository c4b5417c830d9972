/**
 * @file
 * A hostile network: a TCP fault proxy, checks of how firmware recovers, and the clean-up of
 * programs that a killed job left running.
 */
#ifndef HIL_NET_H
#define HIL_NET_H

#include <hil/net/leftovers.h>
#include <hil/net/proxy.h>
#include <hil/net/recovery.h>

#endif
