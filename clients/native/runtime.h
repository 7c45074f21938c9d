// What the exports need to pass between the game and Go.
#ifndef MOTORPOOL_RUNTIME_H
#define MOTORPOOL_RUNTIME_H

#include "signals.h"

#define MESSAGE_SIZE 512

// Go assumes the default floating-point mode, and games often set their threads to flush denormals to zero.
#ifdef __x86_64__
#include <xmmintrin.h>

typedef unsigned float_mode;

static inline float_mode use_default_float_mode(void) {
    const float_mode go_mode = 0x1f80, game_mode = _mm_getcsr();
    _mm_setcsr(go_mode);
    return game_mode;
}

static inline void restore_float_mode(float_mode game_mode) { _mm_setcsr(game_mode); }
#else
#include <fenv.h>

typedef fenv_t float_mode;

static inline float_mode use_default_float_mode(void) {
    float_mode game_mode;
    fegetenv(&game_mode);
    fesetenv(FE_DFL_ENV);
    return game_mode;
}

static inline void restore_float_mode(float_mode game_mode) { fesetenv(&game_mode); }
#endif

static inline float_mode enter_go(void) {
    block_game_signals();
    return use_default_float_mode();
}

static inline void leave_go(float_mode game_mode) {
    restore_float_mode(game_mode);
    unblock_game_signals();
}

// A sweep is the game's code on the game's stack, and may wait for the game's collector.
static inline void call_sweep(void *sweep, void *context, const void *cast, void *hit) {
    unblock_game_signals();
    ((void (*)(void *, const void *, void *))sweep)(context, cast, hit);
    block_game_signals();
}

#endif
