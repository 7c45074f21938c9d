// What the exports need to pass between the game and Go.
#ifndef MOTORPOOL_RUNTIME_H
#define MOTORPOOL_RUNTIME_H

#define MESSAGE_SIZE 512

// Go assumes the default floating-point mode, and games often set their threads to flush denormals to zero.
#ifdef __x86_64__
#include <xmmintrin.h>

typedef unsigned float_mode;

static inline float_mode enter_go(void) {
    const float_mode go_mode = 0x1f80, game_mode = _mm_getcsr();
    _mm_setcsr(go_mode);
    return game_mode;
}

static inline void leave_go(float_mode game_mode) { _mm_setcsr(game_mode); }
#else
#include <fenv.h>

typedef fenv_t float_mode;

static inline float_mode enter_go(void) {
    float_mode game_mode;
    fegetenv(&game_mode);
    fesetenv(FE_DFL_ENV);
    return game_mode;
}

static inline void leave_go(float_mode game_mode) { fesetenv(&game_mode); }
#endif

static inline void call_sweep(void *sweep, void *context, const void *cast, void *hit) {
    ((void (*)(void *, const void *, void *))sweep)(context, cast, hit);
}

#endif
