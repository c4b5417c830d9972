/* Seeded choices. Users keep seeds to replay failures, so the sequence must never change. */
#ifndef HILI_BOARD_INJECT_DICE_H
#define HILI_BOARD_INJECT_DICE_H

#include <hil/base.h>

typedef struct hili_dice {
    uint64_t state;
} hili_dice;

hili_dice hili_dice_for(uint32_t seed, uint32_t round);
/* The next number, from `least` to `most` inclusive. */
uint64_t hili_dice_roll(hili_dice *dice, uint64_t least, uint64_t most);

#endif
