/* Long numbers in the widest digits that the core multiplies in constant time, without libgcc.
 * The least significant digit comes first. */
#ifndef CURVE25519_DIGITS_H
#define CURVE25519_DIGITS_H

#include "base/backend.h"
#include "curve25519/curve25519_digit_bits.h"

#if DIGIT_BITS == 8
typedef uint8_t digit;
typedef uint16_t two_digits;
#elif DIGIT_BITS == 16
typedef uint16_t digit;
typedef uint32_t two_digits;
#else
typedef uint32_t digit;
typedef uint64_t two_digits;
#endif

/* Masks and factors pass through size_t. */
STATIC_ASSERT(digits_suit_the_word, sizeof(size_t) >= (DIGIT_BITS == 8 ? 2 : 4));

/* Of a number below 2^256. */
#define DIGITS (256 / DIGIT_BITS)

/* Hides from the compiler which values are possible, so that it cannot branch between them. */
ALWAYS_INLINE size_t opaque(size_t value)
{
#ifdef __GNUC__
    __asm__("" : "+r"(value));
    return value;
#else
    volatile size_t hidden = value;
    return hidden;
#endif
}

/* All ones if `bit` is 1, and zero if it is 0. */
ALWAYS_INLINE size_t mask_of(size_t bit)
{
    return 0 - opaque(bit);
}

/* Zero. A compiler that knows it sees an overflow test in the first step, and may branch on it. */
#define FIRST_CARRY ((digit)opaque(0))

/* CURVE25519_HAS_ADD_PRODUCT. Adds a * b to `sum`, both of DIGITS digits, and returns the digit
 * that is carried out. */
HIDDEN digit present_25519_add_product(digit *sum, const digit *a, digit b);

/* Adds a * b to the low half of `wide`, and overwrites the high half. */
static inline void add_long_product(digit wide[2 * DIGITS], const digit *a, const digit *b)
{
    for (unsigned i = 0; i < DIGITS; i++)
        wide[DIGITS + i] = present_25519_add_product(wide + i, a, b[i]);
}

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define load_little_endian(words, bytes, len) present_backend_copy((uint8_t *)(words), bytes, len)
#define store_little_endian(bytes, words, len)                                                     \
    present_backend_copy(bytes, (const uint8_t *)(words), len)
#else
#define load_little_endian(words, bytes, len)                                                      \
    for (size_t at = (len); at--;)                                                                 \
    (words)[at / sizeof *(words)] =                                                                \
        ((at + 1) % sizeof *(words) ? (words)[at / sizeof *(words)] << 8 : 0) | (bytes)[at]
#define store_little_endian(bytes, words, len)                                                     \
    for (size_t at = (len); at--;)                                                                 \
    (bytes)[at] = (uint8_t)((words)[at / sizeof *(words)] >> at % sizeof *(words)*8)
#endif

#endif
