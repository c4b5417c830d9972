/* Which image a board holds. */
#include "rig/lease.h"
#include <zlib.h>

/* Both sums, since a CRC alone is blind to any block that ends with its own. */
uint64_t hili_plan_id(const hil_plan *plan)
{
    uLong crc = 0, adler = 1;
    const hil_region *region = NULL;
    for (size_t i = 0; (region = hil_plan_region(plan, i)); i++) {
        crc = crc32_z(crc, (const Bytef *)&region->offset, sizeof region->offset);
        crc = crc32_z(crc, region->data, region->size);
        adler = adler32_z(adler, region->data, region->size);
    }
    return (uint64_t)crc << 32 | adler | 1;
}

void hil_claim_prefer(hil_claim *claim, const hil_plan *plan)
{
    claim->image = plan ? hili_plan_id(plan) : 0;
}

bool hil_board_holds(const hil_board *board, const hil_plan *plan)
{
    return board->held.entry && hili_record_read(board->held.entry).image == hili_plan_id(plan);
}
