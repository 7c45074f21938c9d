// A game's signal handlers run on its own threads and stacks, whenever they were set.
#define _GNU_SOURCE
#include "check.h"

#ifdef __linux__
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "session.h"

static frame_buffer buffer;
static pthread_t game_thread;
static uintptr_t stack_start;
static size_t stack_size;
static atomic_int handled, misplaced;
static atomic_bool is_playing;

static void handle(int number) {
    handled++;
    if ((uintptr_t)&number - stack_start > stack_size) misplaced++;
}

static void set_handler(int number) { sigaction(number, &(struct sigaction){.sa_handler = handle, .sa_flags = SA_RESTART}, NULL); }

static void set_early_handlers(void) {
    set_handler(SIGRTMIN);
    set_handler(SIGFPE);
}

// The loader calls this before it sets up any library.
__attribute__((section(".preinit_array"), used)) static void (*const before_libraries)(void) = set_early_handlers;

static void *send_signals(void *unused) {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    for (; is_playing; usleep(50)) {
        pthread_kill(game_thread, SIGRTMIN);
        kill(getpid(), SIGUSR1); // for any thread that takes it
    }
    return unused;
}

static void sweep_unblocked(void *context, const motorpool_cast *cast, motorpool_hit *hit) {
    (void)cast;
    (void)hit;
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    CHECK(!sigismember(&blocked, SIGRTMIN));
    *(bool *)context = true;
}

static void find_game_stack(void) {
    game_thread = pthread_self();
    pthread_attr_t attributes;
    void *start;
    CHECK(pthread_getattr_np(game_thread, &attributes) == 0);
    CHECK(pthread_attr_getstack(&attributes, &start, &stack_size) == 0);
    pthread_attr_destroy(&attributes);
    stack_start = (uintptr_t)start;
}

static void signals_during_frames(void) {
    motorpool_client_handle client = new_session_client();
    bool has_swept = false;
    OK(motorpool_set_sweep(client, sweep_unblocked, &has_swept));
    set_handler(SIGUSR1);
    is_playing = true;
    pthread_t sender;
    CHECK(pthread_create(&sender, NULL, send_signals, NULL) == 0);
    for (int i = 0; i < SESSION_FRAMES; i++) {
        feed(client, &session_frames()[i]);
        OK(tick(client, &session_frames()[i].controls, &buffer));
    }
    is_playing = false;
    pthread_join(sender, NULL);
    CHECK(has_swept && handled > 0 && misplaced == 0);
    OK(motorpool_free_client(client));
}

static void a_fault_of_the_game(void) {
    const int before = handled;
    raise(SIGFPE);
    CHECK(handled == before + 1 && misplaced == 0);
}

static void a_late_handler_for_children(void) {
    set_handler(SIGCHLD);
    OK(motorpool_free_client(new_session_client()));
    struct sigaction action;
    sigaction(SIGCHLD, NULL, &action);
    CHECK(action.sa_handler == handle && action.sa_flags & SA_ONSTACK);
}

void test_signals(void) {
    find_game_stack();
    signals_during_frames();
    a_fault_of_the_game();
    a_late_handler_for_children();
}
#else
void test_signals(void) {}
#endif
