// Keeps a game's signal handlers off Go's stacks, which are too small for them.
#ifndef MOTORPOOL_SIGNALS_H
#define MOTORPOOL_SIGNALS_H

#ifdef __linux__
/** Makes the game's signals wait on this thread. */
void block_game_signals(void);
/** Gives this thread the mask that it had before the last block_game_signals. */
void unblock_game_signals(void);
#else
static inline void block_game_signals(void) {}
static inline void unblock_game_signals(void) {}
#endif

#endif
