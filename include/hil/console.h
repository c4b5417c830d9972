/**
 * @file
 * A board's text console: the crash watch, waiting for patterns, and the Unity runner.
 */
#ifndef HIL_CONSOLE_H
#define HIL_CONSOLE_H

#include <hil/console/expect.h>
#include <hil/console/session.h>
#include <hil/console/unity.h>
#include <hil/console/watch.h>

#endif
