/* Apart from target.c, so that a tool that only observes does not link the flasher. */
#include "common/target.h"

void tool_target_prefer(tool_target *target, const hil_plan *image)
{
    target->image = image;
    target->prefer = hil_claim_prefer;
}

hil_result tool_target_prepare(tool *self, tool_target *target, hil_deadline deadline)
{
    hil_result result = tool_target_claim(self, target);
    if (result != HIL_OK || target->no_clean)
        return result;
    result = hil_lease_prepare(target->lease, deadline, &self->error);
    tool_target_refresh(target);
    return result;
}
