/* Each command runs with its rail open, and leaves its verdict in the job's tool. */
#ifndef HIL_POWER_COMMANDS_H
#define HIL_POWER_COMMANDS_H

#include "hil-power/job.h"

void command_on(job *self);
void command_off(job *self);
void command_cycle(job *self);
void command_status(job *self);
void command_set(job *self);
void command_ramp(job *self);
void command_dip(job *self);
void command_measure(job *self);
void command_hold(job *self);
void command_list(job *self);

#endif
