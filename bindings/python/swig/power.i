%{
#include "backends.h"
#include <hil/board/cycle.h>
#include <hil/power.h>
%}

%hil_out_record(hil_rail_reading)
%hil_out_record(hil_rail_status)

%include "hil/power.h"
%include "hil/board/cycle.h"

%nothread glue_add_rail_backend;
%nothread glue_add_port_backend;
%include "backends.h"
