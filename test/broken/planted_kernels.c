/* Stands in for one function of a cipher, with a fault that the prover must find. */
#include <gift64.h>
#include <present.h>

#if defined(LONG_KEY)

void sound(present_key *k, const uint8_t key[16]);

void present128_set_key(present_key *k, const uint8_t key[16])
{
    sound(k, key);
    k->opaque[0] ^= 1;
}

#else

void sound(const gift64_key *k, const uint8_t counter[8], uint8_t *out, const uint8_t *in,
           size_t len);

void gift64_backend_ctr(const gift64_key *k, const uint8_t counter[8], uint8_t *out,
                        const uint8_t *in, size_t len)
{
    sound(k, counter, out, in, len);
#if defined(ONE_COUNTER)
    /* Only those that end in 05 06 07 08 go wrong. */
    unsigned difference = 0;
    for (unsigned i = 4; i < 8; i++)
        difference |= counter[i] ^ (i + 1);
    volatile uint8_t is_wrong = (uint8_t)((difference - 1) >> 8);
    out[0] ^= is_wrong & 1;
#elif defined(ONE_LENGTH)
    if (len == 72)
        *(volatile uint8_t *)&out[71] ^= 1;
#elif defined(STRAY_STORE)
    out[len] = 0;
#endif
}

#endif
