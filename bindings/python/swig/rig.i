%{
#include <hil/rig.h>
%}

/* Python reads a board's settings as JSON. */
%ignore hil_rig_option;
%ignore hil_rig_rail;
%ignore hil_rig_instrument;
%ignore hil_rig_adapter;
%ignore hil_rig_command;
%ignore hil_rig_commands;
%ignore hil_rig_board::commands;
%ignore hil_rig_board::adapter;
%ignore hil_rig_board::erase;
%ignore hil_rig_board::hook;
%ignore hil_rig_board::tags;
%ignore hil_rig_board::rail;
%ignore hil_rig_board::instruments;

%include "hil/rig/evidence.h"
%include "hil/rig/report.h"
%include "hil/rig/notify.h"
%include "hil/rig/file.h"
%include "hil/rig/lease.h"
%include "hil/rig/board.h"
%include "hil/rig/status.h"
