/* The field. What passes 2^256 comes back as 38. */
#include "curve25519/curve25519_backend.h"
#include "curve25519/curve25519_digits.h"

/* r += 38 excess, or with `flip` all ones, r -= 38 excess.
 * If that overflows again, it leaves room for the next 38 within two digits. */
OUT_OF_LINE void fold(fe *r, digit excess, digit flip)
{
    two_digits carry = (two_digits)excess * 38;
    for (unsigned i = 0; i < DIGITS; i++) {
        carry += (digit)(r->limb[i] ^ flip);
        r->limb[i] = (digit)carry ^ flip;
        carry >>= DIGIT_BITS;
    }
    carry = mask_of((size_t)carry) & 38;
    for (unsigned i = 0; i < 2; i++) {
        carry += (digit)(r->limb[i] ^ flip);
        r->limb[i] = (digit)carry ^ flip;
        carry >>= DIGIT_BITS;
    }
}

/* a - b is the complement of ~a + b. */
ALWAYS_INLINE void add(fe *r, const fe *a, const fe *b, digit flip)
{
    two_digits carry = FIRST_CARRY;
    for (unsigned i = 0; i < DIGITS; i++) {
        carry += (two_digits)(digit)(a->limb[i] ^ flip) + b->limb[i];
        r->limb[i] = (digit)carry ^ flip;
        carry >>= DIGIT_BITS;
    }
    fold(r, (digit)carry, flip);
}

void fe_add(fe *r, const fe *a, const fe *b)
{
    add(r, a, b, 0);
}

void fe_sub(fe *r, const fe *a, const fe *b)
{
    add(r, a, b, (digit)-1);
}

static void reduce(fe *r, digit wide[2 * DIGITS])
{
    digit excess = present_25519_add_product(wide, wide + DIGITS, 38);
    present_backend_copy((uint8_t *)r, (const uint8_t *)wide, sizeof *r);
    fold(r, excess, 0);
}

void fe_mul(fe *r, const fe *a, const fe *b)
{
    digit wide[2 * DIGITS];
    present_wipe(wide, sizeof *r);
    add_long_product(wide, a->limb, b->limb);
    reduce(r, wide);
}

void fe_square(fe *r, const fe *a)
{
    fe_mul(r, a, a);
}

void fe_scale_add(fe *r, const fe *a, const fe *b)
{
    digit wide[2 * DIGITS], *row = wide;
    present_wipe(wide, sizeof wide);
    present_backend_copy((uint8_t *)wide, (const uint8_t *)b, sizeof *b);
    for (uint32_t factor = 121666; factor; factor = factor >> 1 >> (DIGIT_BITS - 1), row++)
        row[DIGITS] = present_25519_add_product(row, a->limb, (digit)factor);
    reduce(r, wide);
}
