#include "board/inject/dice.h"

#include "base/util.h"
#include <errno.h>
#include <hil/board/trigger.h>
#include <stdlib.h>
#include <sys/random.h>

hili_dice hili_dice_for(uint32_t seed, uint32_t round)
{
    return (hili_dice){(uint64_t)seed << 32 | round};
}

/* SplitMix64. */
uint64_t hili_dice_roll(hili_dice *dice, uint64_t least, uint64_t most)
{
    uint64_t mixed = dice->state += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    mixed ^= mixed >> 31;
    uint64_t choices = most - least + 1;
    return least + (choices ? mixed % choices : mixed);
}

hil_result hil_seed_choose(uint32_t *out, hil_error **error)
{
    const char *given = getenv("HIL_SEED");
    uint64_t seed = 0;
    if (given && *given) {
        hil_result result = hil_number_parse(given, UINT32_MAX, &seed, error);
        if (result != HIL_OK) {
            hil_error_prefix(error, "HIL_SEED");
            return result;
        }
    } else if (getrandom(&seed, sizeof seed, 0) < 0) {
        return FAIL_ERRNO(error, errno, HIL_BLAME_RIG, "cannot choose a seed");
    }
    *out = (uint32_t)seed;
    return HIL_OK;
}
