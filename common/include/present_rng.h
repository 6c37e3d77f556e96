/* The source of randomness, for the masked ciphers and for present_x25519_randomized. */
#ifndef PRESENT_RNG_H
#define PRESENT_RNG_H

#include "present_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The generator failed. */
#define PRESENT_ERR_RNG (-8)

/* The caller's generator; there is no default. `fill` writes `len` bytes that an attacker can
 * neither predict nor observe, and returns 0. Any other result ends the call with PRESENT_ERR_RNG.
 */
typedef struct {
    int (*fill)(void *ctx, uint8_t *buf, size_t len);
    void *ctx;
} present_rng;

#ifdef __cplusplus
}
#endif
#endif
