// As it loads, Go moves every signal handler of the game to the alternate stack, and puts its own in front of those for
// faults. .NET survives neither: its handlers overflow that stack, and overwrite each other's frames there. So this file
// gives the game its handlers back, and instead blocks their signals wherever Go's code runs.
#include "signals.h"

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>

#include "_cgo_export.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

// Faults cannot wait. Go preempts with SIGURG, and drops the SIGPIPE of its sockets.
static const int never_blocked[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS, SIGURG, SIGPIPE};

static sigset_t game_signals;
static struct sigaction game_actions[NSIG];
static _Thread_local sigset_t game_mask;
static _Thread_local bool is_attached;

// The priority runs this before Go's constructor, whose threads inherit the mask.
__attribute__((constructor(101))) static void before_go_loads(void) {
    for (int number = 1; number < NSIG; number++) sigaction(number, NULL, &game_actions[number]);
    sigfillset(&game_signals);
    for (size_t i = 0; i < COUNT(never_blocked); i++) sigdelset(&game_signals, never_blocked[i]);
    pthread_sigmask(SIG_BLOCK, &game_signals, &game_mask);
}

// Go's handler for SIGSEGV calls the game's with every signal blocked. A handler that throws an exception never returns,
// so its thread would stay that way, and die of its next fault of another kind.
static void give_segv_the_games_mask(void) {
    struct sigaction action;
    sigaction(SIGSEGV, NULL, &action);
    action.sa_mask = game_actions[SIGSEGV].sa_mask;
    sigaddset(&action.sa_mask, SIGURG);
    action.sa_flags |= game_actions[SIGSEGV].sa_flags & SA_NODEFER;
    sigaction(SIGSEGV, &action, NULL);
}

// This runs after Go's constructor, as the linker gets Go's object first.
__attribute__((constructor)) static void after_go_loads(void) {
    for (int number = 1; number < NSIG; number++) {
        switch (number) {
        case SIGSEGV: give_segv_the_games_mask(); break;
        case SIGURG: // Go's own
        case SIGPIPE:
        case SIGCHLD: // Go unblocks these on its threads, so they need the alternate stack
        case SIGPROF: break;
        default: sigaction(number, &game_actions[number], NULL);
        }
    }
    unblock_game_signals();
}

// .NET sets its handler for SIGCHLD only when a game first uses the console or starts a process.
static void move_child_handler_to_alternate_stack(void) {
    struct sigaction action;
    sigaction(SIGCHLD, NULL, &action);
    if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN || action.sa_flags & SA_ONSTACK) return;
    action.sa_flags |= SA_ONSTACK;
    sigaction(SIGCHLD, &action, NULL);
}

void block_game_signals(void) {
    move_child_handler_to_alternate_stack();
    pthread_sigmask(SIG_BLOCK, &game_signals, &game_mask);
    if (is_attached) return;
    // In a thread's first call Go unblocks SIGRTMIN, with which .NET pauses threads. So that call is an empty one.
    goAttachThread();
    pthread_sigmask(SIG_BLOCK, &game_signals, NULL);
    is_attached = true;
}

void unblock_game_signals(void) { pthread_sigmask(SIG_SETMASK, &game_mask, NULL); }
