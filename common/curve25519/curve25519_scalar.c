/* Scalars, in constant time, by Montgomery's reduction. */
#include "curve25519/curve25519_scalar.h"

#include "curve25519/curve25519_digits.h"
#include "curve25519/curve25519_tables.h"

/* -1/L modulo 2^32. */
#if defined(__arm__) && __ARM_ARCH_PROFILE == 'A'
/* In halves, or -Os keeps it among the code, which must hold no data. */
#define ORDER_FACTOR (opaque(0x1254) << 16 | opaque(0x7e1b))
#else
#define ORDER_FACTOR 0x12547e1bu
#endif

#ifndef CURVE25519_HAS_ADD_PRODUCT
digit present_25519_add_product(digit *sum, const digit *a, digit b)
{
    const digit *end = a + DIGITS;
    digit carry = 0;
    do {
        two_digits total = (two_digits)*a++ * b + *sum + carry;
        *sum++ = (digit)total;
        carry = (digit)(total >> DIGIT_BITS);
    } while (a != end);
    return carry;
}
#endif

#ifdef __AVR__
#define load_constant(r, table) read_flash(r, table, 32)
#else
#define load_constant(r, table) load_little_endian(r, TABLE(table), 32)
#endif

/* r = wide / 2^256 modulo L, where `r` is not in `wide`. The result is below 2^256, and it is below
 * L if wide < 2^256 L. */
OUT_OF_LINE void divide_by_radix(digit r[DIGITS], digit wide[2 * DIGITS])
{
    two_digits carry = FIRST_CARRY, borrow = FIRST_CARRY;
    load_constant(r, present_25519_order);
    for (unsigned i = 0; i < DIGITS; i++, wide++) {
        carry += present_25519_add_product(wide, r, (digit)(*wide * (unsigned)(digit)ORDER_FACTOR));
        carry += wide[DIGITS];
        wide[DIGITS] = (digit)carry;
        carry >>= DIGIT_BITS;
    }
    for (unsigned i = 0; i < DIGITS; i++) {
        borrow = (two_digits)wide[i] - r[i] - borrow;
        r[i] = (digit)borrow;
        borrow = (digit)(0 - (borrow >> DIGIT_BITS));
    }
    digit keeps = (digit)mask_of((size_t)(borrow & ~carry));
    for (unsigned i = 0; i < DIGITS; i++)
        r[i] ^= (r[i] ^ wide[i]) & keeps;
}

/* The high half of `work` is scratch. */
OUT_OF_LINE void reduce(uint8_t r[32], digit work[4 * DIGITS])
{
    digit *a = work + 2 * DIGITS, *b = a + DIGITS;
    divide_by_radix(a, work);
    load_constant(b, present_25519_montgomery_square);
    present_wipe(work, 32);
    add_long_product(work, a, b);
    divide_by_radix(a, work);
    store_little_endian(r, a, 32);
}

void present_25519_scalar_reduce(uint8_t r[32], const uint8_t wide[64])
{
    digit work[4 * DIGITS];
    load_little_endian(work, wide, 64);
    reduce(r, work);
}

void present_25519_scalar_mul_add(uint8_t r[32], const uint8_t a[32], const uint8_t b[32],
                                  const uint8_t *c)
{
    digit work[4 * DIGITS];
    present_wipe(work, 32);
    if (c)
        load_little_endian(work, c, 32);
    load_little_endian(work + 2 * DIGITS, a, 32);
    load_little_endian(work + 3 * DIGITS, b, 32);
    add_long_product(work, work + 2 * DIGITS, work + 3 * DIGITS);
    reduce(r, work);
}

void present_25519_scalar_make_odd(uint8_t r[32], const uint8_t a[32])
{
    digit sum[DIGITS], order[DIGITS];
    load_little_endian(sum, a, 32);
    load_constant(order, present_25519_order);
    present_25519_add_product(sum, order, (digit)(~opaque(sum[0]) & 1));
    store_little_endian(r, sum, 32);
}
