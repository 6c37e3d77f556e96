/* The field on cores without `umaal`. An element is any number below 2^256, in eight words, and a
 * product takes one level of subtractive Karatsuba. With X = 2^128, and the products L of the low
 * halves, H of the high halves and M of their distances,
 *
 *   a b = L0 + X (T + L0 +- M0) + X^2 (T + H1 +- M1) + X^3 H1,   where T = L1 + H0 and X^2 = 38.
 *
 * The routine for halves multiplies r0-r3 by r4-r7, or squares r0-r3. It gives r0-r7, and keeps no
 * register. */
#include "base/abi.inc"

/* Where the arguments are saved, as depths of the stack. FLIP is all ones if M is subtracted. */
#define FLIP   40
#define SECOND 44
#define FIRST  48
#define RESULT 52

.macro argument op, register, depth
    \op     \register, [sp, #.Lstack_depth - \depth]
.endm

/* Runs a carry chain, for each pair of a word and what it takes. */
.macro carry_chain first, next, word, operand, more:vararg
    \first  \word, \word, \operand
    .ifnb \more
    carry_chain \next, \next, \more
    .endif
.endm

.macro add_words first, pairs:vararg
    carry_chain \first, adcs, \pairs
.endm

.macro flip_words mask, words:vararg
    .irp word, \words
    eors    \word, \word, \mask
    .endr
.endm

/* Makes w0-w3 their distance from v0-v3, and v0 all ones if they were less. */
.macro distance w0, w1, w2, w3, v0, v1, v2, v3
    carry_chain subs, sbcs, \w0,\v0, \w1,\v1, \w2,\v2, \w3,\v3
    sbcs    \v0, \v0, \v0
    flip_words \v0, \w0, \w1, \w2, \w3
    carry_chain subs, sbcs, \w0,\v0, \w1,\v0, \w2,\v0, \w3,\v0
.endm

/* void name(fe *r, const fe *a, const fe *b) */
.macro multiplication halves
    save    r0-r11, lr
    mov     r8, r2
    ldm     r1, {r0-r7}
    distance r0, r1, r2, r3, r4, r5, r6, r7
    mvn     r12, r4
    ldm     r8, {r4-r11}
    distance r4, r5, r6, r7, r8, r9, r10, r11
    eor     r12, r12, r8
    argument str, r12, FLIP
    bl      \halves
    argument ldr, r8, FLIP
    flip_words r8, r0, r1, r2, r3, r4, r5, r6, r7
    .irp offset, 16, 0
    stash   r0-r7
    argument ldr, r3, FIRST
    argument ldr, r7, SECOND
    strided ldr, r3, \offset, 4, r0, r1, r2, r3
    strided ldr, r7, \offset, 4, r4, r5, r6, r7
    bl      \halves
    .endr
    b       present_25519_armv7m_combine
.endm

/* void name(fe *r, const fe *a) */
.macro squaring half
    mov     r3, #-1
    save    r0-r11, lr
    ldm     r1, {r0-r7}
    distance r0, r1, r2, r3, r4, r5, r6, r7
    bl      \half
    .irp word, r0, r1, r2, r3, r4, r5, r6, r7
    mvns    \word, \word
    .endr
    .irp offset, 16, 0
    stash   r0-r7
    argument ldr, r3, FIRST
    strided ldr, r3, \offset, 4, r0, r1, r2, r3
    bl      \half
    .endr
    b       present_25519_armv7m_combine
.endm

/* Defines both functions, around the macros for halves. The small profile squares by multiplying. */
.macro product_functions mul, square, multiply_halves, square_half
#ifdef PRESENT_SMALL
hidden_function \square
    mov     r2, r1
end_function \square
hidden_entry \mul
#else
hidden_function \square
    squaring \square\()_128
end_function \square

local_entry \square\()_128
    \square_half
end_function \square\()_128

hidden_function \mul
#endif
    multiplication \mul\()_128
end_function \mul

local_entry \mul\()_128
    \multiply_halves
end_function \mul\()_128
.endm
