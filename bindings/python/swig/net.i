%{
#include <hil/net.h>
%}

%hil_out_record(hil_proxy_event)

%include "hil/net/proxy.h"
