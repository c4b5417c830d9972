#ifndef HILI_PORT_HOLDER_H
#define HILI_PORT_HOLDER_H

#include <stdbool.h>

/* Writes "NAME (pid N)" for the process that has a flock on the file, if it can be seen. */
#define HILI_LOCKER_SIZE 96
bool hili_describe_locker(int fd, char text[HILI_LOCKER_SIZE]);

#endif
