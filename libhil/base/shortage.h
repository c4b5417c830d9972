/* Telling the host's want of memory, descriptors, threads or disk space from other failures. */
#ifndef HILI_BASE_SHORTAGE_H
#define HILI_BASE_SHORTAGE_H

#include <hil/base.h>

/* Whether an errno means one. */
bool hili_is_shortage(int number);
/* Whether `failure` says that one caused it. */
bool hili_shortage_caused(const hil_error *failure);
/* Whether one caused `failure`, or may have: its cause can be lost on the way up, or lie in another
 * program, so the host is also asked for what a job needs. */
bool hili_shortage_explains(const hil_error *failure);

#endif
