/* A terminal game whose rules can be edited while it runs. It links only the runtime.
 *
 *     tenon build rules.zig --emit shared --watch &
 *     cc game.c -ltenon-runtime -o game && ./game librules.so     # on Windows, rules.dll
 *
 * Move with w, a, s and d, wait with any other key, and leave with q. */
#include "keyboard.h"

#include <stdio.h>
#include <string.h>
#include <tenon/guard.h>
#include <tenon/reload.h>

TN_DESCRIBE_FUNCTION(Turn, void, uint8_t);
TN_DESCRIBE_FUNCTION(Draw, void, void);

enum { FRAME_MILLISECONDS = 16 };

typedef struct Game {
    tn_reloadable *rules;
    Turn turn;
    Draw draw;
    tn_problem refusal, panic;
    bool shows_changes;
} Game;

/* Whether there is anything new to show. */
static bool reload(Game *game) {
    tn_problem problem;
    tn_reload_outcome outcome = tn_reload(game->rules, &problem);
    bool is_news = outcome == TN_RELOAD_DONE || strcmp(problem.message, game->refusal.message) != 0;
    game->refusal = problem;
    game->shows_changes |= outcome == TN_RELOAD_DONE;
    if (outcome == TN_RELOAD_DONE) game->panic.status = TN_STATUS_OK;
    return is_news;
}

/* A mistake in the rules costs only the turn. */
static void play(Game *game, uint8_t key) {
    tn_guard guard;
    TN_GUARDED(&guard, game->turn)(key);
    game->panic = guard.problem;
    game->shows_changes = false;
}

static void show(const Game *game) {
    if (isatty(STDOUT_FILENO)) fputs("\033[H\033[J", stdout);
    tn_guard guard;
    TN_GUARDED(&guard, game->draw)();
    const tn_changes *changes = tn_reloadable_changes(game->rules);
    if (game->shows_changes) puts("reloaded");
    for (size_t i = 0; game->shows_changes && i < changes->count; i++)
        printf("  %s\n", changes->items[i].text);
    if (game->refusal.status) printf("not reloaded: %s\n", game->refusal.message);
    if (game->panic.status) puts(game->panic.message);
    if (guard.problem.status) puts(guard.problem.message);
    puts(">");
    fflush(stdout);
}

/* The end of the input, and Ctrl-C, are a q. */
static int read_key(void) {
    int key = key_within(FRAME_MILLISECONDS);
    return key == END_OF_KEYS || key == ('C' & 0x1f) ? 'q' : key;
}

static void run(Game *game) {
    show(game);
    for (int key; (key = read_key()) != 'q';) {
        bool is_news = reload(game);
        if (key != NO_KEY) play(game, (uint8_t)key);
        if (key != NO_KEY || is_news) show(game);
    }
}

int main(int count, char **words) {
    tn_problem problem;
    Game game = {.rules = tn_reloadable_open(count > 1 ? words[1] : "librules.so", &problem)};
    if (game.rules) game.turn = TN_RELOADABLE_LOOKUP(game.rules, "turn", Turn, &problem);
    if (game.turn) game.draw = TN_RELOADABLE_LOOKUP(game.rules, "draw", Draw, &problem);
    if (!game.draw) {
        fprintf(stderr, "%s\n", problem.message);
        tn_reloadable_close(game.rules);
        return 1;
    }
    keyboard_open();
    run(&game);
    keyboard_close();
    tn_reloadable_close(game.rules);
    return 0;
}
