/* Small things that run's processes share. */
#ifndef HIL_RIG_PROCESS_H
#define HIL_RIG_PROCESS_H

#include <signal.h>
#include <stddef.h>

/* The signals that are passed on to the command. */
sigset_t forwarded_signals(void);
/* Takes one from a non-blocking signalfd, or gives 0. */
int take_signal(int fd);
void signal_descendants(int number);
void close_all_but(const int *kept, size_t count);

#endif
